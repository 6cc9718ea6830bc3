"""How hard the bot is to beat. No level changes its dice."""

from enum import StrEnum


class Level(StrEnum):
    """The levels, from the easiest. The values are stored."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"

    @property
    def label(self) -> str:
        return self.capitalize()

    @property
    def share(self) -> float:
        """The points that the bot brings for each of its enemy's, when it chooses its own force."""
        return {Level.EASY: 0.6, Level.NORMAL: 1.0, Level.HARD: 1.6}[self]

    @property
    def style(self) -> str:
        """How the bot plays, as words that follow "it"."""
        return {
            Level.EASY: "rushes at the nearest enemy",
            Level.NORMAL: "weighs its attacks, but does not gang up",
            Level.HARD: "plays as well as it can",
        }[self]
