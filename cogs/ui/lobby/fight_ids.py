"""The controls that start a battle against the bot, or fight a battle again."""

from typing import Literal

from cogs.ui.ids import Control, OnBattle
from umpire.engine.levels import Level

SURPRISE = "surprise"


class FightChoices(Control, frozen=True):
    """What has been chosen for a battle against the bot."""

    game: str
    level: Level | None = None
    """With none, it is the level that the player last met here."""
    name_id: str = ""
    """The force's, or `SURPRISE`. With none it is the scenario's own, or else a surprise."""
    scenario: str = ""
    """The `name_id` of a shipped one. With none it is generated."""
    side: int = 0


class ChooseFight(FightChoices, frozen=True, tag="choose"):
    page: int | None = None
    """The page of forces. With none, the menus are sent as a new message."""


class StartFight(FightChoices, frozen=True, tag="fight"):
    """The button that starts the battle as it is chosen."""


class Rematch(OnBattle, frozen=True, tag="rematch"):
    swap: bool
    answer: Literal["offer", "accept", "decline"] = "offer"
