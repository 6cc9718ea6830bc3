"""A fake Discord on 127.0.0.1, for running the real bot process: signals, retries, races and benchmarks.

For example:

    async with FakeDiscord() as fake:
        bot = await fake.start("bot.py")
        ann = fake.player("Ann")
        card = await ann.slash("battle new", game="karasudo", mode="table")
        await bot.kill()
        await fake.start("bot.py")
        reply = await ann.click(card, "Start")
"""

from tests.loopback.fake import FakeDiscord
from tests.loopback.faults import Fault
from tests.loopback.messages import Message, Reply
from tests.loopback.player import Player
from tests.loopback.process import BotProcess
from tests.loopback.world import Channel, Guild, Upload

__all__ = ["BotProcess", "Channel", "FakeDiscord", "Fault", "Guild", "Message", "Player", "Reply", "Upload"]
