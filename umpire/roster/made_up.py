"""Making up a figure from what its game declares. The game's reader decides what is legal."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from umpire.engine.figures import Part
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.limits import NAME_LENGTH
from umpire.roster import forces
from umpire.roster.forces import Character
from umpire.text.words import clip

_ADJUSTED = " (adjusted)"


class Change(NamedTuple):
    """One legal step of a statistic, or one item of kit given or taken away."""

    name: str
    by: int
    label: str
    about: str
    is_kit: bool
    details: str
    """The figure's details afterwards."""


@cache
def starts(game: Game, ruling: bool = False) -> tuple[Character, ...]:
    """List the archetypes, and then the ready-made characters. Only a `ruling` has fixtures."""
    found = {
        name: game.write(game.sheet(it.details).profile) for name, it in game.figures.archetypes.items()
    } | {it.name: it.details for force in forces.ready_made(game) for it in force.characters}
    return tuple(Character(*it) for it in found.items() if ruling or not game.sheet(it[1]).fixture)


@lru_cache(256)
def changes(game: Game, details: str, ruling: bool = False) -> tuple[Change, ...]:
    """List every legal change to a figure. A `ruling` adds those that a player's force may not have."""
    profile = game.unpriced(game.sheet(details).profile)
    before, found = game.write(profile), dict[str, Change]()
    for name, part, by, is_kit in _steps(game, profile):
        if not (ruling or part.for_players):
            continue
        with suppress(Refusal):
            stepped = game.sheet(game.write(part.step(profile, by))).profile
            after = game.write(stepped)
            if after != before and not _goes_past_limits(game, profile, stepped, by):
                forces.check_length(after)
                label = _label(name, part, by, is_kit, stepped)
                found.setdefault(after, Change(name, by, label, part.about, is_kit, after))
    return tuple(found.values())


def _goes_past_limits(game: Game, before: object, after: object, by: int) -> bool:
    """Tell whether a step takes a figure past a player's limits. One that is past them may come back."""
    was, now = game.past_limits(before), game.past_limits(after)
    return len(now) > len(was) or (by > 0 and not set(now) <= set(was))


def _steps(game: Game, profile: object) -> Iterator[tuple[str, Part, int, bool]]:
    figures = game.figures
    for name, part in {**figures.kit, **figures.own_kit(profile)}.items():
        held = game.write(part.step(profile, -1)) != game.write(profile)
        yield name, part, -1 if held else 1, True
    statistics = figures.statistics or {name: Part(step) for name, step in game.statistics.items()}
    for name, part in statistics.items():
        yield from ((name, part, by, False) for by in (1, -1))


def _label(name: str, part: Part, by: int, is_kit: bool, after: object) -> str:
    if is_kit:
        return (part.labels or (f"Add {name}", f"Drop {name}"))[by < 0]
    return f"{name} {'up' if by > 0 else 'down'}" + (f" to {part.value(after)}" if part.value else "")


def name_after(game: Game, figure: Character, change: Change) -> str:
    """Return a changed figure's name. One named for an archetype takes the name of any that it becomes."""
    archetypes = game.figures.archetypes
    if figure.name not in archetypes:
        return figure.name
    now = (it.name for it in starts(game) if f"{change.details},".startswith(f"{it.details},"))
    return next((name for name in now if name in archetypes), figure.name)


def adjusted(game: Game, figure: Character, change: Change) -> Character:
    """Return the changed figure, under a name that cannot be taken for the original character's."""
    if figure.name in game.figures.archetypes:
        return Character(name_after(game, figure, change), change.details)
    name = clip(figure.name.removesuffix(_ADJUSTED), NAME_LENGTH - len(_ADJUSTED))
    return Character(name + _ADJUSTED, change.details)
