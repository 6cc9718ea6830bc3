"""Mending what happens behind a battle's back: a deleted channel, or a card lost to a crash or an outage."""

import logging

import discord
from discord.ext import commands, tasks

from cogs.support import receipts
from cogs.support.base import BaseCog
from cogs.support.receipts import UNDELIVERED
from cogs.ui import ids
from cogs.ui.cards import deleted_channels, live_card
from cogs.ui.cards.chat_reply import ping_lines
from cogs.ui.reply import MOST_PINGS
from umpire.services import lost_channels
from umpire.store.battles import StoredBattle

log = logging.getLogger(__name__)


def _is_card_of(stored: StoredBattle, message: discord.Message) -> bool:
    """Tell whether a message has the controls of the battle as it stands."""
    shown = [it for row in message.components for it in getattr(row, "children", ())]
    controls = [ids.decode(it.custom_id or "") for it in shown]
    return any(
        isinstance(it, ids.OnBattle) and (it.battle, it.version) == (stored.id, stored.version)
        for it in controls
    )


class Recovery(BaseCog):
    async def cog_load(self) -> None:
        self._settled: dict[int, int] = {}
        """For each battle that is ahead of its card, a step for which no card is needed or allowed."""
        self.send_missing_cards.start()

    async def cog_unload(self) -> None:
        self.send_missing_cards.cancel()

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        lost_channels.call_off(self.bot.battle_service, deleted.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        lost_channels.call_off(self.bot.battle_service, channel.id)
        # Its threads go with it, and Discord need not say so.
        for thread in channel.guild.threads:
            if thread.parent_id == channel.id:
                lost_channels.call_off(self.bot.battle_service, thread.id)
        await deleted_channels.check(self.bot, self.store.reminders.unfinished(channel.guild.id).values())

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Discord does not tell what was deleted while Umpire was away. A reminder or /mygames finds out,
        # but a battle at a table has neither, and would keep its fighters.
        for guild in self.bot.guilds:
            await deleted_channels.check(self.bot, self.store.reminders.channels_with_fighters(guild.id))

    @tasks.loop(minutes=5)
    async def send_missing_cards(self) -> None:
        try:
            behind = lost_channels.behind(self.store, self.bot.now())
        except Exception:
            log.exception("Looking for missing cards failed, and will be tried again")
            return
        self._settled = {id: self._settled[id] for id in behind if id in self._settled}
        for id in behind:
            try:
                await self._send_card(id)
            except UNDELIVERED as error:
                log.info("The card of battle %s could not be posted: %s", id, error)
                if receipts.may_have_arrived(error):
                    self._settled.pop(id, None)
            except Exception:
                log.exception("The card of battle %s could not be drawn", id)

    @send_missing_cards.before_loop
    async def _once_connected(self) -> None:
        await self.bot.wait_until_ready()

    async def _send_card(self, id: int) -> None:
        bot, step = self.bot, self.store.battles.step_of(id) or 0
        if self._settled.get(id) == step:
            return
        self._settled[id] = step
        if not (found := lost_channels.unshown(self.store, id)):
            return
        stored, called = found
        if stored.guild and not bot.get_guild(stored.guild):
            return

        def does_the_job(message: discord.Message) -> bool:
            # An edit pings nobody.
            return _is_card_of(stored, message) and not (called and message.edited_at)

        # The card may have been sent, and only the note of it lost.
        sent = await receipts.find_sent(bot, stored.channel, does_the_job)
        moved_on = bot.battle_service.has_moved_on(stored)
        if stored.channel in bot.drawing or moved_on or not lost_channels.unshown(self.store, id):
            del self._settled[id]
        elif sent:
            live_card.make_live(bot, stored, sent)
        else:
            words = ping_lines(stored.battle, called, set()).strip()
            await live_card.post(bot, stored, words, sorted(called)[:MOST_PINGS])
