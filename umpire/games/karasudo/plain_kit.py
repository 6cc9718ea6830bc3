"""The ratings of kit that is typed with none, such as `katana` or `chainmail`."""

import re

from umpire.engine.equipment import armour_grade, is_missile, is_weapon, weapon_size
from umpire.games.karasudo.profile import MATCHLOCK_RANGE
from umpire.text.words import fold

_GUN = re.compile(r"(?:matchlock|musket|arquebus|tepp[oō]|rifle|gun)s?$")
_THROWN = re.compile(r"(?:shuriken|dart|javelin|pistol)s?$")
_ONLY_A_GRADE = re.compile(r"(?:(?:light|medium|heavy|lightly|heavily) )?armou?r(?:ed)?")


def rated(phrase: str) -> str | None:
    """Return familiar kit with its rating. Missile weapons are rated as in the ready-made forces."""
    name, word = phrase[0].upper() + phrase[1:], fold(phrase)
    if word in ("shield", "shields"):
        return "Shield +1"
    if word in ("unarmed", "no armour"):
        return ""
    if grade := armour_grade(phrase):
        return f"Armour +{grade}" + ("" if _ONLY_A_GRADE.fullmatch(word) else f" ({phrase})")
    if not is_weapon(phrase):
        return None
    if not is_missile(phrase):
        return f"{name} +{weapon_size(phrase)}"
    if _GUN.search(word):
        return f"{name} +3 range {MATCHLOCK_RANGE}"
    return f"{name} +1 range 6" if _THROWN.search(word) else f"{name} +2 range 12"
