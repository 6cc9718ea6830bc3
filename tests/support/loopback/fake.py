"""The fake itself: one server, its world, and the bots started against it."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

import discord
from aiohttp import web

from tests.support.loopback.faults import Fault
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.messages import until
from tests.support.loopback.player import Player
from tests.support.loopback.process import BotProcess
from tests.support.loopback.rest import Rest
from tests.support.loopback.world import (
    BOT_PERMISSIONS,
    MEMBER_PERMISSIONS,
    TOKEN,
    Channel,
    Guild,
    User,
    snowflake,
)

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]


class FakeDiscord:
    """Serves one bot at a time. Messages, commands and `folder` outlast a restart."""

    def __init__(self, shards=1):
        self._guilds = []
        self._bots = []
        self.rest = Rest(shards)
        self.gateway = Gateway(shards, self._guilds, self.rest.channels)
        self.home = self.guild()
        self.general = self.channel()

    async def __aenter__(self):
        self._temporary = tempfile.TemporaryDirectory(prefix="umpire-loopback-")
        self.folder = Path(self._temporary.name)
        self.database = self.folder / "umpire.db"
        app = web.Application(client_max_size=25 * 2**20)
        app.add_routes([*self.rest.routes(), web.get("/gateway", self.gateway.serve)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self._port = self._runner.addresses[0][1]
        self.rest.base = f"http://127.0.0.1:{self._port}"
        return self

    async def __aexit__(self, kind, error, traceback):
        for bot in self._bots:
            await bot.kill()
            # pytest shows this beside a failure, where the cause is usually to be found.
            if error or "Traceback" in bot.output:
                print(f"Output of bot {bot.pid}:\n{bot.output}", file=sys.stderr)
        await self._runner.cleanup()
        self._temporary.cleanup()

    async def launch(self, script, *arguments, env=None, cwd=None, python=sys.executable):
        """Starts a script, named from the project's root, or an installed command with its own `python`.

        It runs in `folder`, with a good token and its database there. A `None` in `env` unsets a variable.
        """
        settings = {"DISCORD_TOKEN": TOKEN, "UMPIRE_DB": self.database, "PYTHONUTF8": 1}
        settings["UMPIRE_CONTACT"] = "host@club.example"
        # Bytecode is kept, or each start would compile the whole bot again.
        settings["PYTHONDONTWRITEBYTECODE"] = None
        variables = {**os.environ, **settings, **(env or {})}
        log = self.folder / f"output-{len(self._bots)}.log"
        with log.open("wb") as output:
            process = await asyncio.create_subprocess_exec(
                *(python, "-P", "-u", HERE / "launcher.py", str(self._port), ROOT / script, *arguments),
                env={name: str(value) for name, value in variables.items() if value is not None},
                cwd=cwd or self.folder,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        self._bots.append(BotProcess(process, log))
        return self._bots[-1]

    async def start(self, script, *arguments, **how):
        """Launches, and waits until every shard takes interactions. `on_ready` comes two seconds later."""
        before = len(self.gateway.identifies)
        bot = await self.launch(script, *arguments, **how)
        await until(
            lambda: self.gateway.ready_since(before) or bot.exit_code is not None, "the bot to connect"
        )
        if bot.exit_code is not None:
            raise RuntimeError(f"The bot exited with {bot.exit_code}:\n{bot.output}")
        return bot

    def guild(self, shard=0, has_bot=True, commands_only=False, permissions=BOT_PERMISSIONS):
        """A new server. The bot is told of those that exist when it connects."""
        first, shards = snowflake(), self.gateway.shards
        id = first + ((shard - (first >> 22)) % shards << 22)
        self._guilds.append(Guild(id, has_bot and not commands_only, commands_only, permissions))
        return self._guilds[-1]

    def channel(self, guild=None):
        return self.rest.add(Channel(guild or self.home))

    def thread(self, parent):
        return self.rest.add(Channel(parent.guild, parent=parent))

    async def delete(self, channel, tell=True):
        """Deletes a channel and its threads. Without `tell`, it is as if the bot was down at the time."""
        for gone in [it for it in self.rest.channels.values() if channel in (it, it.parent)]:
            del self.rest.channels[gone.id]
        if tell:
            event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
            await self.gateway.tell(channel.guild, event, channel.payload())

    def player(self, name, channel=None, **permissions):
        """`player("Ann", manage_guild=True)`, in `general` unless told."""
        granted = MEMBER_PERMISSIONS | discord.Permissions(**permissions)
        return Player(User(name), channel or self.general, self.rest, self.gateway, granted)

    def messages(self, channel=None):
        """What stands in a channel now, oldest first."""
        return [found for found in self.rest.messages.values() if found.channel == (channel or self.general)]

    def calls(self, pattern=""):
        """The bot's requests that match a regular expression, such as `POST /channels/.*/messages`."""
        return [call for call in self.rest.calls if call.matches(pattern)]

    async def called(self, pattern, times=1):
        await until(lambda: len(self.calls(pattern)) >= times, f"{times} of {pattern}")
        return self.calls(pattern)

    @property
    def syncs(self):
        return len(self.calls("PUT .*/commands"))

    def forget(self):
        """Drops the record so far, which a long run would fill memory with. Call it when the bot is idle."""
        for record in (self.rest.calls, self.rest.replies, self.rest.messages, self.rest.uploads):
            record.clear()

    def fail(self, pattern, fault, times=1):
        """The next requests that match meet this fault, and have no effect."""
        self.rest.faults += [(pattern, fault)] * times

    def lose_receipt(self, pattern, fault=Fault.DROPPED):
        """The next request that matches has its effect, but the bot is given this fault."""
        self.rest.lost_receipts.append((pattern, fault))
