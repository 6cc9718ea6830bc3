"""Our own cost for a profile, from its game's cost factors and their fitted weights."""

import tomllib
from collections.abc import Mapping
from functools import cache
from math import exp, log

from data import FOLDER
from umpire.engine.game import Game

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


def points(game: Game, profile: object) -> int:
    """Return the printed or typed cost, or else ours."""
    printed = game.points(profile)
    return house_points(game, profile) if printed is None else printed
