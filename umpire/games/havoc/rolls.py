"""Pools of d6 with exploding 6s.

However long a die goes on exploding, it ends on a face from 1 to 5. So a pool is that many
five-sided dice and some number of 6s, and its chances are exact with no limit on the explosions.
"""

from collections.abc import Mapping
from functools import cache
from math import comb

from umpire.dice.requests import FaceSource, Request

LUCKY = 13
_SPARE_EXPLOSIONS = 20
_BEST = 12


def _exploded(source: FaceSource, dice: int) -> list[int]:
    """Roll a pool, adding a die for each 6. A run of 6s is cut short long after it has ceased to matter."""
    faces: list[int] = []
    most = 2 * dice + _SPARE_EXPLOSIONS
    while dice:
        thrown = source.take(dice, 6)
        faces += thrown
        dice = min(thrown.count(6), most - len(faces))
    return faces


def best_two(faces: list[int]) -> int:
    return sum(sorted(faces)[-2:])


def _sixes(dice: int, sixes: int) -> float:
    """Return the chance that a pool shows exactly so many 6s, added dice included."""
    return comb(dice + sixes - 1, sixes) * (5 / 6) ** dice / 6.0**sixes


@cache
def _scores(dice: int) -> list[float]:
    """Return the chance of each score, from 0 to 12."""
    if not dice:
        return [1.0] + [0.0] * _BEST
    odds, others = [0.0] * (_BEST + 1), dice - 1
    no_six, one_six = _sixes(dice, 0), _sixes(dice, 1)
    for top in range(1, 6):
        ways = top**dice - (top - 1) ** dice
        odds[6 + top] += one_six * ways / 5**dice
        seconds = {n: dice * (n**others - (n - 1) ** others) for n in range(1, top)}
        seconds[top if others else 0] = ways - sum(seconds.values())
        for second, second_ways in seconds.items():
            odds[top + second] += no_six * second_ways / 5**dice
    odds[_BEST] = 1 - no_six - one_six
    return odds


class Score(Request[int], frozen=True):
    """A roll that scores its best two dice, added."""

    dice: int

    def throw(self, source: FaceSource) -> int:
        return best_two(_exploded(source, self.dice))

    def chances(self) -> Mapping[int, float]:
        return dict(enumerate(_scores(self.dice)))


class Holds(Request[bool], frozen=True):
    """A defender's roll, which holds if its best two dice reach the score against it."""

    dice: int
    against: int

    def throw(self, source: FaceSource) -> bool:
        return best_two(_exploded(source, self.dice)) >= self.against

    def chances(self) -> Mapping[bool, float]:
        odds = _scores(self.dice)
        return {True: sum(odds[self.against :]), False: sum(odds[: self.against])}


class Lucky13(Request[bool], frozen=True):
    """A roll that succeeds if all its dice together make 13 or more."""

    dice: int

    def throw(self, source: FaceSource) -> bool:
        return sum(_exploded(source, self.dice)) >= LUCKY

    def chances(self) -> Mapping[bool, float]:
        if self.dice >= LUCKY:
            return {True: 1.0}
        ways = [1] + [0] * (LUCKY - 1)
        for _ in range(self.dice):
            ways = [sum(ways[max(0, total - 5) : total]) for total in range(LUCKY)]
        short = sum(_sixes(self.dice, n) * sum(ways[: LUCKY - 6 * n]) for n in range(2)) / 5.0**self.dice
        return {True: 1 - short, False: short}
