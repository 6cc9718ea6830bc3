"""The games that Umpire knows."""

from umpire.games.game import Game
from umpire.games.karasudo import Karasudo

_ALL: list[Game] = [
    Karasudo(),
]

GAMES = {game.key: game for game in _ALL}
