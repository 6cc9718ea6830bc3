"""A Karasudo character, what follows from its statistics, and the author's own line for it."""

from dataclasses import dataclass, replace
from functools import cached_property

from umpire.engine import house_traits
from umpire.engine.equipment import is_weapon
from umpire.engine.profile_items import over
from umpire.engine.statistics import Step
from umpire.limits import HEALTH

# Each ability's highest rating for a player. Enchanted armour passes 3, so that limit is ours.
RATINGS = {"Armour": 10, "Shield": 1, "Brawl": 5, "Melee": 5, "Marksmanship": 5} | dict.fromkeys(
    ["Leadership", "Regeneration", "Reactions", "Tough", "Fear", "Flight", "Blast", "Dominate", "Snare"], 10
)
MATCHLOCK_RANGE = 10
LIMITS = {"V": 20, "A": 20, "W": 20, "Aw": 20, "S": 20, "H": HEALTH, "#": 10, "K": 100}
PLAYERS_WEAPON = 3
PLAYERS_OWN_ABILITY = 10
HIGHEST = LIMITS | dict.fromkeys(("V", "A", "W", "Aw", "S"), 40)
"""How far a game master may take each statistic."""
HIGHEST_RATING = 20
_ACTED_ON = ("Armour", "Shield", "Brawl", "Melee", "Marksmanship", "Leadership", "Regeneration")
AT_LEAST_ONE = ("A", "H", "#")
DERIVED = {"H": "health", "#": "actions", "K": "k"}
"""The statistics that may follow from the others, and the field of each."""


@dataclass(frozen=True)
class Weapon:
    name: str
    rating: int
    range: int = 0
    declared: bool = False
    """Whether the player marked it `(weapon)`, so that its name is not questioned."""

    @property
    def is_guess(self) -> bool:
        return not (self.declared or self.range or is_weapon(self.name))

    @property
    def two_handed(self) -> bool:
        return self.rating >= 3 and not self.range

    def __str__(self) -> str:
        missile = f" range {self.range}" if self.range else ""
        return f"{self.name} +{self.rating}{missile}{' (weapon)' if self.declared else ''}"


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
    """Each name and rating: first the abilities in the rules, and then the player's own."""
    weapons: tuple[Weapon, ...]
    descriptions: tuple[tuple[str, str], ...]
    """What the player calls an ability, to no effect: Armour may be chainmail."""
    offsets: tuple[tuple[str, int], ...]
    """Each of H, # and K that the player did not set, and how far a campaign has moved it from the usual."""
    house_traits: tuple[str, ...] = ()

    @cached_property
    def usual(self) -> dict[str, int]:
        actions = min(LIMITS["#"], (self.agility + 1) // 2)
        return {"H": max(1, self.vigour + self.w), "#": actions, "K": self.w + self.awareness}

    def rating(self, ability: str) -> int:
        return dict(self.abilities).get(ability, 0)

    def weapon(self, name: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)

    @cached_property
    def melee_weapons(self) -> tuple[str, ...]:
        """The names, best first. The first is the default, so it must leave any shield in use."""
        shield = self.rating("Shield") > 0
        best = sorted(self.weapons, key=lambda weapon: (shield and weapon.two_handed, -weapon.rating))
        return tuple(weapon.name for weapon in best if not weapon.range)

    @cached_property
    def missile_weapons(self) -> tuple[str, ...]:
        return tuple(weapon.name for weapon in sorted(self.weapons, key=lambda w: -w.rating) if weapon.range)

    @property
    def points(self) -> int:
        attributes = self.vigour + self.agility + self.w + self.awareness + self.s
        return attributes + sum(dict(self.abilities).values()) + sum(weapon.rating for weapon in self.weapons)


def past_limits(profile: Profile) -> list[str]:
    p = profile
    statistics = zip(LIMITS, (p.vigour, p.agility, p.w, p.awareness, p.s), strict=False)
    return over(
        *((name, value, LIMITS[name]) for name, value in statistics),
        *((f"{name} +", rating, RATINGS.get(name, PLAYERS_OWN_ABILITY)) for name, rating in p.abilities),
        *((f"{weapon.name} +", weapon.rating, PLAYERS_WEAPON) for weapon in p.weapons),
    )


def left_to_players(profile: Profile) -> list[str]:
    idle = [f"{name} +{rating}" for name, rating in profile.abilities if name not in _ACTED_ON]
    return [*idle, *profile.house_traits]


def derive(profile: Profile) -> Profile:
    """Work out each statistic that the player did not set."""
    values = {
        DERIVED[name]: min(LIMITS[name], max(int(name in AT_LEAST_ONE), profile.usual[name] + offset))
        for name, offset in profile.offsets
    }
    return replace(profile, **values)  # type: ignore[arg-type]


def step(field: str) -> Step:
    """Return a campaign's step for a statistic. A derived one keeps its formula, and gains an offset."""

    def move(profile: Profile, by: int) -> Profile:
        if (value := getattr(profile, field) + by) < 1 and field in DERIVED.values():
            return profile
        offsets = tuple((name, offset + by * (DERIVED[name] == field)) for name, offset in profile.offsets)
        return derive(replace(profile, offsets=offsets, **{field: value}))

    return move


def derived(profile: Profile) -> dict[str, str]:
    return {name: _written(profile, name) for name, offset in profile.offsets if not offset}


def _written(profile: Profile, name: str) -> str:
    """Write H, # or K. A bare one at its usual value reads as derived, so the other cases are marked."""
    value, offset = getattr(profile, DERIVED[name]), dict(profile.offsets).get(name)
    if offset is None and value == profile.usual[name]:
        return f"{name}{value} (fixed)"
    return f"{name}{value} (usual {offset:+})" if offset else f"{name}{value}"


def write(profile: Profile) -> str:
    p = profile
    formulas = " ".join(_written(p, name) for name in DERIVED)
    rated = [_written_ability(p, name, rating) for name, rating in p.abilities] + list(map(str, p.weapons))
    rated += house_traits.written(p.house_traits)
    return (
        f"V{p.vigour} A{p.agility} W{p.w} Aw{p.awareness} S{p.s} / {formulas}"
        f" – Abilities: {', '.join(rated) or 'None'} – ({p.points} points)"
    )


def _written_ability(profile: Profile, name: str, rating: int) -> str:
    description = dict(profile.descriptions).get(name) if name in RATINGS else "ability"
    return f"{name} +{rating}" + (f" ({description})" if description else "")


def guesses(profile: Profile) -> dict[str, dict[str, Profile]]:
    found = {}
    for weapon in (weapon for weapon in profile.weapons if weapon.is_guess):
        name, rating = weapon.name, weapon.rating
        without = replace(profile, weapons=tuple(other for other in profile.weapons if other != weapon))
        armoured = replace(
            without,
            abilities=(("Armour", rating), *profile.abilities),
            descriptions=(("Armour", unbracketed(name)), *profile.descriptions),
        )
        declared = tuple(replace(it, declared=True) if it == weapon else it for it in profile.weapons)
        found[name] = ({} if profile.rating("Armour") else {"armour": armoured}) | {
            "an ability": replace(without, abilities=(*profile.abilities, (name, rating))),
            "a weapon": replace(profile, weapons=declared),
        }
    return found


def unbracketed(name: str) -> str:
    """Remove a name's brackets, so that it can stand inside others."""
    return " ".join(name.replace("(", " ").replace(")", " ").split())


def about(profile: Profile) -> list[str]:
    """List the weapons by their use."""
    lines = []
    for kind, names in (("Melee", profile.melee_weapons), ("Missile", profile.missile_weapons)):
        if weapons := [_described(weapon, names[0]) for weapon in profile.weapons if weapon.name in names]:
            lines.append(f"{kind} weapons: {', '.join(weapons)}")
    if not profile.melee_weapons:
        lines.append("It has no melee weapon, so it brawls.")
    return lines


def _described(weapon: Weapon, default: str) -> str:
    use = f"range {weapon.range}" if weapon.range else "two-handed" if weapon.two_handed else "one-handed"
    return f"{weapon.name} +{weapon.rating} ({use}{', the default' if weapon.name == default else ''})"
