"""What a game declares so that a player can build a figure from menus. All of it is optional."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

from umpire.engine.statistics import Step, ladder, number


class Archetype(NamedTuple):
    details: str
    about: str


class Part(NamedTuple):
    """A statistic, or an item of kit, whose step gives it (1) or takes it away (−1)."""

    step: Step
    about: str = ""
    """What it does, in a few words."""
    value: Callable[[Any], object] | None = None
    """A statistic's value in a profile."""
    labels: tuple[str, str] | None = None
    """What to call giving it and taking it away, if not Add and Drop."""
    for_players: bool = True
    """False for what costs nothing and so is no fair choice. Only a ruling offers that."""


class Figures(NamedTuple):
    archetypes: Mapping[str, Archetype] = {}
    """Plain figures to start from, besides the ready-made characters."""
    kit: Mapping[str, Part] = {}
    statistics: Mapping[str, Part] = {}
    """With none, the game's own `statistics` are offered, unexplained."""
    own_kit: Callable[[Any], Mapping[str, Part]] = lambda profile: {}
    """The items that a player has named in a profile, so that they can be dropped."""


def bounded(step: Step, value: Callable[[Any], int], about: str, least: int, most: int) -> Part:
    """Return a statistic that rises only to `most` and falls only to `least`."""

    def within(profile: Any, by: int) -> Any:
        may = value(profile) < most if by > 0 else value(profile) > least
        return step(profile, by) if may else profile

    return Part(within, about, value)


def counted(field: str, about: str, least: int = 0, most: int = 99) -> Part:
    """Return a statistic that is a number. The game's reader may have tighter limits."""
    return bounded(number(field), attrgetter(field), about, least, most)


def graded(field: str, rungs: Sequence[str], about: str) -> Part:
    """Return a statistic that is one of a list, worst first."""
    return Part(ladder(field, rungs), about, attrgetter(field))


def one_of(field: str, value: object, otherwise: object = None) -> Step:
    """Return a step for an item that takes the place of any other in its field."""

    def step(profile: Any, by: int) -> Any:
        if by < 0 and getattr(profile, field) != value:
            return profile
        return replace(profile, **{field: value if by > 0 else otherwise})

    return step
