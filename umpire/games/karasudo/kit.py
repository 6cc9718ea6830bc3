"""Sorting a line's rated items, such as `Axe +2`, into abilities, armour and weapons."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from umpire.engine.equipment import is_armour, is_weapon
from umpire.engine.profile_items import items, near_miss, number, once
from umpire.engine.profile_slips import Misread, Slips
from umpire.errors import Refusal
from umpire.games.karasudo.profile import (
    HIGHEST_RATING,
    LIMITS,
    MATCHLOCK_RANGE,
    PLAYERS_WEAPON,
    RATINGS,
    Weapon,
    unbracketed,
)
from umpire.text.words import clip, fold, listing, read_name

ABILITIES = {fold(name): name for name in RATINGS} | {"armor": "Armour"}
_SHOOTERS = r"(long|short|cross)?bow|yumi|sling|musket|arquebus|teppo|pistol"
_SHOOTS = re.compile(rf"\b({_SHOOTERS})s?$")
_MAY_SHOOT = re.compile(rf"\b({_SHOOTERS}|teppō|rifle|\w*gun|shuriken|dart|javelin|throwing)s?\b")
# One letter from an ability, and yet at home in a weapon's name.
_ORDINARY = {"light", "fight", "beast", "bear", "rear", "rough", "touch", "snake", "spare"}
# What players take W, S and K to stand for. The author does not say.
_GUESSED_STATS = {"will", "willpower", "wits", "wounds", "strength", "speed", "skill", "stamina", "ki"}
_COMMON_KIT = ("katana", "sword", "dagger", "knife", "spear", "naginata", "tetsubo", "matchlock", "chainmail")
_LONG_PREFIX = 5
_BEGINNINGS = {key[:end]: name for key, name in ABILITIES.items() for end in range(_LONG_PREFIX, len(key))}

_STAT_WORDS = {"vigour": "V", "vigor": "V", "agility": "A", "awareness": "Aw", "health": "H", "actions": "#"}
STATS = {fold(name): name for name in LIMITS} | _STAT_WORDS
_DIVIDERS = re.compile(r"^(?:[-/|]+(?: |$))+|(?: [-/|]+)+$")
_RATED = re.compile(
    # Trying only where an item can begin keeps a long word from being searched once for each letter.
    r"(?:^|(?<=\+)|(?<=[\d\")])(?= ))"
    r"([^+]*?[^+ :])[ :]*(?:\+ ?| )(\d+)(?:[ ,]*\(?range:? ?(\d+)\"?\)?)?(?: ?\(([^()+]+)\))?(?= |$)",
    re.I,
)
_ASIDE_BEFORE_RANGE = re.compile(r"(?<=\d)( ?\([^()]+\)) (range:? ?\d+\"?)", re.I)
_GRADES = {"light": 1, "medium": 2, "heavy": 3}
_GRADED = re.compile(
    r"\b(?:(light|medium|heavy) armou?r|armou?r[ :(]+(light|medium|heavy)\)?)(?: ?\(([^()]+)\))?$", re.I
)


class Kit(NamedTuple):
    abilities: tuple[tuple[str, int], ...]
    descriptions: tuple[tuple[str, str], ...]
    weapons: tuple[Weapon, ...]
    remarks: tuple[str, ...]


class _Item(NamedTuple):
    name: str
    rating: str
    inches: str
    kind: str
    """`weapon` or `ability`, if the player said which."""


# A campaign reads the same kit again for each step of an injury, and a read takes about 65 µs.
@lru_cache(16)
def read(text: str) -> Kit:
    known: dict[str, _Item] = {}
    own: dict[str, _Item] = {}
    weapons: dict[str, Weapon] = {}
    armours: list[_Item] = []
    slips = Slips()
    for item in _items(text, slips):
        with slips:
            ability = None if item.kind == "weapon" else _ability(item.name)
            if item.inches and (ability or item.kind == "ability"):
                raise Refusal(f"“{item.name}” is not a weapon, so it has no range. Leave the range out.")
            if item.kind == "ability" and item.name not in RATINGS:
                once(own, fold(item.name), item)
            elif ability:
                once(known, ability, item)
            elif not (item.kind or item.inches) and is_named_armour(item.name):
                armours.append(item)
            else:
                once(weapons, fold(item.name), _weapon(item))
            number(item.rating, ability or item.name, 1, HIGHEST_RATING)
    slips.refuse()
    remarks = [guess_remark(weapon) for weapon in weapons.values() if weapon.is_guess]
    remarks += [
        f"{it.name} has no range, so it is a melee weapon. To shoot, write {it.name} +{it.rating} range 12."
        for it in weapons.values()
        if not (it.range or it.declared) and _MAY_SHOOT.search(fold(it.name))
    ]
    for item in sorted(armours, key=lambda item: -int(item.rating)):
        if known.setdefault("Armour", item) is not item:
            once(own, fold(item.name), item)
            remarks.append(f"Only one Armour counts, so {item.name} is an ability with no effect.")
    ordered = [(name, known[name]) for name in RATINGS if name in known]
    abilities = tuple(
        (name, int(item.rating)) for name, item in [*ordered, *((item.name, item) for item in own.values())]
    )
    descriptions = tuple((name, words) for name, item in ordered if (words := _description(name, item)))
    return Kit(abilities, descriptions, tuple(weapons.values()), tuple(remarks))


def _items(text: str, slips: Slips) -> Iterator[_Item]:
    """Yield each rated item. Any text that is left over is a slip."""
    for item in items(re.sub(r", ?(?=range:? ?\d)", " ", text, flags=re.I)):
        item = _ASIDE_BEFORE_RANGE.sub(r" \2\1", _DIVIDERS.sub("", item))
        if fold(item) == "shield":
            item += " +1"
        elif graded := _GRADED.search(item):
            rating = _GRADES[fold(graded[1] or graded[2])]
            item = f"{item[: graded.start()]}Armour +{rating}" + (f" ({graded[3]})" if graded[3] else "")
        if rest := _RATED.sub("", item).strip():
            slips.add(_left_over(rest, item))
        for found in _RATED.findall(item):
            with slips:
                yield _item(*found)


def _left_over(rest: str, item: str) -> Refusal:
    quoted = f"“{clip(rest, 40)}”"
    if re.match(r"range:? ?\d", rest, re.I):
        return Refusal(f"{quoted} needs a weapon just before it, as in Bow +2 range 12.")
    if is_armour(rest) and "Armour" in (_ability(found[0]) for found in _RATED.findall(item)):
        return Refusal(f"Put the armour’s name in brackets, as in Armour +2 ({clip(rest, 40)}).")
    if is_armour(rest):
        return Refusal(f"{quoted} needs a rating: +1 if light, +2 if medium or +3 if heavy.")
    ability = _ability_meant(rest)
    if meant := f"{ability} +1" if ability else near_miss(rest, _COMMON_KIT):
        return Misread(f"{quoted} is not understood. Did you mean {meant}?", [(rest, meant)])
    return Refusal(
        f"{quoted} is not understood. Abilities and weapons go like Axe +2. "
        "For a trait of your own, put (trait) after its name."
    )


def _item(typed: str, rating: str, inches: str, aside: str) -> _Item:
    if not (name := _DIVIDERS.sub("", typed.strip())):
        raise Refusal(f"“{clip(rating, 12)}” stands alone. Name it, as in Axe +2 or 21 points.")
    if name.lower().endswith(" (ability)"):
        name, aside = name.rpartition(" ")[0], "ability"
    name = read_name(name, "weapon’s name")
    if fold(aside) in ("weapon", "ability"):
        return _Item(name, rating, inches, fold(aside))
    if fold(aside) in ("armour", "armor"):
        return _Item(f"Armour ({unbracketed(name)})", rating, inches, "")
    return _Item(f"{name} ({aside})" if aside else name, rating, inches, "")


def _ability(name: str) -> str | None:
    """Return the ability in a name that may also describe it: `Chain armour`, `Shield (round)`."""
    words = re.sub(r"\(.*\)", "", fold(name)).split() or [""]
    return ABILITIES.get(words[-1] if words[-1] in ("armour", "armor", "shield") else " ".join(words))


def is_named_armour(name: str) -> bool:
    return not _ability(name) and is_armour(name)


def _description(ability: str, item: _Item) -> str:
    """Return what a name says beyond its ability and its rating."""
    graded = _GRADED.match(item.name)
    if graded and graded[1] and _GRADES[fold(graded[1])] == int(item.rating):
        return graded[3] or ""
    description = unbracketed(item.name)
    head, _, rest = description.partition(" ")
    return rest if ABILITIES.get(fold(head).rstrip(":")) == ability else description


def guess_remark(weapon: Weapon) -> str:
    cure = f"write {weapon} (armour) or {weapon} (ability)"
    return f"{weapon.name} is taken for a weapon. If it is not, {cure}."


def _ability_meant(name: str) -> str | None:
    """Return the ability that a name is a slip for, as are `Meele`, `Toughness` and `Melee Weapons`."""
    words = re.findall(r"[^\W\d]+", fold(name))
    if len(words) > 1:
        words = [word for word in words if word not in _ORDINARY]
    for word in words:
        stem = re.sub("(ness|ing|ed)$", "", word)
        meant = _BEGINNINGS.get(word) or ABILITIES.get(stem)
        if meant := meant or ABILITIES.get(near_miss(word, ABILITIES) or ""):
            return meant
    return None


def _check_for_slips(name: str, inches: str) -> None:
    # Only a weapon has a range, so a Blast pistol is one.
    if not (inches and " " in name) and (meant := _ability_meant(name)):
        cure = "Correct it, or rename the weapon."
        raise Misread(f"“{name}” looks like a slip for {meant}. {cure}", [(name, meant)])
    if fold(name) in _GUESSED_STATS or (len(name) > _LONG_PREFIX and near_miss(name, STATS)):
        raise Refusal(
            f"“{name}” looks like a statistic. Those are {listing(LIMITS)}, as in W3. "
            "Correct it, or rename the weapon."
        )


def _weapon(item: _Item) -> Weapon:
    name, rating, inches, kind = item
    if not kind:
        _check_for_slips(name, inches)
    if not (kind or inches or is_weapon(name)) and int(rating) > PLAYERS_WEAPON:
        raise Refusal(
            f"“{name}” is not a familiar weapon, and its rating is above {PLAYERS_WEAPON}. "
            "Put (weapon), (armour) or (ability) after the rating."
        )
    if not inches and "matchlock" in fold(name):
        inches = str(MATCHLOCK_RANGE)
    if not inches and _SHOOTS.search(fold(name)):
        raise Refusal(f"“{name}” needs a range, as in {name} +{clip(rating, 3)} range 12.")
    distance = number(inches, f"The range of {name}", 1, 120) if inches else 0
    return Weapon(
        name, number(rating, f"A weapon such as {name}", 1, HIGHEST_RATING), distance, declared=bool(kind)
    )
