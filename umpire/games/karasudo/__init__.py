"""Way of the Crow (Karasudo), by the author of the Carrion Crow's Buffet blog."""

from umpire.games.karasudo.game import Karasudo

__all__ = ["Karasudo"]
