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
_FEW_BLOWS, _COMMON_TOTAL = 3, 0.25
"""With so few blows, or a total more likely than this, to split the ties would overstate the luck."""


class RolledBlow(NamedTuple):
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
    """The share of battles in which the dice are less kind. It is a half for average luck."""


class Luck(NamedTuple):
    blows: int
    wounds: Tally | None
    """None if the log is from before the chances of each wound were kept."""
    felled: Tally


def by_side(facts: Sequence[Fact], cast: Mapping[int, Piece], winner: int | None) -> dict[int, Luck]:
    """Return the luck of each side that struck a blow. Blows at doors and at friends are left out."""
    blows: dict[int, list[tuple[RolledBlow, RolledBlow]]] = defaultdict(list)
    last: list[tuple[int, RolledBlow, RolledBlow]] = []
    for fact in facts:
        if fact.chances:
            last = list(_blows_in(fact, cast))
            for side, wounds, felled in last:
                blows[side].append((wounds, felled))
    ended = {side for side, _, felled in last if felled.did and side == winner}
    return {
        side: Luck(
            len(its),
            tally([wounds for wounds, _ in its], side in ended)
            if all(wounds.chances for wounds, _ in its)
            else None,
            tally([felled for _, felled in its], side in ended),
        )
        for side, its in sorted(blows.items())
    }


def _blows_in(fact: Fact, cast: Mapping[int, Piece]) -> Iterator[tuple[int, RolledBlow, RolledBlow]]:
    """Yield the side, the wounds and the felling of an attack, and of any blow that could come back."""
    if not (odds := fact.chances):
        return
    actor, target = (None if id is None else cast.get(id) for id in (fact.actor, fact.target))
    if not (actor and target) or actor.side == target.side or target.fixture:
        return
    fell = dict(felled_in(fact))
    for striker, victim, wounds, fells, possible in (
        (actor, target, RolledBlow(fact.wounds[0], odds.wounds), odds.fells, odds.hurts),
        (target, actor, RolledBlow(fact.wounds[1], odds.wounds_back), odds.risks, odds.suffers),
    ):
        if possible > 0 or len(wounds.chances) > 1:
            yield striker.side, wounds, RolledBlow(int(victim.id in fell), (1 - fells, fells))


def tally(rolls: Sequence[RolledBlow], ended_it: bool = False) -> Tally:
    """Add up a side's blows. Battles with the same total count as half luckier and half less lucky.

    A side whose last blow `ended_it` stopped on a success, which flatters it. For that side they all count
    as at least as lucky. Without this, luck of one in nine came once in eight, and bad luck once in eleven.
    With few blows or a common total they all count as a match, so one kill at 20% is one battle in five.
    """
    did, expected, same = sum(it.did for it in rolls), sum(it.mean for it in rolls), 0 if ended_it else 0.5
    if totals := _chances_of_totals(rolls, did):
        if len(rolls) <= _FEW_BLOWS or totals[did] > _COMMON_TOTAL:
            same = did < expected
        rank = sum(totals[:did]) + totals[did] * same
    else:
        rank = NormalDist(expected, sum(it.variance for it in rolls) ** 0.5 or 1).cdf(did - 0.5 + same)
    # With few blows, most battles may be a little over the mean, or a little under it.
    agrees = round(did - expected, 1) * (rank - 0.5) > 0
    return Tally(did, expected, rank if agrees else 0.5)


def _chances_of_totals(rolls: Sequence[RolledBlow], most: int) -> list[float] | None:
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
