"""A Karasudo character, read from and written as the author's own profile line."""

import re
from dataclasses import dataclass
from functools import cached_property

from umpire.errors import Refusal
from umpire.games.items import items, near_miss, number, once
from umpire.limits import HEALTH
from umpire.words import clip, fold, listing, plain, read_name

# Each ability's highest rating. Enchanted armour passes 3, so that limit is ours.
RATINGS = {"Armour": 10, "Shield": 1, "Brawl": 5, "Melee": 5, "Marksmanship": 5} | dict.fromkeys(
    ["Leadership", "Regeneration", "Reactions", "Tough", "Fear", "Flight", "Blast", "Dominate", "Snare"], 10
)
_ABILITIES = {fold(name): name for name in RATINGS} | {"armor": "Armour"}
_SHOOTS = re.compile(r"\b((long|short|cross)?bow|yumi|sling|musket|arquebus|teppo|pistol)s?$")
MATCHLOCK_RANGE = 10

_LIMITS = {"V": 20, "A": 20, "W": 20, "Aw": 20, "S": 20, "H": HEALTH, "#": 10, "K": 100}
_STATS = {fold(name): name for name in _LIMITS} | {
    "vigour": "V",
    "vigor": "V",
    "agility": "A",
    "awareness": "Aw",
    "health": "H",
    "actions": "#",
}
_STAT = re.compile(rf"(?<![^\s,;/(\d-])({'|'.join(sorted(_STATS, key=len)[::-1])}) ?[:=]? ?(-?\d+)", re.I)
_POINTS = re.compile(r"\(? ?(\d+) ?(?:points?|pts?)\b\.? ?\)?|\bpoints:? ?(\d+)", re.I)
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


def is_statistic(label: str) -> bool:
    return fold(label) in _STATS


def write(profile: Profile) -> str:
    p = profile
    rated = [f"{name} +{rating}" for name, rating in p.abilities] + [str(weapon) for weapon in p.weapons]
    return (
        f"V{p.vigour} A{p.agility} W{p.w} Aw{p.awareness} S{p.s} / H{p.health} #{p.actions} K{p.k}"
        f" – Abilities: {', '.join(rated) or 'None'} – ({p.points} points)"
    )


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
    if typed_points and (typed := int(typed_points[1] or typed_points[2])) != profile.points:
        remarks.append(f"It comes to {profile.points} points, not {typed}.")
    return profile, remarks


def _read_stats(text: str) -> tuple[dict[str, int], list[str]]:
    stats: dict[str, int] = {}
    for label, value in _STAT.findall(text):
        name = _STATS[fold(label)]
        once(stats, name, number(value, name, int(name in ("A", "H", "#")), _LIMITS[name]))
    if missing := [name for name in ("V", "A", "W", "Aw", "S") if name not in stats]:
        verb = "is" if len(missing) == 1 else "are"
        raise Refusal(f"{listing(missing)} {verb} missing. A profile needs all five, as in V3 A3 W3 Aw3 S1.")
    usual = {"H": max(1, stats["V"] + stats["W"]), "#": (stats["A"] + 1) // 2, "K": stats["W"] + stats["Aw"]}
    remarks = [
        f"{name}{stats[name]} is above the usual {name}{usual[name]}, and costs no points."
        for name in ("H", "#")
        if stats.get(name, 0) > usual[name]
    ]
    return usual | stats, remarks


def _read_rated(text: str) -> tuple[dict[str, int], tuple[Weapon, ...]]:
    abilities: dict[str, int] = {}
    weapons: dict[str, Weapon] = {}
    for item in items(re.sub(r", ?(?=range:? ?\d)", " ", text, flags=re.I)):
        item = _DIVIDERS.sub("", item)
        if fold(item) == "shield":
            item += " +1"
        if rest := _RATED.sub("", item).strip():
            raise Refusal(f"“{clip(rest, 40)}” is not understood. Abilities and weapons go like Axe +2.")
        for typed, rating, reach in _RATED.findall(item):
            name = read_name(_DIVIDERS.sub("", typed.strip()), "weapon’s name")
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


def _weapon(name: str, rating: str, reach: str) -> Weapon:
    if meant := near_miss(name, _ABILITIES):
        raise Refusal(
            f"“{name}” looks like a slip for {_ABILITIES[meant]}. Correct it, or rename the weapon."
        )
    if not reach and "matchlock" in fold(name):
        reach = str(MATCHLOCK_RANGE)
    if not reach and _SHOOTS.search(fold(name)):
        raise Refusal(f"{name} needs a range, as in {name} +{clip(rating, 3)} range 12.")
    distance = number(reach, f"The range of {name}", 1, 120) if reach else 0
    return Weapon(name, number(rating, f"A weapon such as {name}", 1, 3), distance)
