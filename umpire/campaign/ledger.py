"""A campaign's totals, worked out from its history, so that a correction reaches all that follows it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from umpire.campaign import state
from umpire.campaign.state import Campaign, Change, Mark
from umpire.engine.game import Game
from umpire.engine.marks import applied
from umpire.games.registry import GAMES
from umpire.limits import FIGHTER_MARKS
from umpire.roster import costs
from umpire.roster.forces import Character

WIN, DRAW = 3, 1


def marked(game: Game, details: str, marks: Iterable[Mark], way: int = 1) -> tuple[str, frozenset[str]]:
    """Return the profile with the marks applied, and the statistics that would not move.

    A `way` of −1 takes the marks off. A statistic stops at the edge of the game's range.
    """
    return applied(game, details, ((mark.statistic, mark.by * way) for mark in marks), for_players=True)


@dataclass(slots=True)
class FighterStatus:
    """A fighter as it is now."""

    id: int
    name: str
    owner: int
    details: str
    """Its profile before its marks are applied."""
    marks: list[Mark] = field(default_factory=list)
    experience: int = 0
    advances: int = 0
    games: int = 0
    misses: int = 0
    died: int | None = None
    """The index of the history entry in which it died."""
    retired: bool = False

    @property
    def serving(self) -> bool:
        return self.died is None and not self.retired

    @property
    def fit(self) -> bool:
        return self.serving and not self.misses

    def take(self, change: Change, entry: int) -> None:
        self.experience = max(0, self.experience + change.experience)
        self.advances += change.advances
        if change.gains:
            self.marks += change.gains[: FIGHTER_MARKS - len(self.marks)]
        if change.loses and (lost := next((mark for mark in self.marks if mark.name == change.loses), None)):
            self.marks.remove(lost)
        self.details = change.details or self.details
        self.retired = self.retired if change.retired is None else change.retired
        if change.dead is not None:
            self.died = entry if change.dead else None

    def as_fielded(self, game: Game) -> Character:
        """Return the fighter with its marks applied. A mark that changes nothing is not named."""
        details, stuck = marked(game, self.details, self.marks)
        counted = tuple(str(mark) for mark in self.marks if mark.statistic not in stuck)
        return Character(self.name, details, fighter=self.id, marks=counted)

    def is_changed_by(self, game: Game, mark: Mark, after: Iterable[Mark] = ()) -> bool:
        if len(marks := [*self.marks, *after]) >= FIGHTER_MARKS:
            return False
        return marked(game, self.details, [*marks, mark])[0] != marked(game, self.details, marks)[0]


@dataclass
class PlayerRecord:
    member: int
    won: int = 0
    drawn: int = 0
    lost: int = 0
    awarded: int = 0

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn + self.awarded

    @property
    def rank(self) -> tuple[int, ...]:
        """What the standings are sorted by, least first. Players with the same share a place."""
        return -self.points, -self.won, self.lost


def on_both_sides(game: state.GameEntry) -> set[int]:
    """Return the members who were on more than one side, and so score nothing."""
    members = [member for side in game.sides for member in side]
    if len(members) == len(set(members)):
        return set()
    return {member for member, sides in Counter(members).items() if sides > 1}


class Ledger:
    """The present state of a campaign's fighters and players."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.game = GAMES[campaign.game]
        self.fighters = [
            FighterStatus(id, f.name, f.owner, f.details) for id, f in enumerate(campaign.fighters)
        ]
        self.corrections = {e.entry: e for e in campaign.history if isinstance(e, state.ResultCorrection)}
        self._standings = [PlayerRecord(member) for member in range(len(campaign.members))]
        self._played = [0] * len(campaign.members)
        self._back_after: dict[int, int] = {}
        """For each fighter that was laid up, how many games its player will have played on its return."""
        self.balances = Counter[int]()
        """What each member has been paid as an underdog, less what adjustments have cost them."""
        self.bought_back: set[int] = set()
        """The fighters whose return was paid for."""
        for number, entry in enumerate(campaign.history):
            if isinstance(entry, state.GameEntry):
                self._count_game(number, entry)
            elif isinstance(entry, state.FighterAdjustment):
                self._change(entry.change, number)
            elif isinstance(entry, state.PointsAdjustment):
                self._standings[entry.member].awarded += entry.points
        for id, games in self._back_after.items():
            self.fighters[id].misses = max(0, games - self._played[self.fighters[id].owner])

    def _change(self, change: Change, number: int) -> None:
        fighter = self.fighters[change.fighter]
        fighter.take(change, number)
        if change.paid:
            self.balances[fighter.owner] -= change.paid
            if False in (change.dead, change.retired):
                self.bought_back.add(fighter.id)
        if change.misses is not None:
            self._back_after[fighter.id] = self._played[fighter.owner] + change.misses

    def _count_game(self, number: int, game: state.GameEntry) -> None:
        correction = self.corrections.get(number)
        if correction and correction.void:
            return
        winner = correction.winner if correction else game.winner
        unscored = on_both_sides(game)
        for side, members in enumerate(game.sides):
            for member in members:
                if member not in unscored and not game.unpaired:
                    standing = self._standings[member]
                    standing.won += side == winner
                    standing.drawn += winner is None
                    standing.lost += winner not in (side, None)
        if not game.awarded:
            for member in {member for members in game.sides for member in members}:
                self._played[member] += 1
        if game.underdog is not None:
            self.balances[game.underdog] += game.underdog_pay
        for change in game.changes:
            fighter = self.fighters[change.fighter]
            fighter.games += 1
            # Results can be confirmed out of order, and a game that it played is not one that it sat out.
            if self._back_after.get(fighter.id, -1) >= self._played[fighter.owner]:
                self._back_after[fighter.id] += 1
            self._change(change, number)

    def standings(self) -> list[PlayerRecord]:
        members = self.campaign.members
        counted = [s for s in self._standings if members[s.member].playing or s.won or s.drawn or s.lost]
        return sorted(counted, key=lambda standing: standing.rank)

    @cached_property
    def kept(self) -> list[FighterStatus]:
        """The fighters that can be named: all but those of erased players."""
        return [fighter for fighter in self.fighters if self.campaign.members[fighter.owner].user]

    def force(self, member: int) -> list[FighterStatus]:
        if not self.campaign.members[member].user:
            return []
        return [fighter for fighter in self.kept if fighter.owner == member and fighter.serving]

    def force_cost(self, member: int) -> str:
        """Say what a member's fighters would cost as they are now, or nothing if there are none."""
        force = [fighter.as_fielded(self.game) for fighter in self.force(member)]
        return costs.in_words(self.game, force) if force else ""
