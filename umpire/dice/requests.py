"""What a rule can ask of the dice.

A request knows both how to be thrown and how likely each answer is. Rules ask for the least that
they need (a difference, a count, an order), so that walking every answer stays quick.
"""

from collections.abc import Mapping, Sequence
from math import comb
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

T = TypeVar("T")


class FaceSource(Protocol):
    """Where a request gets real faces from."""

    def take(self, count: int, sides: int, detail: str = "") -> list[int]:
        """Roll some dice. `detail` is added to what they are for, if a request rolls more than once."""

    def draw(self, deck: Mapping[str, int]) -> str: ...


class Request(Struct, Generic[T], frozen=True):
    def throw(self, source: FaceSource) -> T:
        raise NotImplementedError

    def chances(self) -> Mapping[T, float]:
        raise NotImplementedError


class Die(Request[int], frozen=True):
    sides: int

    def throw(self, source: FaceSource) -> int:
        return source.take(1, self.sides)[0]

    def chances(self) -> Mapping[int, float]:
        return dict.fromkeys(range(1, self.sides + 1), 1 / self.sides)


class Opposed(Request[int], frozen=True):
    """One die minus another."""

    sides: int

    def throw(self, source: FaceSource) -> int:
        first, second = source.take(2, self.sides)
        return first - second

    def chances(self) -> Mapping[int, float]:
        return {gap: (self.sides - abs(gap)) / self.sides**2 for gap in range(1 - self.sides, self.sides)}


class Count(Request[int], frozen=True):
    """How many of a pool show from `low` to `high`."""

    dice: int
    sides: int
    low: int
    high: int

    def throw(self, source: FaceSource) -> int:
        return sum(self.low <= face <= self.high for face in source.take(self.dice, self.sides))

    def chances(self) -> Mapping[int, float]:
        good = len(range(max(self.low, 1), min(self.high, self.sides) + 1))
        bad, every = self.sides - good, self.sides**self.dice
        return {
            n: comb(self.dice, n) * good**n * bad ** (self.dice - n) / every for n in range(self.dice + 1)
        }


class RollOff(Request[tuple[int, ...]], frozen=True):
    """An order, highest first. Each rolls a die and adds its bonus, and those who tie roll again."""

    sides: int
    bonuses: tuple[int, ...]

    def throw(self, source: FaceSource) -> tuple[int, ...]:
        return tuple(self._rank(source, range(len(self.bonuses))))

    def _rank(self, source: FaceSource, rollers: Sequence[int], ties: int = 0) -> list[int]:
        # Fair dice never tie a hundred times running, but it must end whatever the source.
        if len(rollers) < 2 or ties == 100:
            return list(rollers)
        faces = source.take(len(rollers), self.sides, ", rolled again after a tie" if ties else "")
        scores = {who: face + self.bonuses[who] for who, face in zip(rollers, faces, strict=True)}
        best_first = sorted(set(scores.values()), reverse=True)
        levels = [[who for who in rollers if scores[who] == score] for score in best_first]
        return [who for level in levels for who in self._rank(source, level, ties + 1)]

    def chances(self) -> Mapping[tuple[int, ...], float]:
        # Odds are only ever asked of two: a duel.
        first, second = self.bonuses
        gaps = Opposed(self.sides).chances().items()
        wins = sum(chance for gap, chance in gaps if gap + first > second)
        losses = sum(chance for gap, chance in gaps if gap + first < second)
        return {(0, 1): wins / (wins + losses), (1, 0): losses / (wins + losses)}


class Card(Request[str], frozen=True):
    """One card from a deck, given as how many are left of each kind."""

    deck: tuple[tuple[str, int], ...]

    def throw(self, source: FaceSource) -> str:
        return source.draw(dict(self.deck))

    def chances(self) -> Mapping[str, float]:
        size = sum(left for _, left in self.deck)
        return {kind: left / size for kind, left in self.deck}


def roll_in_order(source: FaceSource, sides: int, *handfuls: tuple[int, str]) -> list[int]:
    """Roll so many dice for each purpose. A table that stops part way is asked for just what is left."""
    faces = []
    for done, (dice, purpose) in enumerate(handfuls, 1):
        rest = "".join(f", then {more} for {later}" for more, later in handfuls[done:])
        faces += source.take(dice, sides, purpose + rest)
    return faces
