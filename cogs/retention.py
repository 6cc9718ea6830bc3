"""The hourly sweep: a daily backup, expired drafts, and the servers that have removed the bot."""

import asyncio
import logging

import discord
from discord.ext import commands, tasks

from cogs.support import context
from cogs.support.base import BaseCog, Interaction
from umpire.services import drafts, retention
from umpire.services.privacy import DAYS_AFTER_REMOVAL

log = logging.getLogger(__name__)

_FIRST_SWEEP_SECONDS = 120
"""The wait before the first sweep, as a start is busy enough."""


class Retention(BaseCog):
    async def cog_load(self) -> None:
        self._absences = retention.Absences(self.store, lambda guild: self.bot.get_guild(guild))
        self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._absences.note_members([guild.id for guild in self.bot.guilds])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._absences.note_members([guild.id])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Note that it was a member until now. An outage is another event, and is ignored."""
        log.warning(
            "Server %s removed the bot, and its data goes after %s running days", guild.id, DAYS_AFTER_REMOVAL
        )
        self._absences.note_members([guild.id])

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        self._absences.note_played(context.owner(interaction).guild)

    @tasks.loop(seconds=retention.SWEEP_SECONDS)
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
        drafts.expire(self.store, self.bot.now())

    async def _back_up(self) -> None:
        if not self.bot.backups.made_today(self.bot.now()):
            await self.bot.back_up("daily")

    async def _purge_removed(self) -> None:
        connected = not any(shard.is_closed() for shard in self.bot.shards.values())
        due = self._absences.count([guild.id for guild in self.bot.guilds], connected, self.bot.now())
        if not due:
            return
        if with_data := self.store.personal.guilds().intersection(due):
            backup = await self.bot.back_up("before-purge")
            for guild in filter(self._absences.is_gone, with_data):
                log.warning(
                    "Purging server %s, which removed the bot %s running days ago. Its data is in %s",
                    *(guild, DAYS_AFTER_REMOVAL, backup),
                )
                for _ in retention.purge_server(self.store, guild):
                    await asyncio.sleep(0)
                    if not self._absences.is_gone(guild):
                        break
        self._absences.forget_purged(due)
