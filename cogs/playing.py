"""The way of every action, whether it was typed or tapped: submit it, and only then show it."""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import Collection
from typing import TYPE_CHECKING

import discord
from msgspec import Struct
from msgspec.structs import replace

from cogs import places
from cogs.family import Interaction
from cogs.ui import controls, results, text
from cogs.ui.codes import Look
from cogs.ui.failures import UNDELIVERED
from cogs.ui.panel import next_up
from cogs.ui.reply import Reply, decided, defer, is_late, may_see, send
from cogs.ui.showing import prepare, show, status_line
from umpire.battle.state import BOT
from umpire.campaign.results import confirmers_of
from umpire.dice.sources import MoreDice
from umpire.errors import Refusal
from umpire.opponent import turn
from umpire.referee.calls import AnyCommand, Call
from umpire.referee.desk import Ruled
from umpire.referee.rights import NeedsConsent
from umpire.report import mention
from umpire.store.battles import Sitting

if TYPE_CHECKING:
    from cogs.client import Umpire

log = logging.getLogger(__name__)


class Held(Struct):
    """A call that waits for someone's word or for more dice. It lapses when the battle moves on."""

    battle: int
    step: int
    call: Call
    waits_for: str
    asked: list[int] = []


async def play(
    interaction: Interaction,
    sitting: Sitting,
    command: AnyCommand,
    dice: str | None = None,
    note: str | None = None,
) -> None:
    await submit(interaction, sitting, Call(places.member(interaction), command, dice, note or ""))


async def submit(interaction: Interaction, sitting: Sitting, call: Call, asked_before: str = "") -> None:
    """`asked_before` is whose word the call was waiting for, if it has just had someone's."""
    bot = interaction.client
    if is_late(interaction):
        # If this fails the player has been told that it did, and may have tried again. So it must not count.
        await defer(interaction, private=False)
        if bot.store.battles.step_of(sitting.id) != sitting.step:
            raise Refusal("The battle moved on while that was on its way, so nothing has changed. Try again.")
    try:
        ruled = bot.desk.submit(sitting, call, interaction.id)
    except NeedsConsent as need:
        if need.of == asked_before:
            raise
        await _ask_consent(interaction, sitting, call, need)
    except MoreDice as need:
        draft = _hold(
            interaction, Held(sitting.id, sitting.step, replace(call, dice=need.so_far), need.wanted)
        )
        enter = controls.button("Enter dice", controls.route("dice", draft), controls.PRIMARY)
        await send(interaction, Reply(text.escape(str(need)), [[enter]], private=True))
    else:
        await announce(interaction, ruled)


def _hold(interaction: Interaction, held: Held) -> int:
    return interaction.client.store.drafts.put(places.owner(interaction), held, interaction.client.now())


async def _ask_consent(interaction: Interaction, sitting: Sitting, call: Call, need: NeedsConsent) -> None:
    draft = _hold(interaction, Held(sitting.id, sitting.step, call, need.of, need.asked))
    words = [
        text.bold(f"{mention(call.caller.id)} asks to {need.wish}"[:800]),
        text.escape(f"{' '.join(map(mention, need.asked[:20]))} It needs the word of {need.of}."),
        text.small(["nothing has changed yet", "this lapses when the battle moves on"]),
    ]
    buttons = [
        controls.button("Agree", controls.route("agree", draft), controls.GO),
        controls.button("Refuse", controls.route("refuse", draft)),
    ]
    await send(interaction, Reply("\n".join(words), [buttons], pings=need.asked[:20]))


def result_words(ruled: Ruled) -> str:
    battle, calling = ruled.sitting.battle, " ".join(f"<@{user}>" for user in sorted(ruled.called)[:20])
    why = "the battle is over" if battle.result else "your turn" if battle.started else "press Ready to begin"
    head, foot = "-# Umpire’s turn\n" * (ruled.actor == BOT), f"\n{calling}, {why}." * bool(calling)
    room = text.MESSAGE - len(head + foot)
    return head + results.draw(ruled.report, ruled.sitting.step, room, unordered=ruled.actor == BOT) + foot


def turn_look(sitting: Sitting) -> Look:
    battle = sitting.battle
    return Look(None if battle.at_table or turn.is_due(battle) else next_up(battle))


async def announce(interaction: Interaction, ruled: Ruled) -> None:
    """The player is answered first, and then the bot plays if it is its turn."""
    try:
        await _reply_with(interaction, ruled)
    finally:
        if turn.is_due(ruled.sitting.battle):
            await bots_turn(interaction.client, ruled.sitting.id, interaction)


async def _reply_with(interaction: Interaction, ruled: Ruled) -> None:
    """A table can see its own models, so it gets the card only when there is something new on it."""
    decided(interaction, in_public=True)
    sitting, battle = ruled.sitting, ruled.sitting.battle
    ruled.called.update(confirmers_of(interaction.client.store, sitting))
    with_card = not battle.at_table or not battle.started or bool(battle.field or battle.result)
    with_card &= not turn.is_due(battle)
    reply = await show(
        interaction, sitting, turn_look(sitting), result_words(ruled), with_card, private=False
    )
    reply.pings = sorted(ruled.called)[:20]
    make_live(interaction.client, sitting, await send(interaction, reply), may_see(interaction))


async def bots_turn(bot: "Umpire", battle: int, interaction: Interaction | None = None) -> None:
    """Safe to call at any time: a turn that was thought out for an earlier step is thrown away unseen."""
    while (sitting := bot.store.battles.by_id(battle)) and turn.is_due(sitting.battle):
        save = await asyncio.get_running_loop().run_in_executor(bot.worker, bot.desk.think, sitting)
        if not (ruled := save()):
            continue
        with contextlib.suppress(*UNDELIVERED):
            if interaction and interaction.response.is_done():
                ruled.called.discard(interaction.user.id)
                await _reply_with(interaction, ruled)
                continue
        with contextlib.suppress(*UNDELIVERED):
            await post(bot, sitting, result_words(ruled), sorted(ruled.called)[:20])


async def resume(bot: "Umpire", battle: int, words: str) -> None:
    """Shows a battle that has changed away from its channel."""
    if sitting := bot.store.battles.by_id(battle):
        with contextlib.suppress(*UNDELIVERED):
            await post(bot, sitting, words)
        await bots_turn(bot, battle)


async def status(interaction: Interaction, sitting: Sitting, private: bool, words: str = "") -> None:
    look = turn_look(sitting)._replace(whole=True)
    reply = await show(interaction, sitting, look, words or status_line(sitting), True, private)
    message = await send(interaction, reply)
    if not private:
        make_live(interaction.client, sitting, message, may_see(interaction))
    if turn.is_due(sitting.battle):
        # Its turn may have failed to save.
        await bots_turn(interaction.client, sitting.id, interaction)


async def post(bot: "Umpire", sitting: Sitting, words: str, pings: Collection[int] = ()) -> None:
    """Posts the turn card when there is no interaction to answer with it, or to say what is allowed."""

    async def attempt(with_card: bool) -> int:
        showing = prepare(bot.desk, sitting, turn_look(sitting), words, with_card, pictures=True)
        reply = await asyncio.get_running_loop().run_in_executor(bot.worker, showing.finish)
        reply.pings = pings
        return (await bot.get_partial_messageable(sitting.channel).send(**reply.parts())).id

    try:
        message = await attempt(with_card=True)
    except discord.Forbidden:
        # Words and buttons need neither Embed Links nor Attach Files, and Status brings up the rest.
        message = await attempt(with_card=False)
    make_live(bot, sitting, message)


def make_live(bot: "Umpire", sitting: Sitting, message: int | None, may_edit: bool = True) -> None:
    """A chat game has one live card, at the bottom. The one before keeps only its words."""
    if sitting.battle.at_table or not message:
        return
    with contextlib.suppress(sqlite3.OperationalError):
        if (old := bot.store.battles.swap_card(sitting.id, message)) and may_edit:
            retire(bot, sitting.channel, old)


def retire(bot: "Umpire", channel: int, message: int) -> None:
    """Takes the card and controls off a message. Edits are rate limited, so play never waits for one."""

    async def edit() -> None:
        old = bot.get_partial_messageable(channel).get_partial_message(message)
        try:
            await old.edit(
                embed=None, attachments=[], view=None, allowed_mentions=discord.AllowedMentions.none()
            )
        except UNDELIVERED as error:
            log.info("An old card stays as it was: %s", error)

    bot.see_through(asyncio.create_task(edit()))
