"""Submitting a battle's command, typed or tapped, and then showing its result."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from cogs.support import context, drafts
from cogs.support.base import Interaction
from cogs.ui import controls, ids, text
from cogs.ui.cards import announcing, consent, live_card
from cogs.ui.cards.battle_message import render, status_line
from cogs.ui.reply import Answer, Reply, defer, is_late, mark_saved, run_in_worker, send
from umpire.dice.sources import UnusableDice
from umpire.errors import Refusal
from umpire.opponent import turn
from umpire.referee.calls import AnyCommand, Call
from umpire.referee.rights import NeedsConsent
from umpire.services.battles import CommandResult, StaleControl
from umpire.store.battles import StoredBattle
from umpire.text.words import clip

_MOVED_ON = "The battle moved on while that was on its way, so nothing has changed. Try again."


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
    try:
        result = await _carry_out(interaction, stored, call)
    except NeedsConsent as need:
        if need.of == asked_before:
            raise
        draft = drafts.save(interaction, PendingCommand(stored.id, stored.step, call, need.of, need.asked))
        await consent.ask(interaction, stored.id, draft, call.caller.id, need)
    except UnusableDice as need:
        pending = PendingCommand(stored.id, stored.step, replace(call, dice=need.so_far), need.wanted)
        draft = drafts.save(interaction, pending)
        enter = controls.button("Enter dice", ids.EnterDice(draft), controls.PRIMARY)
        await send(interaction, Reply(text.escape(str(need)), [[enter]], private=True))
    else:
        if result.secret:
            mark_saved(interaction, in_public=False)
            unseen = text.small(["Only you see this. /undo takes it back."], theirs="")
            await send(interaction, Reply(f"{text.escape(clip(result.secret, 900))}\n{unseen}", private=True))
            return
        consent.lapse(interaction, stored.id, stored.channel)
        await announcing.announce(interaction, result)


async def _carry_out(interaction: Interaction, stored: StoredBattle, call: Call) -> CommandResult:
    """Carry out a call and save it. A slow one is worked out on a worker thread."""
    service, answer = interaction.client.battle_service, announcing.answer_for(interaction, stored)
    answer = Answer.PRIVATE if call.command.may_be_secret else answer
    if is_late(interaction):
        # If this fails the player has been told that it did, and may have tried again. So it must not count.
        await defer(interaction, answer)
        if service.has_moved_on(stored):
            raise Refusal(_MOVED_ON)
    if not call.command.slow:
        return service.submit(stored, call, interaction.id)
    rights = service.rights(stored, call.caller, call.approvers)
    work = partial(service.work_out, stored, call, rights, interaction.id)
    save = await run_in_worker(interaction, work, answer)
    if not (result := save()):
        raise Refusal(_MOVED_ON)
    return result


async def status(interaction: Interaction, stored: StoredBattle, private: bool, words: str = "") -> None:
    """Send the status card. In a chat game, a public one is the new live card."""
    bot = interaction.client

    async def show(stored: StoredBattle) -> int | None:
        view, how = live_card.turn_view(stored)._replace(whole=True), Answer.of(private)
        reply = await render(interaction, stored, view, words or status_line(stored), True, how)
        return await send(interaction, reply)

    if private or stored.battle.at_table:
        await show(stored)
    else:
        async with live_card.in_order(bot, stored.channel, interaction, Answer.PUBLIC):
            stored = live_card.as_it_stands(bot, stored)
            live_card.make_live(bot, stored, await show(stored), context.may_see(interaction))
    if turn.is_due(stored.battle):
        # Its turn may have failed to save.
        await announcing.bots_turn(bot, stored.id, interaction)
