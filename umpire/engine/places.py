"""Where a model may move, and the places that are worth going to."""

from typing import NamedTuple

from umpire.board.grid import Square
from umpire.engine.game import Game
from umpire.engine.map import Map
from umpire.engine.state import Model


class Place(NamedTuple):
    square: Square
    name: str
    """Such as `Cover` or `Beside Okami`."""
    about: str
    """How far it is, and whether the model gets there this turn."""


def legal_squares(game: Game, ground: Map, model: Model) -> list[Square]:
    """List exactly the squares to which one order could move the model now."""
    return []  # owner: PLACES


def places(game: Game, ground: Map, model: Model) -> list[Place]:
    """List at most nine places worth going to, the best first. The map and the menu number them from 1."""
    return []  # owner: PLACES
