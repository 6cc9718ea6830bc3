"""What characters and forces cost: by their printed or typed points, or else by ours."""

from collections.abc import Iterable
from functools import lru_cache

from umpire.engine import house_costs
from umpire.engine.game import Game
from umpire.engine.state import Sheet
from umpire.roster.forces import Character, ready_made


@lru_cache(4096)
def of_sheet(game: Game, sheet: Sheet) -> int:
    """Return the cost of one model. A fixture is free."""
    return 0 if sheet.fixture else house_costs.points(game, sheet.profile)


def total(game: Game, characters: Iterable[Character]) -> int:
    """Return the cost of these characters, with all of their copies."""
    return sum(of_sheet(game, game.sheet(it.details)) * it.copies for it in characters)


def unit(game: Game, sheets: Iterable[Sheet]) -> str:
    """Return what to call the cost of these sheets, so that ours never passes for the author's."""
    ours = any(not sheet.fixture and game.points(sheet.profile) is None for sheet in sheets)
    return "house points" if ours else "points"


def in_words(game: Game, characters: Iterable[Character]) -> str:
    """Say what characters cost: `83 points`, `120 house points`."""
    characters = list(characters)
    return f"{total(game, characters):,} {unit(game, (game.sheet(it.details) for it in characters))}"


def usual_budget(game: Game) -> int:
    """Return the cost of the game's dearer ready-made force, rounded up to a round number."""
    dearest = max(total(game, force.characters) for force in ready_made(game))
    step: int = 25 if dearest < 300 else 50 if dearest < 1000 else 100
    return -(-dearest // step) * step
