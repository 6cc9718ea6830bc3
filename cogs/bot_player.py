"""Resuming the bot's own turns after a restart."""

import logging

from discord.ext import commands

from cogs.support.base import BaseCog
from cogs.ui import submitting
from umpire.engine.state import BOT

log = logging.getLogger(__name__)


class BotPlayer(BaseCog):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Take the turns that a restart cut short."""
        for battle in self.store.reminders.waiting_on(BOT):
            try:
                await submitting.bots_turn(self.bot, battle)
            except Exception:
                log.exception("Umpire could not take its turn in battle %s", battle)
