"""What a game declares so that a player can make up a figure from menus. All of it is optional."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from umpire.engine.statistics import Step


class Figures(NamedTuple):
    classes: Mapping[str, str] = {}
    """The details of each class that the rules name, with no kit."""
    kit: Mapping[str, Step] = {}
    """For each item, a step that gives it (1) or takes it away (−1)."""
    statistics: Mapping[str, Step] = {}
    """What can be adjusted besides the game's own `statistics`."""


def one_of(field: str, value: object, otherwise: object = None) -> Step:
    """Return a step for an item that takes the place of any other in its field, as a weapon may."""

    def step(profile: Any, by: int) -> Any:
        if by < 0 and getattr(profile, field) != value:
            return profile
        return replace(profile, **{field: value if by > 0 else otherwise})

    return step
