"""A Karasudo character, read from and written as the author's own profile line."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from umpire.errors import Refusal
from umpire.games.items import from_cell, is_weapon, items, missing, near_miss, number, once
from umpire.limits import HEALTH
from umpire.words import clip, fold, listing, plain, read_name

# Each ability's highest rating. Enchanted armour passes 3, so that limit is ours.
RATINGS = {"Armour": 10, "Shield": 1, "Brawl": 5, "Melee": 5, "Marksmanship": 5} | dict.fromkeys(
    ["Leadership", "Regeneration", "Reactions", "Tough", "Fear", "Flight", "Blast", "Dominate", "Snare"], 10
)
_ABILITIES = {fold(name): name for name in RATINGS} | {"armor": "Armour"}
_SHOOTS = re.compile(r"\b((long|short|cross)?bow|yumi|sling|musket|arquebus|teppo|pistol)s?$")
MATCHLOCK_RANGE = 10
# One letter from an ability, and yet at home in a weapon's name.
_ORDINARY = {"light", "fight", "beast", "bear", "rear", "rough", "touch", "snake", "spare"}
# What players take W, S and K to stand for. The author does not say.
_GUESSED_STATS = {"will", "willpower", "wits", "wounds", "strength", "speed", "skill", "stamina", "ki"}
_LONG_PREFIX = 5
_BEGINNINGS = {key[:end]: name for key, name in _ABILITIES.items() for end in range(_LONG_PREFIX, len(key))}

_LIMITS = {"V": 20, "A": 20, "W": 20, "Aw": 20, "S": 20, "H": HEALTH, "#": 10, "K": 100}
_FORMULAS = (("H", "V + W"), ("K", "W + Aw"))
_STATS = {fold(name): name for name in _LIMITS} | {
    "vigour": "V",
    "vigor": "V",
    "agility": "A",
    "awareness": "Aw",
    "health": "H",
    "actions": "#",
}
_STAT = re.compile(rf"(?<![^\s,;/(\d-])({'|'.join(sorted(_STATS, key=len)[::-1])}) ?[:=]? ?(-?\d+)", re.I)
_POINTS = re.compile(
    r"\(? ?(\d+) ?(?:points?|pts?)\b\.? ?\)?|\bpoints:? ?(\d+)|(?<=[\d)]) - \(?(\d+)\)?$", re.I
)
_HEADING = re.compile(r"\babilit(?:y|ies)\b ?:?( ?none\b)?", re.I)
_DIVIDERS = re.compile(r"^(?:[-/|]+(?: |$))+|(?: [-/|]+)+$")
_RATED = re.compile(r"([^+]*?[^+ :])[ :]*(?:\+ ?| )(\d+)(?:[ ,]*\(?range:? ?(\d+)\"?\)?)?(?= |$)", re.I)


@dataclass(frozen=True)
class Weapon:
    name: str
    rating: int
    range: int = 0

    @property
    def two_handed(self) -> bool:
        return self.rating == 3 and not self.range

    def __str__(self) -> str:
        return f"{self.name} +{self.rating}" + (f" range {self.range}" if self.range else "")


@dataclass(frozen=True)
class Profile:
    vigour: int
    agility: int
    w: int
    awareness: int
    s: int
    health: int
    actions: int
    k: int
    abilities: tuple[tuple[str, int], ...]
    weapons: tuple[Weapon, ...]

    @cached_property
    def _ratings(self) -> dict[str, int]:
        return dict(self.abilities)

    def rating(self, ability: str) -> int:
        return self._ratings.get(ability, 0)

    def weapon(self, name: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)

    @cached_property
    def melee_weapons(self) -> tuple[str, ...]:
        """The default first: the best that leaves any shield in use."""
        shield = self.rating("Shield") > 0
        best = sorted(self.weapons, key=lambda weapon: (shield and weapon.two_handed, -weapon.rating))
        return tuple(weapon.name for weapon in best if not weapon.range)

    @cached_property
    def missile_weapons(self) -> tuple[str, ...]:
        return tuple(weapon.name for weapon in sorted(self.weapons, key=lambda w: -w.rating) if weapon.range)

    @property
    def points(self) -> int:
        attributes = self.vigour + self.agility + self.w + self.awareness + self.s
        return attributes + sum(self._ratings.values()) + sum(weapon.rating for weapon in self.weapons)


def cell(heading: str, value: str) -> str | None:
    """Read a cell. A 0 under an ability or a weapon means that the character lacks it."""
    column = fold(heading)
    known = column in _STATS or column in _ABILITIES or column == "range" or is_weapon(column)
    item = from_cell(heading, value, known)
    return "" if item and value == "0" and column not in _STATS else item


def write(profile: Profile) -> str:
    p = profile
    rated = [f"{name} +{rating}" for name, rating in p.abilities] + [str(weapon) for weapon in p.weapons]
    return (
        f"V{p.vigour} A{p.agility} W{p.w} Aw{p.awareness} S{p.s} / H{p.health} #{p.actions} K{p.k}"
        f" – Abilities: {', '.join(rated) or 'None'} – ({p.points} points)"
    )


def about(profile: Profile) -> list[str]:
    """Any unknown name becomes a weapon, so the player is shown which did."""
    lines = []
    for kind, names in (("Melee", profile.melee_weapons), ("Missile", profile.missile_weapons)):
        if weapons := [_described(weapon, names) for weapon in profile.weapons if weapon.name in names]:
            lines.append(f"{kind} weapons: {', '.join(weapons)}")
    if not profile.melee_weapons:
        lines.append("It has no melee weapon, so it brawls.")
    return lines


def _described(weapon: Weapon, best_first: tuple[str, ...]) -> str:
    hands = "two-handed" if weapon.two_handed else "one-handed"
    use = f"range {weapon.range}" if weapon.range else hands
    default = ", the default" if weapon.name == best_first[0] else ""
    return f"{weapon.name} +{weapon.rating} ({use}{default})"


def _usual(vigour: int, agility: int, w: int, awareness: int) -> dict[str, int]:
    return {"H": max(1, vigour + w), "#": (agility + 1) // 2, "K": w + awareness}


def read(details: str) -> tuple[Profile, list[str]]:
    text = plain(details)
    typed_points = _POINTS.search(text)
    text = _HEADING.sub(",", _POINTS.sub(",", text, count=1))
    stats, remarks = _read_stats(text)
    abilities, weapons = _read_rated(_STAT.sub(",", text))
    profile = Profile(
        stats["V"], stats["A"], stats["W"], stats["Aw"], stats["S"], stats["H"], stats["#"], stats["K"],
        tuple((name, abilities[name]) for name in RATINGS if name in abilities),
        weapons,
    )  # fmt: skip
    in_hand = [weapon for weapon in weapons if not weapon.range]
    if "Shield" in abilities and in_hand and all(weapon.two_handed for weapon in in_hand):
        raise Refusal(
            f"{in_hand[0]} is two-handed, and cannot be used with a shield. "
            "Drop the shield, or add a one-handed weapon."
        )
    if typed_points and (typed := int(typed_points[typed_points.lastindex or 0])) != profile.points:
        remarks.append(f"It comes to {profile.points} points, not {typed}.")
    return profile, remarks


def _read_stats(text: str) -> tuple[dict[str, int], list[str]]:
    stats: dict[str, int] = {}
    for label, value in _STAT.findall(text):
        name = _STATS[fold(label)]
        once(stats, name, number(value, name, int(name in ("A", "H", "#")), _LIMITS[name]))
    if absent := [name for name in ("V", "A", "W", "Aw", "S") if name not in stats]:
        raise missing(absent, "A profile needs all five, as in V3 A3 W3 Aw3 S1.")
    usual = _usual(stats["V"], stats["A"], stats["W"], stats["Aw"])
    remarks = [
        f"{name}{stats[name]} is above the usual {name}{usual[name]}, and costs no points."
        for name in ("H", "#")
        if stats.get(name, 0) > usual[name]
    ]
    if ours := [f"{name}{usual[name]} is {formula}" for name, formula in _FORMULAS if name not in stats]:
        remarks.append(f"{listing(ours)}: our house formula for what is left out, and not the author’s.")
    return usual | stats, remarks


# A campaign reads a profile again for each step of an injury, and these stay the same.
@lru_cache(16)
def _read_rated(text: str) -> tuple[Mapping[str, int], tuple[Weapon, ...]]:
    abilities: dict[str, int] = {}
    weapons: dict[str, Weapon] = {}
    for item in items(re.sub(r", ?(?=range:? ?\d)", " ", text, flags=re.I)):
        item = _DIVIDERS.sub("", item)
        if fold(item) == "shield":
            item += " +1"
        if rest := _RATED.sub("", item).strip():
            guess = f" Did you mean {meant} +1?" if (meant := _ability_meant(rest)) else ""
            raise Refusal(
                f"“{clip(rest, 40)}” is not understood.{guess} Abilities and weapons go like Axe +2."
            )
        for typed, rating, reach in _RATED.findall(item):
            if not (name := _DIVIDERS.sub("", typed.strip())):
                raise Refusal(f"{clip(rating, 12)} stands alone. Name it, as in Axe +2 or 21 points.")
            name = read_name(name, "weapon’s name")
            # Armour may be named for colour: `Chain armour`, `Armour (chainmail)`.
            words = re.sub(r"\(.*\)", "", fold(name)).split() or [""]
            ability = _ABILITIES.get(words[-1]) if words[-1] in ("armour", "armor", "shield") else None
            if ability := ability or _ABILITIES.get(" ".join(words)):
                if reach:
                    raise Refusal(f"{ability} is not a weapon, so it has no range. Leave the range out.")
                once(abilities, ability, number(rating, ability, 1, RATINGS[ability]))
            else:
                once(weapons, fold(name), _weapon(name, rating, reach))
    return abilities, tuple(weapons.values())


def _ability_meant(name: str) -> str | None:
    """`Meele`, `Marksman`, `Toughness`, `Heavy Armuor` and `Melee Weapons` are no weapons."""
    words = re.findall(r"[^\W\d]+", fold(name))
    if len(words) > 1:
        words = [word for word in words if word not in _ORDINARY]
    for word in words:
        stem = re.sub("(ness|ing|ed)$", "", word)
        if (
            meant := _BEGINNINGS.get(word)
            or _ABILITIES.get(stem)
            or _ABILITIES.get(near_miss(word, _ABILITIES) or "")
        ):
            return meant
    return None


def _weapon(name: str, rating: str, reach: str) -> Weapon:
    # Only a weapon has a range, so a Blast pistol is one.
    if not (reach and " " in name) and (meant := _ability_meant(name)):
        raise Refusal(f"“{name}” looks like a slip for {meant}. Correct it, or rename the weapon.")
    if fold(name) in _GUESSED_STATS or (len(name) > _LONG_PREFIX and near_miss(name, _STATS)):
        raise Refusal(
            f"“{name}” looks like a statistic. Those are {listing(_LIMITS)}, as in W3. "
            "Correct it, or rename the weapon."
        )
    if not reach and "matchlock" in fold(name):
        reach = str(MATCHLOCK_RANGE)
    if not reach and _SHOOTS.search(fold(name)):
        raise Refusal(f"{name} needs a range, as in {name} +{clip(rating, 3)} range 12.")
    distance = number(reach, f"The range of {name}", 1, 120) if reach else 0
    return Weapon(name, number(rating, f"A weapon such as {name}", 1, 3), distance)
