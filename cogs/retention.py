"""The hourly sweep: a daily backup, expired drafts, and the servers that have removed the bot."""

import asyncio
import contextlib
import logging
import sqlite3

import discord
from discord.ext import commands, tasks

from cogs.support import context
from cogs.support.base import BaseCog, Interaction
from umpire.referee.reminders import DAY
from umpire.services.privacy import DAYS_AFTER_REMOVAL

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 3600
_FIRST_SWEEP_SECONDS = 120
"""A start is busy enough."""


class Retention(BaseCog):
    async def cog_load(self) -> None:
        self._joined = set(self.store.servers.absences())
        """The servers that have had the bot as a member, and so the only ones that can be purged."""
        self._swept: int | None = None
        """When this process last swept. It is not stored, so that time before a start never counts."""
        self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    def _note_members(self, guilds: list[int]) -> None:
        self._joined.update(guilds)
        self.store.servers.note_members(guilds)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._note_members([guild.id for guild in self.bot.guilds])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._note_members([guild.id])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Note that it was a member until now. An outage is another event, and is ignored."""
        log.warning(
            "Server %s removed the bot, and its data goes after %s running days", guild.id, DAYS_AFTER_REMOVAL
        )
        self._note_members([guild.id])

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Keep a server that removed the bot but plays on: it has installed the commands alone."""
        if self._is_gone(guild := context.owner(interaction).guild):
            self._joined.discard(guild)
            # If the write fails, the next sweep makes it.
            with contextlib.suppress(sqlite3.OperationalError):
                self.store.servers.forget(guild)

    def _is_gone(self, guild: int) -> bool:
        """Tell whether the bot was a member and is no longer. Discord still lists a server in an outage."""
        return guild in self._joined and not self.bot.get_guild(guild)

    @tasks.loop(seconds=_SWEEP_SECONDS)
    async def sweep(self) -> None:
        for job in (self._expire_drafts, self._back_up, self._purge_removed):
            try:
                await job()
            except Exception:
                log.exception("Part of the hourly sweep failed, and will be tried again")

    @sweep.before_loop
    async def _once_settled(self) -> None:
        await self.bot.wait_until_ready()
        await asyncio.sleep(_FIRST_SWEEP_SECONDS)

    async def _expire_drafts(self) -> None:
        self.store.drafts.expire(self.bot.now())

    async def _back_up(self) -> None:
        if not self.bot.backups.made_today(self.bot.now()):
            await self.bot.back_up("daily")

    def _count_absences(self) -> list[int]:
        """Count the time since the last sweep against each server that is gone, and return those now due."""
        servers, now = self.store.servers, self.bot.now()
        # A machine that slept, or a clock that jumped, counts as one sweep at most.
        seconds = max(0, min(now - (self._swept or now), _SWEEP_SECONDS))
        self._swept = now
        if any(shard.is_closed() for shard in self.bot.shards.values()):
            return []
        self._note_members([guild.id for guild in self.bot.guilds])
        for guild in servers.absences().keys() - self._joined:
            servers.forget(guild)
        servers.count_absence(list(filter(self._is_gone, self._joined)), seconds)
        return [
            guild for guild, gone in servers.absences().items() if (gone or 0) >= DAYS_AFTER_REMOVAL * DAY
        ]

    async def _purge_removed(self) -> None:
        if not (due := self._count_absences()):
            return
        if with_data := self.store.personal.guilds().intersection(due):
            backup = await self.bot.back_up("before-purge")
            for guild in filter(self._is_gone, with_data):
                log.warning(
                    "Purging server %s, which removed the bot %s running days ago. Its data is in %s",
                    *(guild, DAYS_AFTER_REMOVAL, backup),
                )
                for _ in self.store.servers.purge(guild):
                    await asyncio.sleep(0)
                    if not self._is_gone(guild):
                        break
        self._joined -= {guild for guild in due if self._is_gone(guild)}
        for guild in set(due) - self._joined:
            self.store.servers.forget(guild)
