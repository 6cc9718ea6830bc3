"""The way of every action, whether it was typed or tapped: submit it, and only then show it."""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import Collection
from typing import TYPE_CHECKING

import discord
from msgspec import Struct

from cogs import places
from cogs.family import Interaction
from cogs.ui import controls, results, text
from cogs.ui.codes import Look
from cogs.ui.failures import UNDELIVERED
from cogs.ui.panel import next_up
from cogs.ui.reply import Reply, decided, send
from cogs.ui.showing import prepare, show, status_line
from umpire.dice.sources import MoreDice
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


async def play(
    interaction: Interaction,
    sitting: Sitting,
    command: AnyCommand,
    dice: str | None = None,
    note: str | None = None,
) -> None:
    await submit(interaction, sitting, Call(places.member(interaction), command, dice, note or ""))


async def submit(interaction: Interaction, sitting: Sitting, call: Call) -> None:
    try:
        ruled = interaction.client.desk.submit(sitting, call, interaction.id)
    except NeedsConsent as need:
        await ask_consent(interaction, sitting, call, need)
    except MoreDice as need:
        draft = _hold(
            interaction, sitting, Call(call.caller, call.command, need.so_far, call.note), need.wanted
        )
        enter = controls.button("Enter dice", controls.route("dice", draft), controls.PRIMARY)
        await send(interaction, Reply(text.escape(str(need)), [[enter]], private=True))
    else:
        await announce(interaction, ruled)


def _hold(interaction: Interaction, sitting: Sitting, call: Call, waits_for: str) -> int:
    bot = interaction.client
    return bot.store.drafts.put(
        places.owner(interaction), Held(sitting.id, sitting.step, call, waits_for), bot.now()
    )


async def ask_consent(interaction: Interaction, sitting: Sitting, call: Call, need: NeedsConsent) -> None:
    draft = _hold(interaction, sitting, call, need.of)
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
    calling = " ".join(f"<@{user}>" for user in sorted(ruled.called)[:20])
    words = results.draw(ruled.report, ruled.sitting.step, text.MESSAGE - len(calling) - 20)
    return f"{words}\n{calling}, your turn." if calling else words


def turn_look(sitting: Sitting) -> Look:
    battle = sitting.battle
    return Look(None if battle.at_table or turn.is_due(battle) else next_up(battle))


async def announce(interaction: Interaction, ruled: Ruled) -> None:
    """The player is answered first, and then the bot plays if it is its turn."""
    decided(interaction)
    await _reply_with(interaction, ruled)
    if turn.is_due(ruled.sitting.battle):
        await bots_turn(interaction.client, ruled.sitting.id, interaction)


async def _reply_with(interaction: Interaction, ruled: Ruled) -> None:
    """A table can see its own models, so it gets the card only when there is something new on it."""
    sitting, battle = ruled.sitting, ruled.sitting.battle
    with_card = not battle.at_table or not battle.started or bool(battle.field or battle.result)
    with_card &= not turn.is_due(battle)
    reply = await show(
        interaction, sitting, turn_look(sitting), result_words(ruled), with_card, private=False
    )
    reply.pings = sorted(ruled.called)[:20]
    await make_live(interaction.client, sitting, await send(interaction, reply))


async def bots_turn(bot: "Umpire", battle: int, interaction: Interaction | None = None) -> None:
    """Safe to call at any time: a turn that was thought out for an earlier step is thrown away unseen."""
    while (sitting := bot.store.battles.by_id(battle)) and turn.is_due(sitting.battle):
        save = await asyncio.get_running_loop().run_in_executor(bot.worker, bot.desk.think, sitting)
        if not (ruled := save()):
            continue
        if interaction:
            ruled.called.discard(interaction.user.id)
            await _reply_with(interaction, ruled)
        else:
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
        await make_live(interaction.client, sitting, message)
    if turn.is_due(sitting.battle):
        # Its turn may have failed to save.
        await bots_turn(interaction.client, sitting.id, interaction)


async def post(bot: "Umpire", sitting: Sitting, words: str, pings: Collection[int] = ()) -> None:
    """Posts the turn card when there is no interaction to answer with it, or to say what is allowed."""

    async def attempt(pictures: bool) -> int:
        showing = prepare(bot.desk, sitting, turn_look(sitting), words, True, pictures)
        reply = await asyncio.get_running_loop().run_in_executor(bot.worker, showing.finish)
        reply.pings = pings
        return (await bot.get_partial_messageable(sitting.channel).send(**reply.parts())).id

    try:
        message = await attempt(pictures=True)
    except discord.Forbidden:
        if not sitting.battle.field:
            raise
        message = await attempt(pictures=False)
    await make_live(bot, sitting, message)


async def make_live(bot: "Umpire", sitting: Sitting, message: int | None) -> None:
    """A chat game has one live card, at the bottom. The one before keeps only its words."""
    if sitting.battle.at_table or not message:
        return
    try:
        if old := bot.store.battles.swap_card(sitting.id, message):
            card = bot.get_partial_messageable(sitting.channel).get_partial_message(old)
            await card.edit(
                embed=None, attachments=[], view=None, allowed_mentions=discord.AllowedMentions.none()
            )
    except (*UNDELIVERED, sqlite3.OperationalError) as error:
        log.info("An old card stays as it was: %s", error)
