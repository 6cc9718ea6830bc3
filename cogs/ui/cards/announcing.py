"""Showing the steps that have been saved, and having the bot play any turn that they gave it."""

import contextlib

from cogs.support import context
from cogs.support.base import Interaction
from cogs.support.client import Umpire
from cogs.support.receipts import UNDELIVERED
from cogs.ui import delivery, text
from cogs.ui.cards import live_card, step_messages
from cogs.ui.cards.battle_message import BattleMessage
from cogs.ui.cards.chat_reply import ChatReply, asker_of, ping_lines, play_bots_turns
from cogs.ui.cards.live_card import in_order, turn_view, wait_for
from cogs.ui.reply import MOST_PINGS, Answer, mark_saved, update_controls
from umpire.engine.state import BOT
from umpire.opponent import turn
from umpire.services.battles import CommandResult
from umpire.services.campaigns.results import confirmers_of
from umpire.store.battles import StoredBattle


def answer_for(interaction: Interaction, stored: StoredBattle) -> Answer:
    """Return how a command will be answered: in a chat game, a tap first updates its own message."""
    return Answer.UPDATE if interaction.message and not stored.battle.at_table else Answer.PUBLIC


async def announce(interaction: Interaction, result: CommandResult, opening: bool = False) -> None:
    """Show a member's step. One that is `opening` a battle was not made on any card of it."""
    mark_saved(interaction, in_public=True)
    bot, stored = interaction.client, result.stored
    if not stored.battle.at_table:
        answer = Answer.PUBLIC if opening else answer_for(interaction, stored)
        async with in_order(bot, stored.channel, interaction, answer):
            await ChatReply(bot, stored, interaction, answer, result).play_and_show()
        return
    try:
        await _send_at_table(interaction, result)
    finally:
        if turn.is_due(stored.battle):
            await bots_turn(bot, stored.id, interaction)


async def announce_in_channel(bot: Umpire, result: CommandResult, ping: int) -> None:
    """Show a member's step in a channel that no interaction came from."""
    stored = result.stored
    if stored.battle.at_table:
        await live_card.post(bot, stored, _table_words(result, set()), [ping])
        await bots_turn(bot, stored.id)
        return
    async with in_order(bot, stored.channel):
        reply = ChatReply(bot, stored, None, Answer.PUBLIC, result)
        reply.always_pinged.add(ping)
        await reply.play_and_show()


async def bots_turn(bot: Umpire, battle: int, interaction: Interaction | None = None) -> None:
    """Play and show any turns of the bot's that are due. The interaction has been answered already."""
    if not (stored := bot.store.battles.by_id(battle)) or not turn.is_due(stored.battle):
        return
    interaction = interaction if interaction and interaction.response.is_done() else None
    if not stored.battle.at_table:
        async with in_order(bot, stored.channel):
            stored = live_card.as_it_stands(bot, stored)
            if turn.is_due(stored.battle):
                with contextlib.suppress(*UNDELIVERED):
                    await ChatReply(bot, stored, interaction, Answer.PUBLIC).play_and_show()
        return
    async for result in play_bots_turns(bot, battle, None, Answer.PUBLIC):
        with contextlib.suppress(*UNDELIVERED):
            if interaction:
                await _send_at_table(interaction, result)
            else:
                await live_card.post(bot, result.stored, _table_words(result, set()))


async def redraw(interaction: Interaction, stored: StoredBattle, shown: str | None = None) -> bool:
    """Bring the live card up to date, if that is what was pressed, and return whether it was.

    If it still shows the version `shown`, it keeps its view, and only its menus are cleared.
    """
    bot = interaction.client
    async with in_order(bot, stored.channel, interaction) as waited:
        stored = live_card.as_it_stands(bot, stored)
        if not live_card.pressed(interaction, stored):
            return False
        if shown == stored.version and not waited:
            await update_controls(interaction)
        else:
            await ChatReply(bot, stored, interaction, Answer.UPDATE).play_and_show()
        return True


def _table_words(result: CommandResult, asker: set[int]) -> str:
    by_the_bot = result.actor == BOT
    head = "-# Umpire’s turn\n" if by_the_bot else ""
    foot = ping_lines(result.stored.battle, result.called, asker)
    room = text.MESSAGE - len(head + foot)
    stored = result.stored
    return head + step_messages.draw(result.report, stored.step, room, by_the_bot, stored.battle) + foot


async def _send_at_table(interaction: Interaction, result: CommandResult) -> None:
    """Send a table game's result, which omits the card unless the battle is mapped, unstarted or over."""
    mark_saved(interaction, in_public=True)
    stored, battle, asker = result.stored, result.stored.battle, asker_of(interaction, result)
    result.called.update(confirmers_of(interaction.client.store, stored))
    with_card = (not battle.started or bool(battle.field or battle.result)) and not turn.is_due(battle)
    bot, words = interaction.client, _table_words(result, asker)
    message = BattleMessage(bot, stored, turn_view(stored), words, with_card, context.may_upload(interaction))
    if message.slow:
        await wait_for(message.finish_promptly(bot.worker), interaction, Answer.PUBLIC)
    message.reply.pings = [*asker, *sorted(result.called)[:MOST_PINGS]]
    await delivery.answer_or_post(interaction, message.reply)
