"""The one way that a battle changes: rights, then rules, then the store, and only then a reply."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from umpire.battle import muster, turns, victory
from umpire.battle.play import Play
from umpire.battle.state import BOT, Battle, Field, Mode, Player
from umpire.campaign.state import Amended, Campaign, Fought, Rescored
from umpire.dice.sources import Face, RandomDice, dice_for
from umpire.errors import Refusal
from umpire.games.game import Game
from umpire.games.registry import GAMES
from umpire.limits import UNDO_STEPS
from umpire.opponent import turn
from umpire.referee.calls import AnyCommand, Call
from umpire.referee.ending import Undo
from umpire.referee.joining import Join, cover_for_erased
from umpire.referee.rights import Member, Rights
from umpire.report import Passage, Report
from umpire.roster import forces
from umpire.store import Store
from umpire.store.battles import Event, Place, Sitting, Unreadable
from umpire.words import fold, tidy


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That control is out of date, so nothing has changed. Here is the battle as it stands."
        )


class Occupied(Refusal):
    def __init__(self) -> None:
        super().__init__("A battle is already running here. Finish it, use /battle end, or play in a thread.")


@dataclass
class Ruled:
    """A command that has been carried out and saved."""

    sitting: Sitting
    report: Report
    called: set[int]
    """The players who can now act and could not before, or who have yet to hear that it is over."""
    actor: int


class Desk:
    def __init__(self, store: Store, now: Callable[[], int], face: Face) -> None:
        self.store = store
        self.now = now
        self.face = face

    def sitting(self, channel: int) -> Sitting:
        """The channel's latest battle, running or over."""
        if sitting := self.store.battles.latest(channel):
            return sitting
        raise Refusal("There is no battle here. Start one with /battle new.")

    def new_battle(
        self, place: Place, game: Game, mode: Mode, host: Member, gm: Member | None, scenario: str | None
    ) -> Battle:
        """Not yet saved. It keeps the house rules that are in force here now."""
        settings = game.defaults(mode is Mode.CHAT, gm is not None) | self.store.house_rules.in_force(
            place, game.key
        )
        battle: Battle = Battle(game.key, mode, host.id, settings, gm=gm.id if gm else None)
        battle.names = {member.id: member.name for member in (host, gm) if member}
        if battle.at_table:
            battle.players[host.id] = Player()
        if scenario:
            _lay_out(game, battle, Field(scenario))
        return battle

    def open(self, place: Place, battle: Battle, interaction: int | None) -> Ruled:
        notes = self._clear_channel(place.channel)
        notes += [f"{model.name}: {remark}" for model in battle.models for remark in model.sheet.remarks]
        where = "at a table" if battle.at_table else "by chat"
        report = Report([Passage(f"A new battle of {GAMES[battle.game].title}, {where}", [])], notes)
        event = Event(1, battle.host, self.now(), "Open", report)
        return Ruled(self.store.battles.create(place, battle, event, interaction), report, set(), battle.host)

    def _clear_channel(self, channel: int) -> list[str]:
        """Refuse a channel with a running battle, and set aside one that cannot be read. Return notes."""
        notes = []
        while True:
            try:
                latest = self.store.battles.latest(channel)
            except Unreadable as damaged:
                self.store.battles.set_aside(damaged.battle)
                notes.append(f"battle {damaged.battle} is damaged, and has been set aside for the host")
                continue
            if latest and not latest.battle.result:
                raise Occupied
            return notes

    def to_reopen(self, channel: int, number: int | None, caller: Member) -> Sitting:
        """Return an earlier battle of the channel. With no number, it is the caller's last one here.

        One that was set aside unfinished is the channel's again at once. One that ended waits for its undo.
        """
        battles = self.store.battles
        sitting = battles.by_id(number or battles.last_played(channel, caller.id) or 0)
        if not sitting or sitting.channel != channel:
            raise Refusal(
                f"There is no battle {number} that can be reopened in this channel."
                if number
                else "You have had no battle in this channel. To reopen another, give its number."
            )
        self.rights(sitting, caller).taking_part()
        if sitting.battle.result and not battles.last_steps(sitting):
            raise Refusal(f"Battle {sitting.id} cannot be reopened, as its end can no longer be undone.")
        if not sitting.battle.result:
            self._bring_back(sitting)
        return sitting

    def _bring_back(self, sitting: Sitting) -> None:
        with self.store.db.atomic():
            self._clear_channel(sitting.channel)
            self.store.battles.bring_back(sitting)

    def _campaign(self, sitting: Sitting) -> Campaign | None:
        """Return the campaign that the battle counts for, unless it is gone or cannot be decoded."""
        if sitting.battle.campaign is not None:
            with suppress(Refusal):
                return self.store.campaigns.get(sitting.guild, sitting.battle.campaign)
        return None

    def rights(self, sitting: Sitting, caller: Member, backers: Sequence[Member] = ()) -> Rights:
        rights = Rights(sitting.battle, caller, backers, self.overdue(sitting))
        managers = {member.id for member in (caller, *backers) if member.manages}
        managers -= sitting.battle.players.keys()
        if managers and (campaign := self._campaign(sitting)):
            rights.rivals = {user for user in managers if campaign.has_stake(campaign.member(user))}
        return rights

    def check_current(
        self, sitting: Sitting, battle: int, step: int | None, user: int, command: AnyCommand | None = None
    ) -> None:
        """Refuses a control that was drawn for another battle, or for an earlier step of this one."""
        if battle != sitting.id or step is None:
            raise Stale
        if step != sitting.step:
            harmless = command.outlives if command and not sitting.battle.started else frozenset[str]()
            since = self.store.battles.events(sitting.id, after=step) if harmless else []
            if not since or any(event.kind not in harmless or event.user == user for event in since):
                raise Stale

    def overdue(self, sitting: Sitting) -> bool:
        return sitting.due is not None and self.now() >= sitting.due

    def missed(self, sitting: Sitting) -> list[Event]:
        """The latest of what has happened since those whose turn it is last did anything."""
        battle = sitting.battle
        if battle.at_table or not battle.started or not (waiting := battle.waiting_on()):
            return []
        return self.store.battles.since_last_by(sitting, waiting, most=100)

    def submit(self, sitting: Sitting, call: Call, interaction: int | None) -> Ruled:
        """If this raises, the sitting is spoilt and must be loaded again."""
        before, user = _Before.of(sitting.battle), call.caller.id
        rights = self.rights(sitting, call.caller, call.backers)
        if isinstance(call.command, Undo):
            # One transaction, so that a reopening which is refused, or must be asked for, changes nothing.
            with self.store.db.atomic():
                if sitting.battle.result:
                    self._bring_back(sitting)
                return before.ruled(sitting, self._undo(sitting, rights, interaction), user)
        play = rule(sitting.game, call, rights, self.face)
        event = Event(sitting.step + 1, user, self.now(), type(call.command).__name__, play.report)
        self._record(sitting, before, event, interaction, sealed=play.dice.shown or bool(rights.small_print))
        return before.ruled(sitting, play.report, user)

    def think(self, sitting: Sitting) -> Callable[[], Ruled | None]:
        """Plays the bot's turn on the sitting alone, so it may run on any thread.

        What it gives saves that turn, unless the battle has moved on meanwhile.
        """
        before = _Before.of(sitting.battle)
        report = turn.take(Play(sitting.game, sitting.battle, RandomDice(self.face)))

        def save() -> Ruled | None:
            if self.store.battles.step_of(sitting.id) != sitting.step:
                return None
            self._record(
                sitting, before, Event(sitting.step + 1, BOT, self.now(), "Turn", report), None, True
            )
            return before.ruled(sitting, report, BOT)

        return save

    def _record(
        self, sitting: Sitting, before: "_Before", event: Event, interaction: int | None, sealed: bool
    ) -> None:
        if sitting.battle.turn != before.turn or not sitting.battle.started:
            sitting.since = event.at
        self.store.battles.record(sitting, event, interaction, sealed)

    def _undo(self, sitting: Sitting, rights: Rights, interaction: int | None) -> Report:
        """The bot would only play again at once, so its turn goes together with the step before it."""
        rights.taking_part()
        if not (found := self.store.battles.last_steps(sitting)):
            raise Refusal(
                f"There is nothing to undo. Undo goes back {UNDO_STEPS} steps at most, "
                "and stops once a campaign result is confirmed."
            )
        events, sealed, earlier, since = found
        mine, me = events[-1], rights.caller.id
        what = (
            "Umpire’s turn, and " if len(events) > 1 else ""
        ) + f"#{mine.step} ({mine.report.passages[0].verdict})"
        if {m.fighter for m in earlier.models} - {m.fighter for m in sitting.battle.models} - {None}:
            raise Refusal("That fighter went back to its campaign, where much can change. Use /battle join.")
        if self._fighters_moved_on(sitting):
            raise Refusal(
                "Its fighters went back to their campaign, which has moved on since. Use /battle new."
            )
        # Taking back a concession or a result costs the others what they had gained.
        decisive = earlier.started and (sitting.battle.result or mine.kind == "Concede")
        if sealed or decisive or mine.user != me:
            reopens = f", which reopens battle {sitting.id}" if sitting.battle.result else ""
            rights.consent(f"undo {what}{reopens}", sitting.battle.sides_fighting())
        earlier.names |= sitting.battle.names | rights.names()
        # Taking back your own step buys no time. Anyone else's word starts the turn afresh.
        sitting.battle, sitting.since = earlier, self.now() if rights.small_print else since
        report = Report([Passage(f"Undone: {what}", [])], rights.small_print)
        undone = Event(sitting.step + 1, rights.caller.id, self.now(), "Undo", report)
        self.store.battles.take_back(sitting, len(events), undone, interaction)
        return report

    def _fighters_moved_on(self, sitting: Sitting) -> bool:
        """Tell whether a battle that ended before it began has fighters who may have changed, or died."""
        battle = sitting.battle
        if battle.started or not battle.result or all(model.fighter is None for model in battle.models):
            return False
        campaign = self._campaign(sitting)
        entries = campaign.history if campaign else []
        return any(it.at >= sitting.at and isinstance(it, Fought | Rescored | Amended) for it in entries)


class _Before(NamedTuple):
    turn: int
    waiting: set[int]

    @classmethod
    def of(cls, battle: Battle) -> "_Before":
        return cls(battle.turn, set() if battle.at_table else battle.waiting_on())

    def ruled(self, sitting: Sitting, report: Report, actor: int) -> Ruled:
        battle = sitting.battle
        ended = battle.result and not battle.at_table
        called = set(battle.players) if ended else self.of(battle).waiting - self.waiting
        return Ruled(sitting, report, called - {actor, BOT}, actor)


def rule(game: Game, call: Call, rights: Rights, face: Face) -> Play:
    """Carries out a command on a battle, with no store in sight."""
    battle = rights.battle
    if isinstance(call.command, Join) and call.caller.id == battle.gm and _wiped_out(battle):
        # A game master's next wave takes up the fight again, with a whole turn's time.
        battle.result, battle.turn = None, battle.turn + 1
    if battle.result:
        raise Refusal("This battle is over. Start another with /battle new, or take the end back with /undo.")
    if call.dice is not None and not battle.at_table:
        raise Refusal("In a chat game Umpire rolls every die. Leave dice out.")
    play = Play(game, battle, dice_for(call.dice, face))
    call.command.apply(play, rights)
    cover_for_erased(play)
    turns.settle(play)
    victory.check_someone_plays(play)
    battle.names |= rights.names()
    report = play.finish()
    report.small_print += dict.fromkeys(rights.small_print)
    report.narration = tidy(call.note)
    return play


def _wiped_out(battle: Battle) -> bool:
    """It ended in mid-round for want of an enemy, and not on time or by agreement."""
    return bool(battle.result and (battle.order or battle.at_table)) and len(battle.sides_fighting()) == 1


def _lay_out(game: Game, battle: Battle, field: Field) -> None:
    scenario = field.scenario
    if fold(scenario.game) not in (game.key, fold(game.title)):
        raise Refusal(
            f"{scenario.name} is a scenario for {scenario.game}. Choose that game, or another scenario."
        )
    if len(scenario.sides) > game.most_sides:
        raise Refusal(
            f"{scenario.name} has {len(scenario.sides)} sides, and {game.title} takes {game.most_sides}."
        )
    battle.field, battle.sides = field, [camp.name for camp in scenario.sides]
    play = Play(game, battle, RandomDice())
    for fixture in scenario.fixtures:
        try:
            character, _ = forces.read_line(game, fixture.line)
            if character.copies > 1 or not game.sheet(character.details).fixture:
                raise Refusal(f"{character.name} is not one thing that stands still, such as a door.")
        except Refusal as slip:
            raise Refusal(f"Line {fixture.line_number}: {slip}") from None
        muster.enlist(play, fixture.side, BOT, [character], fixture.square)
