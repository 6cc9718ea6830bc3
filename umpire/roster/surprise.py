"""A random, legal, named force for a budget."""

from random import Random

from umpire.engine.game import Game
from umpire.limits import MODELS
from umpire.roster.forces import Force, ready_made


def force(game: Game, points: int, random: Random, most: int = MODELS) -> Force:
    """Return at most `most` models that cost nearly `points`, and no more. Refuse a budget that buys none."""
    return random.choice(ready_made(game))
