"""What the bot thinks of at each level."""

from typing import NamedTuple

from umpire.engine.levels import Level
from umpire.engine.state import Battle


class Skill(NamedTuple):
    targets: int | None = None
    """How many of the enemies in reach it compares. With none, it compares all that it has found."""
    careful: bool = True
    """Whether it counts its own losses, gives standing orders and uses free actions."""
    plans: bool = True
    """Whether it brings up friends before a blow, and gives up a poor attack for a better square."""
    late: int = 0
    """For how many rounds it only fights, before it makes for a goal."""


BEST = Skill()
_SKILLS = {Level.EASY: Skill(1, False, False, 4), Level.NORMAL: Skill(2, True, False, 1), Level.HARD: BEST}


def skill_of(battle: Battle, side: int) -> Skill:
    """Return the bot's skill on this side. With no level, it plays as well as it can."""
    return _SKILLS[battle.levels.get(side, Level.HARD)]
