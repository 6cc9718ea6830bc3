"""The kinds of option that commands take, each with its longest length and its suggestions."""

import logging
from collections.abc import Callable, Iterable
from typing import Any

from discord.app_commands import Choice, Range, Transform, Transformer

from cogs.support import autocomplete
from cogs.support.base import Interaction
from umpire import limits
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.text import zones

log = logging.getLogger(__name__)

Suggest = Callable[[Interaction, str], Iterable[str]]


class Suggested(Transformer[Any]):
    """Free text with autocomplete. discord.py only logs a failure there, so it is caught here."""

    def __init__(self, suggest: Suggest, longest: int = 100) -> None:
        self.suggest = suggest
        self.longest = longest

    @property
    def max_value(self) -> int:
        return self.longest

    async def transform(self, interaction: Interaction, value: str) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: Any) -> list[Choice[Any]]:
        try:
            found = [it for it in self.suggest(interaction, value[: self.longest]) if 0 < len(it) <= 100]
        except Refusal:
            return []
        except Exception:
            log.exception("Suggestions failed")
            return []
        return [Choice(name=text, value=text) for text in found[:25]]


class _Games(Transformer[Any]):
    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=game.title, value=game.key) for game in GAMES.values()]

    async def transform(self, interaction: Interaction, value: str) -> Game:
        return GAMES[value]


WhichGame = Transform[Game, _Games]
Note = Range[str, 1, limits.NOTE_LENGTH]
Faces = Range[str, 1, 3000]
Amount = Range[int, 1, limits.HEALTH]
# Longer than the limit, so that an overlong profile is refused with its reason and not cut short.
ProfileLine = Range[str, 1, 2 * limits.PROFILE_LENGTH]

OwnCharacter = Transform[str, Suggested(autocomplete.own_characters)]
Recruits = Transform[str, Suggested(autocomplete.recruits, 4000)]
Side = Transform[str, Suggested(autocomplete.sides)]
Scenario = Transform[str, Suggested(autocomplete.scenarios)]
Actor = Transform[str, Suggested(autocomplete.actors)]
AnyModel = Transform[str, Suggested(autocomplete.models)]
Destination = Transform[str, Suggested(autocomplete.destinations)]
Action = Transform[str, Suggested(autocomplete.actions)]
ActionTarget = Transform[str, Suggested(autocomplete.action_targets)]
ActionChoice = Transform[str, Suggested(autocomplete.action_choices)]
Attacker = Transform[str, Suggested(autocomplete.attackers, limits.PROFILE_LENGTH)]
Target = Transform[str, Suggested(autocomplete.targets, limits.PROFILE_LENGTH)]
Weapon = Transform[str, Suggested(autocomplete.weapons)]
Modifiers = Transform[str, Suggested(autocomplete.modifiers, 200)]
WoundModifiers = Transform[str, Suggested(autocomplete.wound_modifiers, 200)]
RollName = Transform[str, Suggested(autocomplete.table_rolls)]
RollNumbers = Transform[str, Suggested(autocomplete.roll_numbers, 200)]
Topic = Transform[str, Suggested(autocomplete.topics, 300)]
SettingName = Transform[str, Suggested(autocomplete.settings)]
SettingValue = Transform[str, Suggested(autocomplete.setting_values)]
Zone = Transform[str, Suggested(lambda _, text: zones.suggest_zones(text))]
