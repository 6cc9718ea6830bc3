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

from tests.support.loopback.fake import FakeDiscord
from tests.support.loopback.faults import Fault
from tests.support.loopback.messages import Message, Reply
from tests.support.loopback.player import Player
from tests.support.loopback.process import BotProcess
from tests.support.loopback.world import Channel, Guild, Upload

__all__ = ["BotProcess", "Channel", "FakeDiscord", "Fault", "Guild", "Message", "Player", "Reply", "Upload"]
