"""What characters and forces cost: by their printed or typed points, or else by ours."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from math import exp, log

from data import FOLDER
from umpire.engine.game import Game
from umpire.engine.state import Sheet
from umpire.roster.forces import Character, ready_made

BASE = "base"
"""The weight that every profile has, which sets the scale."""


@cache
def weights(game: Game) -> Mapping[str, float]:
    """Return the weight of each of the game's cost factors. With none fitted, every model costs 10."""
    file = FOLDER / "costs" / f"{game.key}.toml"
    return tomllib.loads(file.read_text("utf-8")) if file.exists() else {BASE: log(10)}


def house_points(game: Game, profile: object) -> int:
    """Return our own cost. Factors multiply, as a better blow is worth more on a model that lasts longer."""
    weight = weights(game)
    power = weight[BASE] + sum(weight.get(name, 0) * n for name, n in game.cost_factors(profile).items())
    return game.priced(profile, max(1, round(exp(power))))


@lru_cache(4096)
def of_sheet(game: Game, sheet: Sheet) -> int:
    """Return the cost of one model. A fixture is free."""
    if sheet.fixture:
        return 0
    printed = game.points(sheet.profile)
    return house_points(game, sheet.profile) if printed is None else printed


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
