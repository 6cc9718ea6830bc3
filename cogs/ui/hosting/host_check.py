"""`umpire check`: trying a host's token, settings and channel on Discord, and reporting what works.

It opens no gateway connection, sends no commands and only reads the database, so it is safe beside a bot.
"""

import os
import platform
import sqlite3
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import discord

from cogs.support import installing, syncing
from cogs.support.base import every_cog
from cogs.support.client import Umpire
from cogs.support.receipts import UNDELIVERED
from cogs.ui import controls, ids
from cogs.ui.cards.battle_message import BattleMessage
from cogs.ui.cards.card_view import CardView
from cogs.ui.reply import Reply, Upload
from umpire.board import scenario
from umpire.engine.state import Mode
from umpire.games.registry import GAMES
from umpire.referee.rights import Member
from umpire.store import Store, database
from umpire.store.battles import Channel

_WORDS = "Umpire’s host is checking this channel. This will be removed. /help"
_CLOCK_SECONDS, _UPLOAD_SECONDS = 60, 2


class _Wrong(Exception):
    """A check has failed. The message says what to do about it."""


def _cause(error: Exception) -> str:
    """Say why a check failed. An error page is left out, as it may give the host's address."""
    if isinstance(error, discord.HTTPException) and not error.code:
        return f"Discord answered with status {error.status}, so try again later."
    return " ".join(str(error).split()) or type(error).__name__


def _sample_card(bot: Umpire) -> Reply:
    """Draw a real card, with its map and controls."""
    game = next(game for game in GAMES.values() if scenario.shipped(game.key))
    field, place, service = next(iter(scenario.shipped(game.key).values())), Channel(0, 1), bot.battle_service
    battle = service.new_battle(place, game, Mode.CHAT, Member(1, "Host"), None, field)
    return BattleMessage(
        bot, service.open(place, battle, None).stored, CardView(), _WORDS, True, True
    ).finish()


class HostCheck:
    def __init__(self, client: discord.Client, bot: Umpire, contact: str) -> None:
        self.client, self.contact = client, contact
        self.bot = bot
        """Never logged in, and on a scratch database. It gives the commands and draws the samples."""
        self.lines: list[str] = []
        self.failures = 0
        self.channel: discord.TextChannel

    async def step(self, name: str, check: Callable[[], Awaitable[str]]) -> bool:
        """Run one check, add its line to the report, and return whether it passed."""
        try:
            self.lines.append(f"ok    {name}: {await check()}")
        except (_Wrong, database.CannotOpen, *UNDELIVERED) as error:
            self.lines.append(f"FAIL  {name}: {_cause(error)}")
            self.failures += 1
            return False
        return True

    async def run(self, token: str, channel: int, path: Path) -> None:
        logged_in = await self.step("Token", partial(self._log_in, token))
        await self.step("Database", partial(self._database, path))
        if not logged_in:
            return
        await self.step("Install settings", self._settings)
        await self.step("Privacy notice and contact", self._published)
        await self.step("Commands", self._commands)
        if not await self.step("Channel", partial(self._find_channel, channel)):
            return
        await self.step("Permissions", self._permissions)
        await self.step("Clock", self._clock)
        menu = controls.menu(
            "A menu", ids.Menu("check"), [controls.option("An entry", ids.GetStarted("ruling"))]
        )
        samples = {
            "Text": Reply(_WORDS),
            "Buttons and menus": Reply(
                _WORDS, [[controls.button("A button", ids.GetStarted("ruling"))], menu]
            ),
            "File": Reply(_WORDS, uploads=[Upload("check.txt", _WORDS.encode())]),
            "Card with a map": _sample_card(self.bot),
        }
        for name, reply in samples.items():
            await self.step(name, partial(self._message, self.channel, reply))
        await self.step("Thread", self._thread)

    @property
    def _application(self) -> discord.AppInfo:
        assert self.client.application
        return self.client.application

    async def _log_in(self, token: str) -> str:
        try:
            await self.client.login(token)
        except discord.LoginFailure:
            raise _Wrong(
                "Discord rejected it, so reset it in the developer portal and set it again."
            ) from None
        return f"accepted, for application {self._application.id}"

    async def _database(self, path: Path) -> str:
        applied, pending = database.check(path, self.client.application_id)
        if not applied:
            nearest = next(it for it in path.parents if it.exists())
            if not nearest.is_dir() or not os.access(nearest, os.W_OK):
                raise _Wrong("It cannot be made there, so set UMPIRE_DB to a file in a writable folder.")
            return "none yet; the first start makes it"
        database.verify(path)
        return f"sound, in format {applied}" + ("; the next start upgrades it" if pending else "")

    async def _settings(self) -> str:
        if advice := installing.what_to_change(self._application):
            raise _Wrong(advice)
        return "as they should be"

    async def _published(self) -> str:
        if advice := installing.what_to_publish(self._application, self.contact):
            raise _Wrong(advice)
        return "both are set"

    async def _commands(self) -> str:
        for cog in every_cog():
            for command in cog(self.bot).get_app_commands():
                self.bot.tree.add_command(command)
        held = await self.client.http.get_global_commands(self._application.id)
        self.bot.command_ids = {it["name"]: int(it["id"]) for it in held}
        if different := syncing.differences(self.bot.tree, held):
            what = f"other versions of /{', /'.join(different)}" if held else "none yet"
            raise _Wrong(f"Discord holds {what}, so start this release of Umpire, which sends its own.")
        return f"Discord holds all {len(held)}, as this release has them"

    async def _find_channel(self, id: int) -> str:
        try:
            channel = await self.client.fetch_channel(id)
        except discord.NotFound:
            raise _Wrong("Discord knows no such channel, so copy its link again.") from None
        except discord.Forbidden:
            invite = installing.server_link(self._application.id)
            raise _Wrong(
                f"Umpire cannot see it, so give it View Channel there, or add it: {invite}"
            ) from None
        if not isinstance(channel, discord.TextChannel):
            raise _Wrong("That is not a server's text channel, so name one that is.")
        # Permissions are worked out from the server's roles, which do not come with the channel.
        channel.guild = await self.client.fetch_guild(channel.guild.id)
        self.channel = channel
        return "found"

    async def _permissions(self) -> str:
        assert self.client.user
        me = await self.channel.guild.fetch_member(self.client.user.id)
        if missing := installing.missing_permissions(self.channel.permissions_for(me)):
            raise _Wrong(f"Give Umpire {', '.join(missing)} in this channel.")
        return "all are granted"

    async def _clock(self) -> str:
        before = discord.utils.utcnow()
        message = await self.channel.send("Umpire’s host is checking the clock.")
        ahead = (before + (discord.utils.utcnow() - before) / 2 - message.created_at).total_seconds()
        await message.delete()
        found = f"{abs(ahead):.1f} s {'ahead of' if ahead > 0 else 'behind'} Discord's"
        if abs(ahead) > _CLOCK_SECONDS:
            raise _Wrong(f"It is {found}, so deadlines will be wrong until you set it.")
        return found

    async def _message(self, channel: discord.abc.Messageable, reply: Reply) -> str:
        began = time.perf_counter()
        message = await channel.send(**reply.parts(self.bot))
        took = time.perf_counter() - began
        try:
            await message.edit(**reply.parts(self.bot, editing=True))
        finally:
            await message.delete()
        size = sum(len(upload.content) for upload in reply.uploads)
        posted = f"{size // 1024 + 1} KB uploaded" if size else "posted"
        if size and took > _UPLOAD_SECONDS:
            raise _Wrong(f"{posted} in {took:.1f} s, and Discord allows an answer 3 s, so expect late cards.")
        return f"{posted} in {took:.2f} s, edited and removed"

    async def _thread(self) -> str:
        thread = await self.channel.create_thread(name="Umpire check", type=discord.ChannelType.public_thread)
        outcome = "removed"
        try:
            await self._message(thread, Reply(_WORDS))
            await thread.edit(name="Umpire check, finished")
        finally:
            try:
                await thread.delete()
            except discord.Forbidden:
                await thread.edit(archived=True)
                outcome = (
                    "archived; delete it yourself, as that takes Manage Threads, which Umpire does not need"
                )
        return f"made, posted in, edited and {outcome}"


async def report(
    make_client: Callable[[Store], Umpire], token: str, channel: int, path: Path, contact: str
) -> tuple[str, bool]:
    """Run every check. Return the report, which holds no token or path, and whether all passed."""
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder) / "check.db")) as store:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            check = HostCheck(client, make_client(store), contact)
            await check.run(token, channel, path)
    versions = (
        f"Umpire check: {platform.system()}, Python {platform.python_version()}, "
        f"discord.py {discord.__version__}, SQLite {sqlite3.sqlite_version}"
    )
    verdict = f"{check.failures} failed." if check.failures else "All passed."
    words = "\n".join([versions, *check.lines, verdict])
    return words.replace(token, "DISCORD_TOKEN").replace(str(path), "UMPIRE_DB"), not check.failures
