"""The after-action report as plain text."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from umpire.engine import fellings, victory
from umpire.engine.after_action import luck, timeline, turning_point
from umpire.engine.game import Game
from umpire.engine.report import Event, mention
from umpire.engine.state import Battle, Model
from umpire.text.words import count, listing, percent

_USUAL = 0.4
"""Luck that this share of battles would match is called average."""
_RAREST = 1000
_NUMBERS = ("three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NO_FACTS = (
    "{part} log is from an earlier release, or damaged, and has only words. "
    "Missing{there}: the turning point, who felled whom, how the dice ran{replay}."
)


class SideReport(NamedTuple):
    side: int
    standing: str
    """Who played it, and what is left of it."""
    best: str
    fallen: list[str]
    dice: list[str]
    """The first line can stand alone."""


class AfterAction(NamedTuple):
    result: str
    length: str
    turning_point: str
    sides: list[SideReport]
    notes: list[str]
    """What is missing, and why."""
    has_replay: bool


def of(game: Game, battle: Battle, events: Sequence[Event]) -> AfterAction:
    """Report on a battle from its whole log. It tells of secret statistics, so the battle must be over."""
    assert battle.result, "a running battle has secrets"
    writer = _Writer(game, battle, events)
    sides = sorted({it.side for it in writer.troops}, key=lambda side: (side != writer.winner, side))
    return AfterAction(
        victory.headline(battle, battle.result),
        f"It lasted {count(battle.round, game.round_word.lower())}." if battle.round else "",
        writer.turning_point(),
        [writer.side(side) for side in sides],
        writer.notes(),
        bool(battle.field) and any(step.pieces for step in writer.timeline.steps[1:]),
    )


def how_rare(rank: float) -> str:
    """Word a `Tally.rank`: `one battle in nine is as lucky`."""
    if (share := min(rank, 1 - rank)) >= _USUAL:
        return "that is average luck"
    how = "as lucky" if rank > 0.5 else "as unlucky"
    if share * _RAREST < 1:
        return f"fewer than one battle in {_RAREST:,} is {how}"
    odds = max(3, round(1 / share))
    return (
        f"one battle in {_NUMBERS[odds - 3] if odds <= 10 else round(odds, 0 if odds < 100 else -1)} is {how}"
    )


def _against_odds(side: str, verb: str, noun: str, tally: luck.Tally) -> str:
    gap = round(tally.did - tally.expected, 1)
    amount = f"{abs(gap):.1f} {'more' if gap > 0 else 'fewer'} {noun} than" if gap else f"as many {noun} as"
    return f"{side} {verb} {amount} expected; {how_rare(tally.rank)}."


class _Writer:
    def __init__(self, game: Game, battle: Battle, events: Sequence[Event]) -> None:
        self.game, self.battle = game, battle
        self.winner = battle.result.winner if battle.result else None
        self.timeline = timeline.of(game, battle, events)
        self.cast, facts = self.timeline.cast, self.timeline.facts
        self.troops = [model for model in battle.models if not model.sheet.fixture]
        self.luck = luck.by_side(facts, self.cast, self.winner)
        self.felled_by = fellings.felled_by(battle, events)
        self.names = Counter(it.name for it in self.cast.values())
        self.wounds: Counter[int | None] = Counter()
        for fact in facts:
            if fact.target in self.cast and not self.cast[fact.target].fixture:
                self.wounds[fact.actor] += fact.wounds[0]
                self.wounds[fact.target] += fact.wounds[1]

    def _name(self, id: int) -> str:
        piece = self.cast[id]
        return piece.name if self.names[piece.name] < 2 else f"{piece.name} ({self.battle.sides[piece.side]})"

    def turning_point(self) -> str:
        troops = [self.cast[it.id] for it in self.troops]
        goals = set(self.battle.progress.named.values())
        found = self.timeline.complete and turning_point.find(self.timeline, troops, self.winner, goals)
        if not found:
            return ""
        fact, (victim, _, left) = found.fact, found.change
        by, odds = fact.target if victim == fact.actor else fact.actor, fact.chances
        if by is None or by == victim or by not in self.cast:
            what = f"{self._name(victim)} {'was hurt' if left > 0 else 'fell'}"
        else:
            what = f"{self._name(by)} {'hurt' if left > 0 else 'felled'} {self._name(victim)}"
            if odds and left <= 0:
                what += f" (chance: {percent(odds.fells if victim == fact.target else odds.risks)})"
        when = f"{self.game.round_word} {found.round}" if found.round else f"Step {found.step}"
        if self.winner is None:
            return f"{when}: {what}, the heaviest blow of the battle."
        winner = self.battle.sides[self.winner]
        if not found.kept_lead:
            return f"{when}: {what}, the heaviest blow struck for {winner}."
        but = "came from behind, and " * found.comeback
        return f"{when}: {what}. {winner} {but}had more of its force left from then on."

    def side(self, side: int) -> SideReport:
        force = [model for model in self.troops if model.side == side]
        players = listing(map(mention, dict.fromkeys(model.player for model in force)), most=5)
        standing = f"{players} · {sum(not it.state.out for it in force)} of {len(force)} left"
        fallen = [self._fate(model) for model in force if model.state.out]
        conceded = " · conceded" * any(model.conceded for model in force)
        return SideReport(side, standing + conceded, self._best(force), fallen, self._dice(side))

    def _fate(self, model: Model) -> str:
        by = self.felled_by[model.id]
        if by is not None:
            return f"{model.name}, by {self._name(by)}"
        words = self.game.describe(model.profile, model.state)
        return f"{model.name} ({words})"

    def _best(self, force: list[Model]) -> str:
        best = max(force, key=lambda it: (it.felled, self.wounds[it.id], it.present))
        deeds = [f"felled {best.felled}"] * bool(best.felled)
        if (wounds := self.wounds[best.id]) and self.timeline.complete and self.timeline.exact:
            deeds.append(f"did {count(wounds, 'wound')}")
        return f"{best.name}, who {listing(deeds)}" if deeds else ""

    def _dice(self, side: int) -> list[str]:
        if not (found := self.luck.get(side)):
            return []
        name, blows, felled = self.battle.sides[side], count(found.blows, "blow"), found.felled
        kills = f"{felled.did} felled ({felled.expected:.1f} expected)"
        if not (wounds := found.wounds):
            return [_against_odds(name, "felled", "models", felled), f"{blows}: {kills}."]
        done = f"{count(wounds.did, 'wound')} ({wounds.expected:.1f} expected)"
        return [_against_odds(name, "did", "wounds", wounds), f"{blows}: {done}, {kills}."]

    def notes(self) -> list[str]:
        line, notes = self.timeline, []
        if not line.complete:
            some = any(fact.actor is not None for fact in line.facts)
            part = f"Up to step {line.steps[1].number - 1}, this" if some else "This"
            replay = ", the replay" * bool(self.battle.field)
            notes.append(_NO_FACTS.format(part=part, there=" from that part" * some, replay=replay))
        elif not self.luck:
            notes.append("No attack was rolled here, so there is nothing to say of the dice.")
        if any(it.wounds is None for it in self.luck.values()):
            notes.append("This log is too old to count wounds, so the dice are judged by the models felled.")
        if self.battle.field and not line.exact:
            notes.append("This log is too old to show when models were placed or the ground was changed.")
        return notes
