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
_MISSILE = re.compile(
    r"(?:bow|gun|\b(?:yumi|sling|javelin|dart|shuriken|musket|matchlock|arquebus|tepp[oō]|pistol|rifle))s?$"
)
_POLEARM = re.compile(
    r"(?:spear|\b(?:yari|naginata|nagamaki|pike|halberd|glaive|bill|pole ?arm|lance|trident))s?$"
)
_SMALL = re.compile(
    r"(?:knife|knives|dagger|\b(?:cosh|dirk|tant[oō]|kunai|sai|jitte|claw|talon|fang|bite))s?$"
)
_TWO_HANDED = re.compile(
    r"(?:two|2)[ -]?handed|\bgreat"
    r"|(?:staff|\b(?:maul|scythe|pitchfork|claymore|(?:no|[oō])dachi|tetsub[oō]|kanab[oō]|b[oō]))s?$"
)
_GRADES = (
    (1, r"\blight"),
    (2, r"\bmedium"),
    (3, r"\bheav"),
    (1, r"leather|padded|gambeson|jerkin"),
    (3, r"(?<!breast)plate"),
    (2, r"mail|chain|hauberk|byrnie|lamellar|brigandine|^(?:samurai )?armou?r(?:ed)?$"),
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


def is_missile(name: str) -> bool:
    return bool(_MISSILE.search(_thing(name)))


def is_polearm(name: str) -> bool:
    return bool(_POLEARM.search(_thing(name)))


def weapon_size(name: str) -> int:
    """Return 1 for a small melee weapon, 3 for one that takes two hands, and otherwise 2."""
    if is_polearm(name) or _TWO_HANDED.search(_thing(name)):
        return 3
    return 1 if _SMALL.search(_thing(name)) else 2


def armour_grade(name: str) -> int | None:
    """Return 1 for light armour, 2 for medium and 3 for heavy, if the name shows which."""
    if not (is_armour(name) or re.search(r"\barmou?red$", fold(name))):
        return None
    return next((grade for grade, words in _GRADES if re.search(words, fold(name))), None)
