"""Crusader, by Mark Sims."""

from umpire.games.crusader.game import Crusader

__all__ = ["Crusader"]
