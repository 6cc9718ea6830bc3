"""Telling weapons from armour by name, in the games where players name their own."""

import re

from umpire.text.words import fold

# The first few also end longer words: longsword, warhammer.
_WEAPON = re.compile(
    r"(?:sword|axe|blade|bow|spear|hammer|staff|knife|knives|dagger|gun|club"
    r"|\b(?:ax|mace|maul|flail|lance|pike|halberd|glaive|bill|pole ?arm|trident|javelin|dart|sling|whip|cosh"
    r"|pick|scythe|sickle|pitchfork|cudgel|stick|cleaver|hatchet|machete|sab(?:re|er)|rapier|[eé]p[eé]e"
    r"|cutlass|scimitar|falchion|claymore|dirk|bayonet|morning ?star|musket|matchlock|arquebus|pistol|rifle"
    r"|katana|wakizashi|tant[oō]|(?:no|[oō])?[dt]achi|ninjat[oō]|naginata|nagamaki|yari|yumi|tepp[oō]"
    r"|tetsub[oō]|kanab[oō]|b[oō]|kama|kusarigama|sai|jitte|nunchaku|tonfa|shuriken|kunai"
    r"|claw|talon|fang|bite|horn|tusk|weapon))s?$"
)
_ARMOUR = re.compile(
    r"\b(?:armou?r|(?:chain|plate|ring|scale)?maill?e?|(?:breast|half|full)?plate|hauberk|byrnie|cuirass"
    r"|gambeson|brigandine|lamellar|jerkin|leather|hide|skin|scale|carapace|helm(?:et)?|kabuto|yoroi|gusoku"
    r"|haramaki|d[oō][ -]?maru|(?:mail|chain|leather|padded) (?:shirt|coat|vest|jacket))s?$"
)


def _thing(name: str) -> str:
    """Cut a name after the word that says what it is: `Axe of Doom` is an axe."""
    return re.split(r" ?\(| of ", fold(name))[0]


def is_weapon(name: str) -> bool:
    """Say whether a name is a familiar weapon's: `Rusty longsword` is, and `Sword skill` is not."""
    return bool(_WEAPON.search(_thing(name)))


def is_armour(name: str) -> bool:
    """Say whether a name is a familiar armour's: `Thick hide` and `Suit of plate` are."""
    return not is_weapon(name) and any(_ARMOUR.search(it) for it in (_thing(name), fold(name).rstrip(")")))
