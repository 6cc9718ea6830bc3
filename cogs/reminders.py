"""Keeping games moving: /mygames, /reminders, the nudges, and the bot's turns after a restart."""

import logging
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands, tasks

from cogs.support import options
from cogs.support.base import BaseCog, Interaction
from cogs.support.receipts import UNDELIVERED
from cogs.ui import text
from cogs.ui.campaigns import season
from cogs.ui.cards import announcing, card, deleted_channels, live_card
from cogs.ui.reply import MOST_PINGS, Answer, Reply, await_or_defer, mark_saved, send
from umpire.engine.state import BOT
from umpire.referee.reminders import DAY, MOST_NUDGES, ReminderSettings
from umpire.services import reminders
from umpire.store.battles import StoredBattle
from umpire.text.words import count

log = logging.getLogger(__name__)

_NUDGES = {True: "this battle waits on you", False: "the turn is overdue, and you may skip it"}
"""By whether it is the player's own turn."""
_LISTED = 15
_DAMAGED_BATTLE = "Battle {} is damaged, and cannot be played. It is kept, and logged for the host."


def _link(stored: StoredBattle) -> str:
    path = "/".join(map(str, filter(None, [stored.guild or "@me", stored.channel, stored.card])))
    words = text.escape(f"{stored.game.title}: {card.headline(stored.game, stored.battle)}")
    due = f", due <t:{stored.due}:R>" if stored.due else ""
    return f"https://discord.com/channels/{path} {words}{due}"


def _described(settings: ReminderSettings, now: int) -> str:
    if settings.off:
        return "**Reminders are off**\nYou are still pinged once when your turn begins."
    paused = f"paused until <t:{settings.paused_until}:f>" if now < settings.paused_until else "on"
    if not settings.zone:
        quiet = "For quiet hours, give your timezone."
    elif settings.quiet[0] == settings.quiet[1]:
        quiet = "You have no quiet hours."
    else:
        start, end = settings.quiet
        quiet = f"Quiet hours are {start:02}:00 to {end:02}:00, {text.escape(settings.zone)}."
    usual = f"A turn that waits on you gets a nudge a day, {MOST_NUDGES} at most."
    usual += " A campaign game that you have yet to play gets two at most."
    return f"**Reminders are {paused}**\n{usual}\n{quiet}"


class Reminders(BaseCog):
    """Keeping games moving"""

    async def cog_load(self) -> None:
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()

    @app_commands.command()
    async def mygames(self, interaction: Interaction) -> None:
        """The battles and pairings that wait on you: here or, in a direct message, everywhere"""
        mine = partial(
            self.store.reminders.waiting_on, interaction.user.id, interaction.guild_id, self.bot.now()
        )
        channels = self.store.reminders.channels_of(mine()[:_LISTED])
        await await_or_defer(interaction, deleted_channels.check(self.bot, channels), Answer.PRIVATE)
        waiting = mine()
        lines = [
            _link(stored) if (stored := self.store.battles.by_id(id)) else _DAMAGED_BATTLE.format(id)
            for id in waiting[:_LISTED]
        ]
        many = count(len(waiting), "battle waits", "battles wait") if waiting else "No battle waits"
        foot = ["-# On this server. Ask in a direct message to see them all."] if interaction.guild_id else []
        paired, rows = season.own_pairings(interaction)
        if paired:
            paired.insert(0, text.bold(f"You have {count(len(paired), 'campaign game')} to play"))
        battles = [text.bold(f"{many} on you"), *lines] if waiting or not paired else []
        words = text.fit([*paired, *battles, *foot], text.MESSAGE)
        await send(interaction, Reply(words, rows, private=True))

    @app_commands.command(name="reminders")
    async def set_reminders(
        self,
        interaction: Interaction,
        enabled: bool | None = None,
        timezone: options.Zone | None = None,
        quiet: app_commands.Range[str, 1, 30] | None = None,
        pause: app_commands.Range[int, 0, 365] | None = None,
    ) -> None:
        """Show or change how you are nudged when a turn waits on you

        Args:
            enabled: False turns nudges off
            timezone: A city in yours, such as London
            quiet: Hours with no nudges, such as 22-8, or none
            pause: Days with no nudges, from now. 0 ends a pause
        """
        now, user = self.bot.now(), interaction.user.id
        until = None if pause is None else now + pause * DAY
        settings, changed = reminders.change_settings(self.store, user, enabled, timezone, quiet, until)
        if changed:
            mark_saved(interaction)
        await send(interaction, Reply(_described(settings, now), private=True))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Take the bot's own turns that a restart cut short."""
        for battle in self.store.reminders.waiting_on(BOT):
            try:
                await announcing.bots_turn(self.bot, battle)
            except Exception:
                log.exception("Umpire could not take its turn in battle %s", battle)

    @tasks.loop(minutes=5)
    async def tick(self) -> None:
        try:
            for battle, users in reminders.due(self.store, self.bot.now()):
                try:
                    await self._nudge(battle, users)
                except Exception:
                    log.exception("A nudge for battle %s failed", battle)
        except Exception:
            log.exception("Reminders failed, and will be tried again")

    @tick.before_loop
    async def _once_connected(self) -> None:
        await self.bot.wait_until_ready()

    async def _nudge(self, battle: int, users: list[int]) -> None:
        if not (stored := reminders.count_nudge(self.store, battle, users, now := self.bot.now())):
            return
        waited_on, lines = stored.battle.waiting_on(), []
        for late, words in _NUDGES.items():
            if mentions := [f"<@{user}>" for user in users[:MOST_PINGS] if (user in waited_on) == late]:
                lines.append(f"{' '.join(mentions)}, {words}.")
        words = "\n".join([*lines, "-# /reminders pauses these"])
        try:
            await live_card.post(self.bot, stored, words, users[:MOST_PINGS])
        except UNDELIVERED as error:
            log.info("A nudge for battle %s could not be posted: %s", battle, error)
            if isinstance(error, discord.Forbidden | discord.NotFound):
                reminders.stop_nudging(self.store, battle, now)
