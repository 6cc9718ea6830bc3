"""The parts of a profile that injuries, advances and conditions can move, and the numbers for `/roll`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

Step = Callable[[Any, int], Any]
"""A profile moved one step up (1) or down (−1). The game's reader then says whether that is legal."""


class Score(NamedTuple):
    """A number of a model's, as it is now, that a roll can name."""

    name: str
    value: int
    aliases: tuple[str, ...] = ()


def plain_scores(profile: object, names: Iterable[str]) -> list[Score]:
    """Return a score for each name that is a number field of the profile."""
    values = ((name, getattr(profile, name.lower(), None)) for name in names)
    return [Score(name, value) for name, value in values if isinstance(value, int)]


def number(field: str) -> Step:
    """Return a step that adds to a number."""
    return lambda profile, by: replace(profile, **{field: getattr(profile, field) + by})


def ladder(field: str, rungs: Sequence[str]) -> Step:
    """Return a step along a list, worst first. A profile at its end, or not on it, stays as it is."""

    def step(profile: Any, by: int) -> Any:
        now = getattr(profile, field)
        if now not in rungs or not 0 <= (rung := rungs.index(now) + by) < len(rungs):
            return profile
        return replace(profile, **{field: rungs[rung]})

    return step


def item(field: str, name: str) -> Step:
    """Return a step that gives or takes one item, such as a trait."""

    def step(profile: Any, by: int) -> Any:
        others = tuple(held for held in getattr(profile, field) if held != name)
        return replace(profile, **{field: (*others, name) if by > 0 else others})

    return step
