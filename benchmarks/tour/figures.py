"""The figures of `replies`: each case against the floor, as a grid and as a short summary."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from benchmarks.rig import Scope
from benchmarks.timing import Row

REPLY, SUGGESTION, GROWTH = 5, 2, 5
ATTACK = {"table": 3, "chat": 4.5}
JUDGED_AT = 40
_WORST_SHOWN = 10


class Figure(NamedTuple):
    tour: str
    case: str
    game: str
    models: int | None
    seconds: float
    """For an order of several actions, the time for each."""
    floor: float
    picture: bool

    @property
    def name(self) -> str:
        return f"{self.tour}: {self.case}"

    @property
    def ratio(self) -> float:
        return self.seconds / self.floor

    @property
    def is_suggestion(self) -> bool:
        return self.case.startswith("suggest /")

    @property
    def is_slow(self) -> bool:
        most = SUGGESTION if self.is_suggestion else REPLY
        return not self.picture and (self.models or 0) <= JUDGED_AT and self.ratio > most

    def row(self, what: str = "", at_most: float | None = None) -> Row:
        where = ", ".join(filter(None, [self.name, self.game, self.models and f"{self.models} models"]))
        return Row(what or f"  {where}", self.seconds, self.floor, at_most)


def grid(figures: list[Figure], scope: Scope) -> str:
    cells = {(it.name, it.game, it.models): it for it in figures}
    names = dict.fromkeys(it.name for it in figures)
    width, room = max(map(len, names), default=0), max(10, 6 * len(scope.sizes) + 2)

    def cell(it: Figure | None) -> str:
        return f"{it.ratio:5.1f}{'p' if it.picture else '*' if it.is_slow else ' '}" if it else " " * 6

    def block(name: str, game: str) -> str:
        sizes = [None] if (name, game, None) in cells else scope.sizes
        return "".join(cell(cells.get((name, game, models))) for models in sizes).ljust(room)

    lines = [
        f"Times the floor, at {' / '.join(map(str, scope.sizes))} models. p has a picture. "
        f"* is over {REPLY}, or an autocomplete over {SUGGESTION}, at up to {JUDGED_AT} models.",
        " " * (width + 2) + "".join(game.key.ljust(room) for game in scope.games),
        *(name.ljust(width) + "".join(block(name, game.key) for game in scope.games) for name in names),
    ]
    return "\n".join(line.rstrip() for line in lines)


def _ninth_in_ten(figures: list[Figure]) -> Figure:
    return sorted(figures, key=lambda it: it.ratio)[ceil(0.9 * len(figures)) - 1]


def _by_size(figures: list[Figure], what: str, most: float | None) -> Iterator[Row]:
    for models in sorted({it.models or 0 for it in figures}):
        some = [it for it in figures if (it.models or 0) == models]
        size = f"{models} models" if models else "no battle"
        target = most if models <= JUDGED_AT else None
        yield _ninth_in_ten(some).row(f"nine in ten of {len(some)} {what}, {size}", target)


def _growth(figures: list[Figure]) -> Iterator[Row]:
    """Compare ratios and not seconds, as each floor has the machine's load at its own moment in it."""
    usual = {(it.name, it.game): it for it in figures if it.models == JUDGED_AT}
    grown = [
        it._replace(floor=smaller.ratio * it.floor)
        for it in figures
        if (it.models or 0) > JUDGED_AT and (smaller := usual.get((it.name, it.game)))
    ]
    if worst := max(grown, key=lambda it: it.ratio, default=None):
        yield worst.row(f"most growth from {JUDGED_AT} models: {worst.name}, {worst.game}", GROWTH)


def summary(figures: list[Figure]) -> Iterator[Row]:
    """Yield the headline rows by size, and then the worst cases that have no picture."""
    plain = [it for it in figures if not it.picture]
    yield from _by_size([it for it in plain if not it.is_suggestion], "replies with no picture", REPLY)
    yield from _by_size([it for it in plain if it.is_suggestion], "autocompletes", SUGGESTION)
    yield from _by_size([it for it in figures if it.picture], "replies with a picture", None)
    yield from _growth(plain)
    worst: dict[str, Figure] = {}
    for it in sorted(plain, key=lambda it: it.ratio, reverse=True):
        worst.setdefault(it.name, it)
    for place, it in enumerate(list(worst.values())[:_WORST_SHOWN], 1):
        yield it.row(f"worst {place}: {it.row().what.strip()}")
