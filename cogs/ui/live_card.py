"""A chat game's one live card: posting it unasked, and retiring the one before."""

import asyncio
import logging
from collections.abc import Collection

import discord

from cogs.support import context
from cogs.support.base import Interaction
from cogs.support.client import Umpire
from cogs.ui.battle_message import BattleMessage
from cogs.ui.card_controls import next_up
from cogs.ui.card_view import CardView
from cogs.ui.failures import UNDELIVERED
from umpire.engine.play import ground_of
from umpire.opponent import turn
from umpire.store.battles import StoredBattle

log = logging.getLogger(__name__)


def turn_view(stored: StoredBattle) -> CardView:
    game, battle = stored.game, stored.battle
    return CardView(
        None if battle.at_table or turn.is_due(battle) else next_up(game, ground_of(game, battle))
    )


async def post(bot: Umpire, stored: StoredBattle, words: str, pings: Collection[int] = ()) -> None:
    """Post the turn card when there is no interaction to answer with it."""

    async def attempt(with_card: bool) -> int:
        unfinished = BattleMessage(bot, stored, turn_view(stored), words, with_card, pictures=True)
        reply = await asyncio.get_running_loop().run_in_executor(bot.worker, unfinished.finish)
        reply.pings = pings
        return (await bot.get_partial_messageable(stored.channel).send(**reply.parts())).id

    try:
        message = await attempt(with_card=True)
    except discord.Forbidden:
        # Words and buttons need neither Embed Links nor Attach Files, and Status brings up the rest.
        message = await attempt(with_card=False)
    make_live(bot, stored, message)


def make_live(bot: Umpire, stored: StoredBattle, message: int | None, may_edit: bool = True) -> None:
    """Make a message a chat game's one live card, and retire the one before."""
    if stored.battle.at_table or not message:
        return
    if (old := bot.battle_service.make_card_live(stored, message)) and may_edit:
        retire(bot, stored.channel, old)


def retire_question(interaction: Interaction) -> None:
    """Take the buttons off a question that has been answered."""
    if interaction.message and context.may_see(interaction):
        retire(interaction.client, interaction.message.channel.id, interaction.message.id)


def retire(bot: Umpire, channel: int, message: int) -> None:
    """Take the card and controls off a message, in the background, as edits are rate limited."""

    async def edit() -> None:
        old = bot.get_partial_messageable(channel).get_partial_message(message)
        try:
            await old.edit(embed=None, attachments=[], view=None, allowed_mentions=bot.allowed_mentions)
        except UNDELIVERED as error:
            log.info("An old card stays as it was: %s", error)

    bot.track_task(asyncio.create_task(edit()))
