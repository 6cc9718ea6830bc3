"""How the dice ran for each side: what its blows did, beside the exact chances that they had."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import NormalDist
from typing import NamedTuple

from umpire.engine.fellings import felled_in
from umpire.engine.report import Fact, Piece

_MOST_EXACT = 40_000
"""The most products for an exact answer, about 5 ms. Past that, the total is as good as normal."""
_NEGLIGIBLE = 1e-9


class Roll(NamedTuple):
    """One blow: what it did, and its chance of doing 0, 1, 2 and so on."""

    did: int
    chances: Sequence[float]

    @property
    def mean(self) -> float:
        return sum(amount * chance for amount, chance in enumerate(self.chances))

    @property
    def variance(self) -> float:
        mean = self.mean
        return sum((amount - mean) ** 2 * chance for amount, chance in enumerate(self.chances))


class Tally(NamedTuple):
    did: int
    expected: float
    rank: float
    """The share of battles in which the dice are less kind, counting half of those that are the same."""


class Luck(NamedTuple):
    blows: int
    wounds: Tally | None
    """None if the log is from before the chances of each wound were kept."""
    felled: Tally


def by_side(facts: Sequence[Fact], cast: Mapping[int, Piece]) -> dict[int, Luck]:
    """Return the luck of each side that struck a blow. Blows at doors and at friends are left out."""
    blows: dict[int, list[tuple[Roll, Roll]]] = defaultdict(list)
    for fact in facts:
        for side, wounds, felled in _blows_in(fact, cast):
            blows[side].append((wounds, felled))
    return {
        side: Luck(
            len(its),
            tally([wounds for wounds, _ in its]) if all(wounds.chances for wounds, _ in its) else None,
            tally([felled for _, felled in its]),
        )
        for side, its in sorted(blows.items())
    }


def _blows_in(fact: Fact, cast: Mapping[int, Piece]) -> Iterator[tuple[int, Roll, Roll]]:
    """Yield the side, the wounds and the felling of an attack, and of any blow that could come back."""
    if not (odds := fact.chances):
        return
    actor, target = (None if id is None else cast.get(id) for id in (fact.actor, fact.target))
    if not (actor and target) or actor.side == target.side or target.fixture:
        return
    fell = dict(felled_in(fact))
    for striker, victim, wounds, fells, possible in (
        (actor, target, Roll(fact.wounds[0], odds.wounds), odds.fells, odds.hurts),
        (target, actor, Roll(fact.wounds[1], odds.wounds_back), odds.risks, odds.suffers),
    ):
        if possible > 0 or len(wounds.chances) > 1:
            yield striker.side, wounds, Roll(int(victim.id in fell), (1 - fells, fells))


def tally(rolls: Sequence[Roll]) -> Tally:
    did, expected = sum(it.did for it in rolls), sum(it.mean for it in rolls)
    if totals := _chances_of_totals(rolls, did):
        return Tally(did, expected, sum(totals[:did]) + totals[did] / 2)
    spread = sum(it.variance for it in rolls) ** 0.5
    return Tally(did, expected, NormalDist(expected, spread or 1).cdf(did))


def _chances_of_totals(rolls: Sequence[Roll], most: int) -> list[float] | None:
    """Return the chance of each total up to `most`, or None if that is too much work."""
    ways = [[(amount, p) for amount, p in enumerate(it.chances) if p > _NEGLIGIBLE] for it in rolls]
    if (most + 1) * sum(map(len, ways)) > _MOST_EXACT:
        return None
    totals = [1.0] + [0.0] * most
    for outcomes in ways:
        before, totals = totals, [0.0] * (most + 1)
        for amount, chance in outcomes:
            for total in range(amount, most + 1):
                totals[total] += before[total - amount] * chance
    return totals
