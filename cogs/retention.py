"""Forgetting expired drafts, and the servers that have removed the bot."""

import asyncio
import contextlib
import logging
import sqlite3

import discord
from discord.ext import commands, tasks

from cogs import places
from cogs.family import Family, Interaction
from umpire import privacy
from umpire.reminders import DAY

log = logging.getLogger(__name__)

_FIRST_SWEEP_SECONDS = 120
"""A start is busy enough."""


class Retention(Family):
    async def cog_load(self) -> None:
        self._absent = set(self.store.personal.removals())
        """The servers noted as removed, and not heard from since."""
        self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()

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
