"""/privacy, and forgetting the servers that have removed the bot."""

import asyncio
import contextlib
import logging
import sqlite3

import discord
from discord import app_commands
from discord.ext import commands, tasks

from cogs import places, playing
from cogs.family import Family, Interaction, anywhere, control
from cogs.ui import controls, text
from cogs.ui.failures import UNDELIVERED
from cogs.ui.reply import Reply, Upload, decided, need_uploads, patiently, send, update
from umpire import privacy
from umpire.errors import Refusal
from umpire.reminders import DAY
from umpire.words import count

log = logging.getLogger(__name__)

_WARNING = (
    "Your characters, your id, your name and your notes go for good. Battles "
    "and campaigns that you share go on "
    "without you, and keep the models that you brought and what they did."
)


_FIRST_SWEEP_SECONDS = 120
"""A start is busy enough."""


def _guild(interaction: Interaction) -> int | None:
    """None is everywhere: in a direct message, or wherever the app has only followed its user."""
    return places.owner(interaction).guild or None


def _scope(interaction: Interaction) -> tuple[str, str]:
    if _guild(interaction):
        return "on this server", "\n-# For every server, and your reminder settings, ask in a direct message."
    return "everywhere", ""


class Privacy(Family):
    """Your data"""

    group = anywhere(app_commands.Group(name="privacy", description="What Umpire keeps about you"))

    async def cog_load(self) -> None:
        self._absent = set(self.store.personal.removals())
        """The servers noted as removed, and not heard from since."""
        self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @anywhere
    @group.command()
    async def show(self, interaction: Interaction) -> None:
        """See what is kept about you"""
        where, foot = _scope(interaction)
        held = privacy.summary(self.store, interaction.user.id, _guild(interaction))
        lines = [
            f"**What Umpire keeps about you {where}**",
            *(f"• {count(number, what)}" for what, number in held.items()),
            "They are kept with your Discord id and display name. Umpire reads no "
            "messages. A server’s data goes "
            f"{privacy.DAYS_AFTER_REMOVAL} days after the bot is removed. /privacy "
            "export and /privacy erase do the rest.",
        ]
        await send(interaction, Reply("\n".join(lines) + foot, private=True))

    @anywhere
    @group.command()
    async def export(self, interaction: Interaction) -> None:
        """Download what is kept about you"""
        need_uploads(interaction)
        where, foot = _scope(interaction)
        content = await patiently(interaction, asyncio.ensure_future(self._gather(interaction)), private=True)
        await send(
            interaction,
            Reply(f"**Your data {where}**{foot}", uploads=[Upload("my-data.json", content)], private=True),
        )

    async def _gather(self, interaction: Interaction) -> bytes:
        content = bytearray()
        for piece in privacy.export(self.store, interaction.user.id, _guild(interaction)):
            content += piece
            if len(content) > interaction.filesize_limit:
                raise Refusal(
                    "That is more than Discord lets Umpire send. Ask on each server, or ask the host."
                )
            await asyncio.sleep(0)
        return bytes(content)

    @anywhere
    @group.command()
    async def erase(self, interaction: Interaction) -> None:
        """Erase what is kept about you. It asks first"""
        where, foot = _scope(interaction)
        button = controls.button("Erase my data", "erase", controls.DANGER)
        await send(
            interaction, Reply(f"**Erase your data {where}?**\n{_WARNING}{foot}", [[button]], private=True)
        )

    @control("erase")
    async def erase_now(self, interaction: Interaction) -> None:
        """Once pressed it runs to its end, whatever becomes of the reply."""
        decided(interaction)
        with contextlib.suppress(*UNDELIVERED):
            await interaction.response.defer()
        user, going_on = interaction.user.id, []
        try:
            for battle in privacy.erase(self.store, user, _guild(interaction), self.bot.face, self.bot.now()):
                going_on += [battle] if battle else []
                await asyncio.sleep(0)
        except Exception:
            log.exception("An erasure stopped part of the way")
            words = "**Not all of your data is erased yet**\nPress again, and tell the host if it goes on."
            await send(interaction, Reply(words, private=True))
        else:
            await update(interaction, Reply(text.bold(f"Your data {_scope(interaction)[0]} is erased")))
        finally:
            for battle in going_on:
                await playing.resume(self.bot, battle, "**A player has left this battle**")

    def _note_removals(self, guilds: list[int]) -> None:
        self.store.personal.note_removals(guilds, self.bot.now())
        self._absent.update(guilds)

    def _note_return(self, guild: int) -> None:
        """If the write fails, the next sweep makes it."""
        if guild in self._absent:
            self._absent.discard(guild)
            with contextlib.suppress(sqlite3.OperationalError):
                self.store.personal.note_return(guild)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is another event, `on_guild_unavailable`, and is ignored."""
        self._note_removals([guild.id])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._note_return(guild.id)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """A server that installed only the commands has no bot member, so its play is the only sign of it."""
        self._note_return(places.owner(interaction).guild)

    @tasks.loop(hours=6)
    async def sweep(self) -> None:
        """Also finds removals made while the bot was down. Discord still lists a server in an outage."""
        personal, now = self.store.personal, self.bot.now()
        try:
            self.store.drafts.expire(now)
            self._allow_for_downtime(now)
            for guild, since in personal.removals().items():
                if self.bot.get_guild(guild) or guild not in self._absent:
                    personal.note_return(guild)
                    self._absent.discard(guild)
                elif now - since >= privacy.DAYS_AFTER_REMOVAL * DAY:
                    await self._purge(guild)
            self._note_removals([guild for guild in personal.guilds() if not self.bot.get_guild(guild)])
        except Exception:
            log.exception("Old data could not be cleared, and will be tried again")

    def _allow_for_downtime(self, now: int) -> None:
        """No server can show that it still plays while the bot is down, so those days do not count."""
        last = int(self.store.fact("swept") or now)
        with self.store.db.atomic():
            if now - last > DAY:
                self.store.personal.postpone_removals(now - last, before=last)
            self.store.set_fact("swept", str(now))

    async def _purge(self, guild: int) -> None:
        for _ in self.store.personal.purge(guild):
            await asyncio.sleep(0)
            if guild not in self._absent:
                return
        self._absent.discard(guild)

    @sweep.before_loop
    async def _once_settled(self) -> None:
        await self.bot.wait_until_ready()
        await asyncio.sleep(_FIRST_SWEEP_SECONDS)
