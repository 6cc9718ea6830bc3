"""Loading a battle, applying a command to it and saving it. Nothing else writes a battle."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from umpire.campaign import erasing
from umpire.campaign.state import Campaign
from umpire.dice.sources import RandomDice, RollDie, roll_die
from umpire.engine import secret_statistics, wording
from umpire.engine.game import Game
from umpire.engine.play import Play
from umpire.engine.report import ROLL, Event, Report, ReportEntry
from umpire.engine.state import BOT, ERASED_PLAYER, Battle, Mode
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.opponent import turn
from umpire.referee import applying, secret_steps
from umpire.referee.calls import AnyCommand, Call
from umpire.referee.ending import End, Undo
from umpire.referee.fighting import Act
from umpire.referee.rights import Member, Rights
from umpire.services import history, undoing
from umpire.store import Store
from umpire.store.battles import Channel, LiveCard, StoredBattle, UnreadableBattle

# The kinds of event that no command causes. The others are commands' tags. All are stored: change none.
OPENED, BOTS_TURN, PLAYER_ERASED = "Open", "Turn", "Departure"


class StaleControl(Refusal):
    NOTHING_CHANGED = "That control is out of date, so nothing has changed."

    def __init__(self) -> None:
        super().__init__(f"{self.NOTHING_CHANGED} Here is the battle as it stands.")


class ChannelBusy(Refusal):
    def __init__(self) -> None:
        super().__init__("A battle is already running here. Finish it, use /battle end, or play in a thread.")


@dataclass
class CommandResult:
    """A command that has been carried out and saved."""

    stored: StoredBattle
    report: Report
    called: set[int]
    """The players who can now act and could not before, or who have yet to hear that it is over."""
    actor: int
    began: bool = False
    new_round: bool = False
    many_orders: bool = False
    """Whether it may be a whole turn, which is too much to show with every sum."""
    secret: str = ""
    """What it did, if that is for the game master alone. It then has no report, and is no step."""


Save = Callable[[], CommandResult | None]
"""Saves a step that was worked out on another thread, unless the battle has moved on meanwhile."""


class BattleService:
    def __init__(self, store: Store, now: Callable[[], int], face: RollDie = roll_die) -> None:
        self.store = store
        self.now = now
        self.face = face

    def latest(self, channel: int) -> StoredBattle:
        """Return the channel's latest battle, running or over."""
        if stored := self.store.battles.latest(channel):
            return stored
        raise Refusal("There is no battle here. Start one with /battle new.")

    def new_battle(
        self, place: Channel, game: Game, mode: Mode, host: Member, gm: Member | None, scenario: str | None
    ) -> Battle:
        """Make a battle under the house rules that are in force here now, without saving it."""
        house_rules = self.store.house_rules.in_force(place, game.key)
        return applying.new_battle(game, mode, host, gm, scenario, house_rules)

    def open(
        self,
        place: Channel,
        battle: Battle,
        interaction: int | None,
        steps: Sequence[AnyCommand | Call] = (),
        caller: Member | None = None,
    ) -> CommandResult:
        """Save a new battle and carry out the caller's first `steps`. If one is refused, nothing is saved."""
        with self.store.db.atomic():
            notes = self._clear_channel(place.channel)
            notes += [f"{model.name}: {remark}" for model in battle.models for remark in model.sheet.remarks]
            where = "at a table" if battle.at_table else "by chat"
            report = Report([wording.notice("open", game=GAMES[battle.game].title, mode=where)], notes)
            event = Event(1, battle.host, self.now(), OPENED, report)
            secret_steps.stamp(battle.secret_steps, event.step, event.at)
            stored = self.store.battles.create(place, battle, event, interaction)
            result = CommandResult(stored, report, set(), battle.host)
            for step in steps:
                assert caller, "first steps need a caller"
                result = self.submit(stored, step if isinstance(step, Call) else Call(caller, step), None)
        return result

    def make_card_live(self, stored: StoredBattle, card: LiveCard) -> int | None:
        """Offer a message as the battle's one live card, and return the message to retire, if any."""
        # The step is saved and its reply sent, so a locked database is no reason to report a failure.
        with suppress(sqlite3.OperationalError):
            return self.store.battles.swap_card(stored.id, card.step, card.message, card.story_after)
        return None

    def _clear_channel(self, channel: int) -> list[str]:
        """Refuse a channel with a running battle, and set aside one that cannot be read. Return notes."""
        notes = []
        while True:
            try:
                latest = self.store.battles.latest(channel)
            except UnreadableBattle as damaged:
                self.store.battles.set_aside(damaged.battle)
                notes.append(f"battle {damaged.battle} is damaged, and has been set aside for the host")
                continue
            if latest and not latest.battle.result:
                raise ChannelBusy
            return notes

    def to_reopen(self, channel: int, number: int | None, caller: Member) -> StoredBattle:
        """Return an earlier battle of the channel. With no number, it is the caller's last one here.

        One that was set aside unfinished is the channel's again at once. One that ended waits for its undo.
        """
        battles = self.store.battles
        stored = battles.by_id(number or battles.last_played(channel, caller.id) or 0)
        if not stored or stored.channel != channel:
            raise Refusal(
                f"There is no battle {number} that can be reopened in this channel."
                if number
                else "You have had no battle in this channel. To reopen another, give its number."
            )
        self.rights(stored, caller).require_taking_part()
        if not stored.battle.result:
            self._bring_back(stored)
        elif not battles.undoable(stored):
            raise Refusal(f"Battle {stored.id} cannot be reopened, as its end can no longer be undone.")
        return stored

    def _bring_back(self, stored: StoredBattle) -> None:
        with self.store.db.atomic():
            self._clear_channel(stored.channel)
            self.store.battles.bring_back(stored)

    def _campaign(self, stored: StoredBattle) -> Campaign | None:
        """Return the campaign that the battle counts for, unless it is gone or cannot be decoded."""
        id = stored.battle.campaign
        return None if id is None else self.store.campaigns.readable(stored.guild, id)

    def rights(self, stored: StoredBattle, caller: Member, approvers: Sequence[Member] = ()) -> Rights:
        idle = stored.battle.at_table and self.now() >= stored.at + stored.battle.pace_hours * 3600
        rights = Rights(stored.battle, caller, approvers, idle or self.overdue(stored))
        managers = {member.id for member in (caller, *approvers) if member.manages}
        managers -= stored.battle.players.keys()
        if managers and (campaign := self._campaign(stored)):
            rights.rivals = {user for user in managers if campaign.has_stake(campaign.member(user))}
        return rights

    def check_current(
        self,
        stored: StoredBattle,
        battle: int,
        step: int | None,
        user: int,
        command: AnyCommand | None = None,
    ) -> None:
        """Refuse a control that was drawn for another battle, or for an earlier step of this one."""
        if battle != stored.id or step is None:
            raise StaleControl
        if step != stored.step and not self._only_rolls_since(stored, step):
            harmless = command.outlives if command and not stored.battle.started else frozenset[str]()
            since = self.store.battles.events(stored.id, after=step) if harmless else []
            if not since or any(event.kind not in harmless or event.user == user for event in since):
                raise StaleControl

    def _only_rolls_since(self, stored: StoredBattle, step: int) -> bool:
        """Tell whether all the steps after this one are logged rolls, which change nothing."""
        since = self.store.battles.latest_steps(stored.id, min(stored.step - step, history.MOST_TOLD))
        return len(since) == stored.step - step and all(it.kind == ROLL for it in since)

    def has_moved_on(self, stored: StoredBattle) -> bool:
        """Tell whether the battle has changed, or gone, since this copy of it was loaded."""
        return self.store.battles.step_of(stored.id) != stored.step or self.store.battles.rewritten(stored)

    def overdue(self, stored: StoredBattle) -> bool:
        return stored.due is not None and self.now() >= stored.due

    def recent(self, stored: StoredBattle) -> list[Event]:
        """Return the steps of this turn and the one before it, oldest first, without any undone."""
        return history.recent(self.store, stored)

    def submit(self, stored: StoredBattle, call: Call, interaction: int | None) -> CommandResult:
        """Carry out a command and save it. If this raises, `stored` is spoilt and must be loaded again."""
        before, rights = _Before.of(stored.battle), self.rights(stored, call.caller, call.approvers)
        if isinstance(call.command, Undo):
            by_gm = call.caller.id == stored.battle.gm
            if by_gm and (undone := secret_steps.take_back(stored.battle, stored.depth)):
                return self._save_secret(stored, call.caller.id, f"Undone: {undone.text}")
            # One transaction, so that a reopening which is refused, or must be asked for, changes nothing.
            with self.store.db.atomic():
                if stored.battle.result:
                    self._bring_back(stored)
                return before.result(stored, self._undo(stored, rights, interaction), call.caller.id)
        return self._apply(stored, before, call, rights, interaction)()

    def work_out(self, stored: StoredBattle, call: Call, rights: Rights, interaction: int | None) -> Save:
        """Carry out a slow command without touching the store, so that it can run on any thread."""
        save = self._apply(stored, _Before.of(stored.battle), call, rights, interaction)
        return self._unless_moved_on(stored, save)

    def think(self, stored: StoredBattle) -> Save:
        """Play the bot's turn without touching the store, so that it can run on any thread."""
        before = _Before.of(stored.battle)
        report = turn.take(Play(stored.game, stored.battle, RandomDice(self.face)))
        report = secret_statistics.conceal(stored.game, stored.battle, report)

        def save() -> CommandResult:
            self._record(stored, before, self._event(stored, BOT, BOTS_TURN, report), None, sealed=True)
            return before.result(stored, report, BOT)

        return self._unless_moved_on(stored, save)

    def _unless_moved_on(self, stored: StoredBattle, save: Callable[[], CommandResult]) -> Save:
        return lambda: None if self.has_moved_on(stored) else save()

    def _apply(
        self, stored: StoredBattle, before: "_Before", call: Call, rights: Rights, interaction: int | None
    ) -> Callable[[], CommandResult]:
        """Carry out a command, and return a function that saves it."""
        known = len(stored.battle.secret_steps)
        play, user = applying.apply_call(stored.game, call, rights, self.face), call.caller.id
        in_turns = before.started and not stored.battle.at_table
        off_turn = in_turns and isinstance(call.command, Act) and user not in before.waiting

        def save() -> CommandResult:
            made = stored.battle.secret_steps[known:]
            if not play.report.entries:
                secret_steps.stamp(made, stored.step, self.now(), stored.depth)
                return self._save_secret(stored, user, "; ".join(it.text for it in made))
            secret_steps.stamp(made, stored.step + 1, self.now())
            event = self._event(stored, user, history.OFF_TURN if off_turn else call.command.tag, play.report)
            # Finding a hidden model cannot be taken back alone, any more than seeing the dice can.
            learnt = play.dice.shown or len(stored.battle.hidden) < before.hidden
            self._record(stored, before, event, interaction, learnt or bool(rights.small_print))
            return before.result(stored, play.report, user, call.command.slow)

        return save

    def _save_secret(self, stored: StoredBattle, user: int, text: str) -> CommandResult:
        self.store.battles.record_secret(stored)
        return CommandResult(stored, Report(), set(), user, secret=text)

    def release_from_campaign(
        self, stored: StoredBattle, by: Member, entry: ReportEntry, interaction: int | None = None
    ) -> None:
        """Take a battle out of its campaign. Its fighters are free, and nothing before this can be undone."""
        stored.battle.campaign, stored.battle.names[by.id] = None, by.name
        event = self._event(stored, by.id, history.LEFT_CAMPAIGN, Report([entry]))
        with self.store.db.atomic():
            self.store.battles.free_fighters(stored.id)
            self.store.battles.record_final(stored, event, interaction)

    def log_roll(self, stored: StoredBattle, by: Member, report: Report, interaction: int | None) -> None:
        """Put a model's `/roll` in the log. Taking back no steps keeps the state, so undo passes over it."""
        stored.battle.names[by.id] = by.name
        self.store.battles.take_back(stored, 0, self._event(stored, by.id, ROLL, report), interaction)

    def set_aside(self, id: int) -> None:
        self.store.battles.set_aside(id)

    def remove_member(self, stored: StoredBattle, user: int) -> bool:
        """Take out a member who is erasing their data. Return whether a battle they were playing goes on."""
        playing, campaign = erasing.is_playing(stored.battle, user), self._campaign(stored)
        earlier = self._before_ending(stored, campaign, user)
        play = Play(stored.game, stored.battle, RandomDice(self.face))
        if not erasing.remove_from_battle(play, campaign, user):
            self.store.battles.delete(stored.id)
            return False
        stored.since = self.now() if playing else stored.since
        kind = PLAYER_ERASED if playing else history.BYSTANDER_ERASED
        event = self._event(
            stored, ERASED_PLAYER, kind, secret_statistics.conceal(stored.game, stored.battle, play.finish())
        )
        if earlier:
            self.store.battles.record_keeping_undo(stored, earlier, event)
        else:
            self.store.battles.record_final(stored, event, None)
        return playing

    def _before_ending(self, stored: StoredBattle, campaign: Campaign | None, user: int) -> Battle | None:
        """Return the state before a battle's end, without the member, if the others could play on from it.

        An erasure closes undo, but at a table anyone can end a battle, and must not make that final.
        """
        with suppress(Refusal):
            if stored.battle.result and (found := self.store.battles.undoable(stored)):
                last, earlier = found.events[0], found.earlier
                if last.user != BOT and (earlier.at_table or last.kind == End().tag):
                    earlier.names |= stored.battle.names
                    play = Play(stored.game, earlier, RandomDice(self.face))
                    kept = erasing.remove_from_battle(play, campaign, user)
                    # Dice thrown in taking the member out would be in no log.
                    return earlier if kept and not earlier.result and not play.dice.shown else None
        return None

    def _event(self, stored: StoredBattle, user: int, kind: str, report: Report) -> Event:
        return Event(stored.step + 1, user, self.now(), kind, report)

    def _record(
        self, stored: StoredBattle, before: "_Before", event: Event, interaction: int | None, sealed: bool
    ) -> None:
        if stored.battle.turn != before.turn or not stored.battle.started:
            stored.since = event.at
        self.store.battles.record(stored, event, interaction, sealed)

    def _undo(self, stored: StoredBattle, rights: Rights, interaction: int | None) -> Report:
        """Take back a person's last step, and any turn of the bot's after it, which it would only replay."""
        (events, _, earlier, since), what = undoing.allowed(self.store, stored, rights)
        secret_steps.keep(stored.battle, earlier, stored.depth - len(events))
        earlier.names |= stored.battle.names | rights.names()
        # Taking back your own step buys no time. Anyone else's word starts the turn afresh.
        stored.battle, stored.since = earlier, self.now() if rights.small_print else since
        report = Report([wording.notice("undo", steps=what)], rights.small_print)
        event = self._event(stored, rights.caller.id, Undo().tag, report)
        self.store.battles.take_back(stored, len(events), event, interaction)
        return report


class _Before(NamedTuple):
    """Where a battle stood before a command, to tell who must be called after it and what has begun."""

    turn: int
    waiting: set[int]
    started: bool
    round: int
    hidden: int

    @classmethod
    def of(cls, battle: Battle) -> "_Before":
        waiting = set() if battle.at_table else battle.waiting_on()
        return cls(battle.turn, waiting, battle.started, battle.round, len(battle.hidden))

    def result(self, stored: StoredBattle, report: Report, actor: int, slow: bool = False) -> CommandResult:
        battle = stored.battle
        ended = battle.result and not battle.at_table
        called = set(battle.players) if ended else self.of(battle).waiting - self.waiting
        began, new_round = battle.started and not self.started, battle.round > self.round
        return CommandResult(stored, report, called - {actor, BOT}, actor, began, new_round, slow)
