"""A chat game's one live card: drawing in order, posting it, redrawing it and retiring the one before."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Collection
from typing import Any, TypeVar

import discord

from cogs.support import context
from cogs.support.base import Interaction
from cogs.support.client import Umpire
from cogs.support.receipts import UNDELIVERED
from cogs.ui import command_links, posting, text
from cogs.ui.cards import step_messages
from cogs.ui.cards.battle_message import BattleMessage, render, status_line
from cogs.ui.cards.card_controls import next_up
from cogs.ui.cards.card_view import CardView
from cogs.ui.cards.deleted_channels import UNKNOWN_CHANNEL
from cogs.ui.reply import Answer, await_or_defer, send, update
from umpire.engine.play import ground_of
from umpire.engine.report import Event
from umpire.opponent import turn
from umpire.referee.plans import group_in_hand
from umpire.services import history, lost_channels
from umpire.services.battles import StaleControl
from umpire.store.battles import LiveCard, StoredBattle

log = logging.getLogger(__name__)
T = TypeVar("T")


def turn_view(stored: StoredBattle, just_ordered: int | None = None) -> CardView:
    game, battle = stored.game, stored.battle
    if battle.at_table or turn.is_due(battle):
        return CardView()
    ground = ground_of(game, battle)
    focus = next_up(game, ground, just_ordered)
    return CardView(focus, group=None if focus is None else group_in_hand(game, ground, battle.model(focus)))


async def wait_for(work: Awaitable[T], interaction: Interaction | None, answer: Answer) -> T:
    """Await work that must go on even if the interaction, which is deferred if need be, has died."""
    running = asyncio.ensure_future(work)
    if interaction:
        with contextlib.suppress(*UNDELIVERED):
            await await_or_defer(interaction, asyncio.shield(running), answer)
    return await running


@contextlib.asynccontextmanager
async def in_order(
    bot: Umpire, place: int, interaction: Interaction | None = None, answer: Answer = Answer.UPDATE
) -> AsyncIterator[bool]:
    """Wait for whatever is being drawn and sent for a channel or a message, and yield whether anything was.

    Pictures are drawn on workers, so without this an older card could arrive after a newer one.
    """
    before, mine = bot.drawing.get(place), asyncio.Event()
    bot.drawing[place] = mine
    try:
        if before:
            await wait_for(before.wait(), interaction, answer)
        yield before is not None
    finally:
        mine.set()
        if bot.drawing.get(place) is mine:
            del bot.drawing[place]


def as_it_stands(bot: Umpire, stored: StoredBattle) -> StoredBattle:
    """Return the battle, loaded again if it has moved on and is still there."""
    return (bot.battle_service.has_moved_on(stored) and bot.store.battles.by_id(stored.id)) or stored


def pressed(interaction: Interaction, stored: StoredBattle) -> LiveCard | None:
    """Return the battle's live card, if that is the message whose control was used."""
    if not interaction.message or stored.battle.at_table:
        return None
    live = interaction.client.store.battles.live_card(stored.id)
    return live if live and live.message == interaction.message.id else None


async def show_view(interaction: Interaction, stored: StoredBattle, view: CardView) -> None:
    """Redraw the card that was pressed in another view, unless the battle moves on first."""
    bot, message = interaction.client, interaction.message
    assert message
    shared = not stored.battle.at_table and not message.flags.ephemeral
    async with in_order(bot, stored.channel if shared else message.id, interaction) as waited:
        if waited and bot.battle_service.has_moved_on(stored):
            raise StaleControl
        if shared and not pressed(interaction, stored):
            # It is being retired, and must not get its controls back.
            await send(
                interaction,
                await render(interaction, stored, view, status_line(stored), True, Answer.PRIVATE),
            )
            return
        reply = await render(interaction, stored, view, "", bool(message.embeds), Answer.UPDATE)
        await update(interaction, reply, keep_text=True)


async def post(bot: Umpire, stored: StoredBattle, words: str, pings: Collection[int] = ()) -> None:
    """Post the turn card when there is no interaction to answer with it, and no step to tell of."""
    async with in_order(bot, stored.channel):
        stored = as_it_stands(bot, stored)
        if missed := history.missed(bot.store, stored):
            words += f"\n{since_last_turn(stored, missed, text.MESSAGE - text.size(words) - 1)}"
        make_live(bot, stored, await send_to_channel(bot, stored, words.strip(), pings))


def since_last_turn(stored: StoredBattle, missed: list[Event], room: int) -> str:
    """Write what the players to act have missed, under a heading."""
    heading = "**Since your last turn**\n"
    told = step_messages.story(stored, missed, room - len(heading), record=True)
    return told and heading + told


async def send_to_channel(bot: Umpire, stored: StoredBattle, words: str, pings: Collection[int]) -> int:
    """Send the turn card by a channel request, and return its message's id."""
    unfinished = BattleMessage(bot, stored, turn_view(stored), words, True, True)
    reply = await bot.on_worker(unfinished.finish)
    reply.pings = pings
    # Words and buttons need neither Embed Links nor Attach Files, and Status brings up the rest.
    try:
        return await posting.post(bot, stored.channel, reply, status_line(stored))
    except discord.NotFound as error:
        if error.code == UNKNOWN_CHANNEL:
            lost_channels.call_off(bot.battle_service, stored.channel)
        raise


def make_live(bot: Umpire, stored: StoredBattle, message: int | None, may_edit: bool = True) -> None:
    """Make a message that tells of no step a chat game's one live card, and retire the one before."""
    if stored.battle.at_table or not message:
        return
    old = bot.battle_service.make_card_live(stored, LiveCard(message, stored.step, stored.step))
    if old and may_edit:
        retire(bot, stored.channel, old)


def retire_question(interaction: Interaction) -> None:
    """Take the buttons off a question that has been answered."""
    if interaction.message and context.may_see(interaction):
        edit_later(interaction.client, interaction.message.channel.id, interaction.message.id, view=None)


def retire(bot: Umpire, channel: int, message: int, words: str = "") -> None:
    """Take the card and controls off a message. It keeps its text, unless there are `words`."""
    content = {"content": command_links.linked(words, bot.command_ids)} if words else {}
    edit_later(bot, channel, message, embed=None, attachments=[], view=None, **content)


def edit_later(bot: Umpire, channel: int, message: int, **parts: Any) -> None:
    """Edit an old message in the background, as edits are rate limited."""

    async def edit() -> None:
        old = bot.get_partial_messageable(channel).get_partial_message(message)
        try:
            await old.edit(**parts, allowed_mentions=bot.allowed_mentions)
        except UNDELIVERED as error:
            log.info("An old message stays as it was: %s", error)

    bot.track_task(asyncio.create_task(edit()))
