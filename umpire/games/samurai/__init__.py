"""A Cut Above the Rest, by Chris Von Fahnestock."""

from umpire.games.samurai.game import Samurai

__all__ = ["Samurai"]
