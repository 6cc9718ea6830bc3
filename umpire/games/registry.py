"""The games that Umpire knows."""

from umpire.engine.game import Game
from umpire.games.crusader import Crusader
from umpire.games.havoc import Havoc
from umpire.games.joyous import Joyous
from umpire.games.karasudo import Karasudo
from umpire.games.samurai import Samurai

_ALL: list[Game] = [Karasudo(), Samurai(), Joyous(), Havoc(), Crusader()]

GAMES = {game.key: game for game in _ALL}
