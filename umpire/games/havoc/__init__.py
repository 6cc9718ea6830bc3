"""HAVOC: Wounds and Lucky 13, by Brent Spivey. The core game around the Wounds rules is ours."""

from umpire.games.havoc.game import Havoc

__all__ = ["Havoc"]
