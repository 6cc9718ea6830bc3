"""The parts of a profile that a campaign's injuries and advances can move, a step at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

Step = Callable[[Any, int], Any]
"""A profile moved one step up (1) or down (−1). The game's reader then says whether that is legal."""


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
