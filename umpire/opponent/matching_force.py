"""A force for the bot that costs what the opposition does, or its level's share of that."""

from math import ceil
from random import Random

from msgspec.structs import replace

from umpire.engine.game import Game
from umpire.engine.levels import Level
from umpire.engine.state import Battle
from umpire.limits import MODELS
from umpire.roster import costs, points_limit, surprise
from umpire.roster.forces import Character, size_of
from umpire.text.words import fold

_SPARE_MODELS = 1
_SMALL_FORCE = 8


def against(
    game: Game, battle: Battle, side: str, random: Random, level: Level | None = None
) -> list[Character]:
    """Choose characters that match this side to its strongest enemy, within the battle's limit."""
    totals = {
        fold(battle.sides[it]): points_limit.known_cost(game, battle.fighting_models(it))
        for it in battle.sides_fighting()
    }
    own = totals.pop(fold(side), 0)
    wanted = max(totals.values(), default=0) or battle.points or costs.usual_budget(game)
    wanted = round(wanted * (level or Level.NORMAL).share)
    points = min(wanted, battle.points or wanted) - own
    room = points_limit.room_for_side(battle, side)
    if foes := sum(model.fights and fold(battle.sides[model.side]) != fold(side) for model in battle.models):
        # A horde of cheap models would make a long battle.
        room = min(room, max(2 * foes, _SMALL_FORCE))
    return fresh(game, points, random, room)


def fresh(game: Game, points: float, random: Random, room: int = MODELS) -> list[Character]:
    """Make up a force for these points. If they buy nothing, it is the cheapest model."""
    least = costs.total(game, [surprise.cheapest(game)])
    return surprise.force(game, max(round(points), least), random, room).characters


def at_level(
    game: Game, enemy: list[Character], level: Level, random: Random, room: int = MODELS
) -> list[Character]:
    """Make up a force with this level's share of the enemy's points, and about that share of its models."""
    room = min(room, MODELS - size_of(enemy), ceil(level.share * size_of(enemy)) + _SPARE_MODELS)
    return fresh(game, level.share * costs.total(game, enemy), random, room)


def resized(game: Game, force: list[Character], share: float, room: int) -> list[Character]:
    """Add or drop followers, one at a time, to bring a force's cost as near as it gets to this share."""
    prices = [costs.of_sheet(game, game.sheet(it.details)) for it in force]
    copies, step = [it.copies for it in force], 1 if share > 1 else -1
    left = abs(share - 1) * costs.total(game, force)
    while (step < 0 or sum(copies) < room) and (
        places := [at for at in range(1, len(force)) if copies[at] and 0 < prices[at] < 2 * left]
    ):
        # The commonest kind changes first, as a scenario may turn on its specialists.
        at = max(places, key=lambda at: (copies[at], -prices[at]))
        copies[at] += step
        left -= prices[at]
    return [replace(it, copies=number) for it, number in zip(force, copies, strict=True) if number]
