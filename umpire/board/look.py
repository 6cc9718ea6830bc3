"""What a game says of a model for its token on the map."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple


class Glyph(StrEnum):
    """The icon on a token: a weapon or a role."""

    BLADE = "blade"
    AXE = "axe"
    CLUB = "club"
    POLEARM = "polearm"
    BOW = "bow"
    GUN = "gun"
    SHOOTER = "shooter"
    HORSE = "mounted"
    MAGIC = "magic"
    LEADER = "leader"
    BANNER = "banner"
    RAM = "ram"


class Look(NamedTuple):
    glyph: Glyph | None = None
    loaded: bool = False
    """Whether a weapon that must be loaded or nocked is ready to shoot."""
    down: str = ""
    """The game's word for why its token lies on its side, such as `knocked down`."""


_WEAPONS = {
    Glyph.BOW: r"bow|yumi",
    Glyph.GUN: r"gun|musket|matchlock|arquebus|tepp[oō]|pistol|rifle",
    Glyph.POLEARM: r"spear|lance|\bpike|halberd|glaive|bill|pole ?arm|trident|naginata|yari|staff|fork",
    Glyph.AXE: r"axe?|hatchet",
    Glyph.CLUB: r"club|hammer|mace|maul|flail|cudgel|morning ?star|tetsub[oō]|kanab[oō]",
}


@lru_cache(1024)
def weapon_glyph(name: str, shoots: bool = False) -> Glyph:
    """Choose the icon for a weapon that a player has named."""
    for glyph, words in _WEAPONS.items():
        if (glyph in (Glyph.BOW, Glyph.GUN)) == shoots and re.search(rf"(?:{words})s?\b", name, re.I):
            return glyph
    return Glyph.SHOOTER if shoots else Glyph.BLADE
