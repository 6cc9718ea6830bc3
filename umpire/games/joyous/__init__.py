"""A Band of Joyous Heroes, by the author of The Tékumel Project blog."""

from umpire.games.joyous.game import Joyous

__all__ = ["Joyous"]
