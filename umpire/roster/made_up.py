"""Making up a figure from what its game declares. The game's reader decides what is legal."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from umpire.engine.game import Game
from umpire.engine.statistics import Step
from umpire.errors import Refusal
from umpire.limits import NAME_LENGTH
from umpire.roster import forces
from umpire.roster.forces import Character
from umpire.text.words import clip

_ADJUSTED = " (adjusted)"


def starts(game: Game) -> list[Character]:
    """List what a figure can start from: the classes, and then the ready-made characters."""
    stock = {it.name: it.details for force in forces.ready_made(game) for it in force.characters}
    return [Character(name, details) for name, details in {**game.figures.classes, **stock}.items()]


def statistics(game: Game) -> dict[str, Step]:
    """Return what can be adjusted, without anything that is offered as kit."""
    steps = {**game.statistics, **game.figures.statistics}
    return {name: step for name, step in steps.items() if name not in game.figures.kit}


def kit_of(game: Game, figure: Character) -> list[str]:
    profile = game.sheet(figure.details).profile
    whole = game.write(profile)
    return [name for name, step in game.figures.kit.items() if game.write(step(profile, -1)) != whole]


def with_kit(game: Game, figure: Character, wanted: Collection[str]) -> Character:
    """Return the figure with this kit. A new item displaces one that it cannot be held with."""
    profile, held = game.sheet(figure.details).profile, kit_of(game, figure)
    for name in held:
        profile = profile if name in wanted else game.figures.kit[name](profile, -1)
    for name in wanted:
        profile = profile if name in held else game.figures.kit[name](profile, 1)
    return _changed(game, figure, profile)


def stepped(game: Game, figure: Character, statistic: str, by: int) -> Character:
    return _changed(game, figure, statistics(game)[statistic](game.sheet(figure.details).profile, by))


def open_steps(game: Game, figure: Character) -> Iterator[tuple[str, int]]:
    """Yield each statistic and direction that would change the figure, and leave it legal."""
    for name in statistics(game):
        for by in (1, -1):
            with suppress(Refusal):
                if stepped(game, figure, name, by) != figure:
                    yield name, by


def _changed(game: Game, figure: Character, profile: object) -> Character:
    """Return the figure with a new profile, under a name that cannot be taken for the original's."""
    details = game.write(game.sheet(game.write(profile)).profile)
    if details == figure.details:
        return figure
    forces.check_length(details)
    if figure.name in game.figures.classes:
        # Its class may be what has changed.
        names = (name for name, bare in game.figures.classes.items() if details.startswith(bare))
        return Character(next(names, figure.name), details)
    name = clip(figure.name.removesuffix(_ADJUSTED), NAME_LENGTH - len(_ADJUSTED))
    return Character(name + _ADJUSTED, details)
