"""Submitting a battle's command, typed or tapped, and then showing its result."""

import asyncio
import contextlib

from msgspec import Struct
from msgspec.structs import replace

from cogs.support import context, drafts
from cogs.support.base import Interaction
from cogs.support.client import Umpire
from cogs.ui import controls, ids, reports, text
from cogs.ui.battle_message import render, status_line
from cogs.ui.failures import UNDELIVERED
from cogs.ui.live_card import make_live, post, turn_view
from cogs.ui.reply import MOST_PINGS, Answer, Reply, Upload, defer, is_late, mark_saved, send
from umpire.dice.sources import MoreDice
from umpire.engine.report import mention
from umpire.engine.state import BOT
from umpire.errors import Refusal
from umpire.opponent import turn
from umpire.referee.calls import AnyCommand, Call
from umpire.referee.fighting import Act
from umpire.referee.rights import NeedsConsent
from umpire.services.battles import CommandResult, StaleControl
from umpire.services.campaigns.results import confirmers_of
from umpire.store.battles import StoredBattle

_TERMS_ROOM = 900


class PendingCommand(Struct, forbid_unknown_fields=True):
    """A call that waits for consent or for more dice. It lapses when the battle moves on."""

    battle: int
    step: int
    call: Call
    waits_for: str
    asked: list[int] = []


def step_drawn_at(interaction: Interaction, control: ids.OnBattle, refusal: Refusal | None = None) -> int:
    """Return the step that a control was drawn at. Refuse one that is not in the log, as after a restore."""
    step = interaction.client.store.battles.step_in(control.battle, control.version)
    if step is None:
        raise refusal or StaleControl
    return step


def battle_of(
    interaction: Interaction, control: ids.OnBattle, like: AnyCommand | None = None, any_step: bool = False
) -> StoredBattle:
    """Return the channel's battle, or raise `StaleControl` if it has moved on since the control was drawn.

    `like` is the kind of command that the control gives, as some outlive other players' steps in a lobby.
    """
    stored, drawn = context.latest_battle(interaction), step_drawn_at(interaction, control)
    step = stored.step if any_step else drawn
    interaction.client.battle_service.check_current(stored, control.battle, step, interaction.user.id, like)
    return stored


async def play(
    interaction: Interaction,
    stored: StoredBattle,
    command: AnyCommand,
    dice: str | None = None,
    note: str | None = None,
) -> None:
    await submit(interaction, stored, Call(context.member(interaction), command, dice, note or ""))


async def submit(interaction: Interaction, stored: StoredBattle, call: Call, asked_before: str = "") -> None:
    """Carry out a call and show it, or ask for the consent or dice that it needs.

    `asked_before` is whose consent the call was waiting for, if it has just had someone's.
    """
    bot = interaction.client
    if is_late(interaction):
        # If this fails the player has been told that it did, and may have tried again. So it must not count.
        await defer(interaction, Answer.PUBLIC)
        if bot.battle_service.has_moved_on(stored):
            raise Refusal("The battle moved on while that was on its way, so nothing has changed. Try again.")
    try:
        result = bot.battle_service.submit(stored, call, interaction.id)
    except NeedsConsent as need:
        if need.of == asked_before:
            raise
        await _ask_consent(interaction, stored, call, need)
    except MoreDice as need:
        pending = PendingCommand(stored.id, stored.step, replace(call, dice=need.so_far), need.wanted)
        draft = drafts.save(interaction, pending)
        enter = controls.button("Enter dice", ids.EnterDice(draft), controls.PRIMARY)
        await send(interaction, Reply(text.escape(str(need)), [[enter]], private=True))
    else:
        repeatable = isinstance(call.command, Act) and call.command.order == stored.battle.last
        await announce(interaction, result, repeatable)


async def _ask_consent(
    interaction: Interaction, stored: StoredBattle, call: Call, need: NeedsConsent
) -> None:
    draft = drafts.save(interaction, PendingCommand(stored.id, stored.step, call, need.of, need.asked))
    asked = need.asked[:MOST_PINGS]
    terms = [text.escape(line) for line in need.terms]
    shown, uploads = text.fit(terms, _TERMS_ROOM), []
    if shown != "\n".join(terms):
        # Nobody is asked to agree to what they cannot read.
        if not context.may_upload(interaction):
            raise Refusal("That is too many profiles to show to the others at once. Bring fewer at a time.")
        shown += " The file has them all."
        uploads.append(Upload("request.txt", "\n".join(need.terms).encode()))
    words = [
        text.bold(f"{mention(call.caller.id)} asks to {need.wish}"[:300]),
        shown,
        text.escape(f"{' '.join(map(mention, asked))}, do you agree?"),
        text.small([f"it needs the word of {need.of}", "it lapses when the battle moves on"]),
    ]
    buttons = [
        controls.button("Agree", ids.Consent(draft, agrees=True), controls.GREEN),
        controls.button("Refuse", ids.Consent(draft, agrees=False)),
    ]
    await send(interaction, Reply("\n".join(filter(None, words)), [buttons], uploads=uploads, pings=asked))


def result_words(result: CommandResult) -> str:
    by_the_bot = result.actor == BOT
    head, foot = "-# Umpire’s turn\n" if by_the_bot else "", _pings_line(result)
    room = text.MESSAGE - len(head + foot)
    return head + reports.draw(result.report, result.stored.step, room, unordered=by_the_bot) + foot


def _pings_line(result: CommandResult) -> str:
    battle = result.stored.battle
    mentions = " ".join(f"<@{user}>" for user in sorted(result.called)[:MOST_PINGS])
    if not mentions:
        return ""
    if battle.result:
        return f"\n{mentions}, the battle is over."
    return f"\n{mentions}, {'your turn' if battle.started else 'press Ready to begin'}."


async def announce(interaction: Interaction, result: CommandResult, repeatable: bool = False) -> None:
    """Send the result, and then have the bot play if it is its turn."""
    try:
        await _send_result(interaction, result, repeatable)
    finally:
        if turn.is_due(result.stored.battle):
            await bots_turn(interaction.client, result.stored.id, interaction)


async def _send_result(interaction: Interaction, result: CommandResult, repeatable: bool = False) -> None:
    """Send the result. A table game omits the card unless it is mapped, unstarted or over."""
    mark_saved(interaction, in_public=True)
    stored, battle = result.stored, result.stored.battle
    result.called.update(confirmers_of(interaction.client.store, stored))
    with_card = not battle.at_table or not battle.started or bool(battle.field or battle.result)
    with_card &= not turn.is_due(battle)
    view = turn_view(stored)._replace(repeatable=repeatable)
    reply = await render(interaction, stored, view, result_words(result), with_card, Answer.PUBLIC)
    reply.pings = sorted(result.called)[:MOST_PINGS]
    make_live(interaction.client, stored, await send(interaction, reply), context.may_see(interaction))


async def bots_turn(bot: Umpire, battle: int, interaction: Interaction | None = None) -> None:
    """Play and show the bot's turns while they are due. One planned for an earlier step is dropped."""
    while (stored := bot.store.battles.by_id(battle)) and turn.is_due(stored.battle):
        save = await asyncio.get_running_loop().run_in_executor(bot.worker, bot.battle_service.think, stored)
        if not (result := save()):
            continue
        with contextlib.suppress(*UNDELIVERED):
            if interaction and interaction.response.is_done():
                result.called.discard(interaction.user.id)
                await _send_result(interaction, result)
                continue
        with contextlib.suppress(*UNDELIVERED):
            await post(bot, stored, result_words(result), sorted(result.called)[:MOST_PINGS])


async def status(interaction: Interaction, stored: StoredBattle, private: bool, words: str = "") -> None:
    view = turn_view(stored)._replace(whole=True)
    reply = await render(interaction, stored, view, words or status_line(stored), True, Answer.of(private))
    message = await send(interaction, reply)
    if not private:
        make_live(interaction.client, stored, message, context.may_see(interaction))
    if turn.is_due(stored.battle):
        # Its turn may have failed to save.
        await bots_turn(interaction.client, stored.id, interaction)
