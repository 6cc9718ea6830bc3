"""A force for the bot that costs what the opposition does."""

from collections import Counter
from random import Random

from umpire.engine.game import Game
from umpire.engine.state import Battle
from umpire.limits import MODELS
from umpire.roster import costs, surprise
from umpire.roster.forces import Character
from umpire.text.words import fold


def against(game: Game, battle: Battle, side: str, random: Random | None = None) -> list[Character]:
    """Choose characters that bring this side level with its strongest enemy, within the battle's limit."""
    totals = Counter[str]()
    for model in battle.models:
        if model.fights:
            totals[fold(battle.sides[model.side])] += costs.of_sheet(game, model.sheet)
    own = totals.pop(fold(side), 0)
    wanted = max(totals.values(), default=battle.points or costs.usual_budget(game))
    points = min(wanted, battle.points or wanted) - own
    least = costs.total(game, [surprise.cheapest(game)])
    room = min(MODELS - len(battle.models), _zone_size(battle, side))
    return surprise.force(game, max(points, least), random or Random(), room).characters


def _zone_size(battle: Battle, side: str) -> int:
    sides = battle.field.scenario.sides if battle.field else ()
    return next((len(it.zone) for it in sides if fold(it.name) == fold(side)), MODELS)
