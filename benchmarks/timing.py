"""Times us and a peer in alternating batches, so that a busy machine slows both, and lays out the ratios."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from math import nan
from statistics import median
from time import perf_counter

Sample = Callable[[], Awaitable[float]]
"""Does the job once, and says how many seconds the part that matters took."""


@dataclass(frozen=True)
class Row:
    """`at_most` and `at_least` bound ours ÷ peer: twice as fast is `at_most=0.5`.

    `within` bounds ours − peer, and `limit` bounds ours alone.
    """

    what: str
    ours: float
    peer: float
    at_most: float | None = None
    at_least: float | None = None
    unit: str = "s"
    within: float | None = None
    limit: float | None = None

    @property
    def ratio(self) -> float:
        return self.ours / self.peer if self.peer else nan

    @property
    def met(self) -> bool:
        too_high = self.at_most is not None and self.ratio > self.at_most
        too_low = self.at_least is not None and self.ratio < self.at_least
        too_far = self.within is not None and self.ours - self.peer > self.within
        too_many = self.limit is not None and self.ours > self.limit
        return not (too_high or too_low or too_far or too_many)


def timed(job: Callable[[], object], before: Callable[[], object] = lambda: None) -> Sample:
    """Times a plain function. `before` is off the clock: the place to empty caches."""

    async def sample() -> float:
        before()
        start = perf_counter()
        job()
        return perf_counter() - start

    return sample


async def alternate(ours: Sample, peer: Sample, batches: int = 10, size: int = 50) -> tuple[float, float]:
    """The median of each, ours first. They take turns to lead."""
    sides: list[tuple[Sample, list[float]]] = [(ours, []), (peer, [])]
    for batch in range(batches):
        for sample, seconds in reversed(sides) if batch % 2 else sides:
            seconds.extend([await sample() for _ in range(size)])
    return median(sides[0][1]), median(sides[1][1])


def table(rows: list[Row]) -> str:
    lines = [("", "ours", "peer", "ratio", "target", ""), *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join([what.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]).rstrip()
        for what, *figures in lines
    )


def _cells(row: Row) -> tuple[str, ...]:
    bounds = {"≥": row.at_least, "≤": row.at_most}
    target = ", ".join(f"{sign} {bound:g}" for sign, bound in bounds.items() if bound is not None)
    if row.within is not None:
        target = f"≤ peer + {_figure(row.within, row.unit)}"
    if row.limit is not None:
        target = f"ours ≤ {row.limit:g}"
    verdict = ("met" if row.met else "MISSED") if target else ""
    figures = _figure(row.ours, row.unit), _figure(row.peer, row.unit)
    return row.what, *figures, f"{row.ratio:.3g}" if row.peer else "", target, verdict


def _figure(value: float, unit: str) -> str:
    if unit == "s" and value < 1:
        value, unit = (value * 1e6, "µs") if value < 1e-3 else (value * 1e3, "ms")
    return f"{value:,.{2 if value < 10 else 1}f} {unit}"
