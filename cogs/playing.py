"""The way of every action, whether it was typed or tapped: submit it, and only then show it."""

import asyncio
import contextlib
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from cogs import drafts, places
from cogs.family import Interaction
from cogs.ui import controls, reports, text
from cogs.ui.failures import UNDELIVERED
from cogs.ui.live_card import make_live, post, turn_look
from cogs.ui.reply import (
    MOST_PINGS,
    Answer,
    Reply,
    Upload,
    decided,
    defer,
    is_late,
    may_see,
    may_upload,
    send,
)
from cogs.ui.showing import show, status_line
from umpire.battle.state import BOT
from umpire.campaign.results import confirmers_of
from umpire.dice.sources import MoreDice
from umpire.errors import Refusal
from umpire.opponent import turn
from umpire.referee.calls import AnyCommand, Call
from umpire.referee.desk import Ruled
from umpire.referee.fighting import Act
from umpire.referee.rights import NeedsConsent
from umpire.report import mention
from umpire.store.battles import Sitting

if TYPE_CHECKING:
    from cogs.client import Umpire


_TERMS_ROOM = 900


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
        await defer(interaction, Answer.PUBLIC)
        if bot.store.battles.step_of(sitting.id) != sitting.step:
            raise Refusal("The battle moved on while that was on its way, so nothing has changed. Try again.")
    try:
        ruled = bot.desk.submit(sitting, call, interaction.id)
    except NeedsConsent as need:
        if need.of == asked_before:
            raise
        await _ask_consent(interaction, sitting, call, need)
    except MoreDice as need:
        draft = drafts.save(
            interaction, Held(sitting.id, sitting.step, replace(call, dice=need.so_far), need.wanted)
        )
        enter = controls.button("Enter dice", controls.route("dice", draft), controls.PRIMARY)
        await send(interaction, Reply(text.escape(str(need)), [[enter]], private=True))
    else:
        repeatable = isinstance(call.command, Act) and call.command.order == sitting.battle.last
        await announce(interaction, ruled, repeatable)


async def _ask_consent(interaction: Interaction, sitting: Sitting, call: Call, need: NeedsConsent) -> None:
    draft = drafts.save(interaction, Held(sitting.id, sitting.step, call, need.of, need.asked))
    asked = " ".join(map(mention, need.asked[:MOST_PINGS]))
    terms = [text.escape(line) for line in need.terms]
    shown, uploads = text.fit(terms, _TERMS_ROOM), []
    if shown != "\n".join(terms):
        # Nobody is asked to agree to what they cannot read.
        if not may_upload(interaction):
            raise Refusal("That is too many profiles to show to the others at once. Bring fewer at a time.")
        shown += " The file has them all."
        uploads.append(Upload("request.txt", "\n".join(need.terms).encode()))
    words = [
        text.bold(f"{mention(call.caller.id)} asks to {need.wish}"[:300]),
        shown,
        text.escape(f"{asked}, do you agree?"),
        text.small([f"it needs the word of {need.of}", "it lapses when the battle moves on"]),
    ]
    buttons = [
        controls.button("Agree", controls.route("agree", draft), controls.GO),
        controls.button("Refuse", controls.route("refuse", draft)),
    ]
    await send(
        interaction,
        Reply("\n".join(filter(None, words)), [buttons], uploads=uploads, pings=need.asked[:MOST_PINGS]),
    )


def result_words(ruled: Ruled) -> str:
    by_the_bot = ruled.actor == BOT
    head, foot = "-# Umpire’s turn\n" if by_the_bot else "", _calling(ruled)
    room = text.MESSAGE - len(head + foot)
    return head + reports.draw(ruled.report, ruled.sitting.step, room, unordered=by_the_bot) + foot


def _calling(ruled: Ruled) -> str:
    battle, mentions = (
        ruled.sitting.battle,
        " ".join(f"<@{user}>" for user in sorted(ruled.called)[:MOST_PINGS]),
    )
    if not mentions:
        return ""
    if battle.result:
        return f"\n{mentions}, the battle is over."
    return f"\n{mentions}, {'your turn' if battle.started else 'press Ready to begin'}."


async def announce(interaction: Interaction, ruled: Ruled, repeatable: bool = False) -> None:
    """The player is answered first, and then the bot plays if it is its turn."""
    try:
        await _reply_with(interaction, ruled, repeatable)
    finally:
        if turn.is_due(ruled.sitting.battle):
            await bots_turn(interaction.client, ruled.sitting.id, interaction)


async def _reply_with(interaction: Interaction, ruled: Ruled, repeatable: bool = False) -> None:
    """A table can see its own models, so it gets the card only when there is something new on it."""
    decided(interaction, in_public=True)
    sitting, battle = ruled.sitting, ruled.sitting.battle
    ruled.called.update(confirmers_of(interaction.client.store, sitting))
    with_card = not battle.at_table or not battle.started or bool(battle.field or battle.result)
    with_card &= not turn.is_due(battle)
    look = turn_look(sitting)._replace(repeatable=repeatable)
    reply = await show(interaction, sitting, look, result_words(ruled), with_card, Answer.PUBLIC)
    reply.pings = sorted(ruled.called)[:MOST_PINGS]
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
            await post(bot, sitting, result_words(ruled), sorted(ruled.called)[:MOST_PINGS])


async def resume(bot: "Umpire", battle: int, words: str) -> None:
    """Shows a battle that has changed away from its channel."""
    if sitting := bot.store.battles.by_id(battle):
        with contextlib.suppress(*UNDELIVERED):
            await post(bot, sitting, words)
        await bots_turn(bot, battle)


async def status(interaction: Interaction, sitting: Sitting, private: bool, words: str = "") -> None:
    look = turn_look(sitting)._replace(whole=True)
    reply = await show(interaction, sitting, look, words or status_line(sitting), True, Answer.of(private))
    message = await send(interaction, reply)
    if not private:
        make_live(interaction.client, sitting, message, may_see(interaction))
    if turn.is_due(sitting.battle):
        # Its turn may have failed to save.
        await bots_turn(interaction.client, sitting.id, interaction)
