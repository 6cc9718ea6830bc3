"""Changing the settings that a channel's new battles and rulings use."""

import re

from umpire.engine.game import Game
from umpire.engine.settings import Setting
from umpire.engine.state import Settings
from umpire.errors import Refusal
from umpire.store import Store
from umpire.store.battles import Channel
from umpire.text import lookup
from umpire.text.words import fold

_MEASURE = re.compile(r"""(\d+) ?(?:\+|"|''|′′|in\.?|ins|inch|inches)""")
"""A number as rules write it, such as `7+` or `6″`."""


def find_setting(game: Game, typed: str) -> Setting:
    name = "_".join(typed.replace("-", " ").split())
    return lookup.find(name, game.all_settings, f"{game.title} setting", lambda setting: setting.name)


def change(store: Store, place: Channel, game: Game, setting: Setting, typed: str) -> int | str:
    """Give a setting the value that was typed, and return that value."""
    measure = _MEASURE.fullmatch(fold(typed))
    value = setting.read(measure[1] if measure else typed)
    store.house_rules.set(place, game.key, setting.name, value)
    return value


def reset(store: Store, place: Channel, game: Game, name: str | None) -> Settings:
    """Undo a channel's own change to one setting, or to all, and return the values that they had."""
    changed = store.house_rules.set_in(place.channel, game.key)
    if not (undone := {each: value for each, value in changed.items() if name in (None, each)}):
        raise Refusal(
            f"{name or 'That'} has not been changed here. "
            "A thread’s inherited settings are reset in its channel."
        )
    store.house_rules.reset(place, game.key, name)
    return undone
