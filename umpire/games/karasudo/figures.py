"""The archetypes, kit and statistics that a character can be built from. The archetypes are ours."""

from dataclasses import replace
from operator import attrgetter

from umpire.engine.figures import Archetype, Figures, Part, bounded
from umpire.engine.statistics import Step
from umpire.games.karasudo.profile import LIMITS, MATCHLOCK_RANGE, RATINGS, Profile, Weapon, step

_HEAVY_ARMOUR = 3
_WEAPONS = (
    Weapon("Knife", 1),
    Weapon("Axe", 2),
    Weapon("Katana", 2),
    Weapon("Mace", 2),
    Weapon("Naginata", 3),
    Weapon("Spear", 3),
    Weapon("Tetsubo", 3),
    Weapon("Bow", 2, 12),
    Weapon("Matchlock", 3, MATCHLOCK_RANGE),
)
_ABILITIES = {
    "Armour": "Taken off damage: 1 is light, 2 medium and 3 heavy",
    "Melee": "Added to attacks with a melee weapon",
    "Marksmanship": "Added to shots",
    "Brawl": "Added to attacks with no weapon",
    "Leadership": "Makes it the leader. Added to initiative, if above its Awareness",
    "Regeneration": "Health regained each round (house rule)",
}
_LEFT_TO_PLAYERS = "Costs points, but Umpire does not act on it: it is left to the players"


def _weapon(weapon: Weapon) -> Part:
    def give(profile: Profile, by: int) -> Profile:
        others = tuple(held for held in profile.weapons if held.name != weapon.name)
        return replace(profile, weapons=(*others, weapon) if by > 0 else others)

    hands = "two-handed, so no shield" if weapon.two_handed else "one-handed"
    return Part(give, f"+{weapon.rating} damage, {f'range {weapon.range}' if weapon.range else hands}")


def _rating(name: str) -> Step:
    def move(profile: Profile, by: int) -> Profile:
        ratings = dict(profile.abilities) | {name: min(profile.rating(name) + by, RATINGS[name])}
        return replace(profile, abilities=tuple(it for it in ratings.items() if it[0] != name or it[1] > 0))

    return move


def _ability(name: str) -> Part:
    most = _HEAVY_ARMOUR if name == "Armour" else RATINGS[name]
    about = _ABILITIES.get(name, _LEFT_TO_PLAYERS)
    return bounded(_rating(name), lambda profile: profile.rating(name), about, 0, most)


def _attribute(field: str, letter: str, about: str) -> Part:
    return bounded(step(field), attrgetter(field), about, 1, LIMITS[letter])


FIGURES = Figures(
    archetypes={
        "Peasant": Archetype("V2 A2 W2 Aw2 S1, Spear +3", "Cheap and unarmoured"),
        "Ashigaru": Archetype("V3 A3 W2 Aw2 S1, Armour +1, Spear +3, Melee +1", "A soldier with a spear"),
        "Samurai": Archetype("V3 A3 W3 Aw3 S1, Armour +2, Katana +2, Melee +2", "An armoured swordsman"),
        "Archer": Archetype("V2 A3 W2 Aw3 S1, Bow +2 range 12, Knife +1, Marksmanship +2", "Has a bow"),
        "Ninja": Archetype("V2 A5 W2 Aw4 S1, Katana +2, Melee +2", "Three Actions, and hard to hit"),
        "Monk": Archetype("V4 A3 W3 Aw2 S1, Naginata +3, Melee +1, Brawl +1", "Strong, with no armour"),
    },
    kit={
        "Shield": Part(_rating("Shield"), "Takes 1 off damage. Needs a one-handed weapon"),
        **{weapon.name: _weapon(weapon) for weapon in _WEAPONS},
    },
    statistics={
        "Vigour": _attribute("vigour", "V", "V: adds to damage dealt, and lessens damage taken"),
        "Agility": _attribute("agility", "A", "A: attack, defence and movement. Half of it is its Actions"),
        "Awareness": _attribute("awareness", "Aw", "Aw: the leader’s is added to initiative"),
        **{name: _ability(name) for name in _ABILITIES},
        "W": _attribute("w", "W", "Health is V + W, unless you set it (house rule)"),
        "S": _attribute("s", "S", "Costs points, but no rule that we have uses it"),
        "Health": Part(step("health"), "H: damage it can take", attrgetter("health"), for_players=False),
        "Actions": Part(step("actions"), "#: actions in a round", attrgetter("actions"), for_players=False),
        **{name: _ability(name) for name in RATINGS if name not in (*_ABILITIES, "Shield")},
    },
    own_kit=lambda profile: {weapon.name: _weapon(weapon) for weapon in profile.weapons},
)
