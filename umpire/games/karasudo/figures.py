"""The kit and abilities that a made-up character can be given. The weapons are the ready-made forces'."""

from dataclasses import replace

from umpire.engine.figures import Figures
from umpire.engine.statistics import Step
from umpire.games.karasudo.profile import MATCHLOCK_RANGE, RATINGS, Profile, Weapon

_WEAPONS = (
    Weapon("Knife", 1),
    Weapon("Axe", 2),
    Weapon("Katana", 2),
    Weapon("Naginata", 3),
    Weapon("Spear", 3),
    Weapon("Tetsubo", 3),
    Weapon("Bow", 2, 12),
    Weapon("Matchlock", 3, MATCHLOCK_RANGE),
)


def _weapon(weapon: Weapon) -> Step:
    def step(profile: Profile, by: int) -> Profile:
        others = tuple(held for held in profile.weapons if held.name != weapon.name)
        return replace(profile, weapons=(*others, weapon) if by > 0 else others)

    return step


def _ability(name: str) -> Step:
    def step(profile: Profile, by: int) -> Profile:
        ratings = dict(profile.abilities) | {name: min(profile.rating(name) + by, RATINGS[name])}
        return replace(profile, abilities=tuple(it for it in ratings.items() if it[0] != name or it[1] > 0))

    return step


FIGURES = Figures(
    kit={"Shield": _ability("Shield"), **{weapon.name: _weapon(weapon) for weapon in _WEAPONS}},
    statistics={name: _ability(name) for name in ("Armour", "Melee", "Marksmanship", "Brawl")},
)
