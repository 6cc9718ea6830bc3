"""The kit that a made-up figure can be given. The weapons are those of the ready-made forces."""

from dataclasses import replace

from umpire.engine.figures import Figures, one_of
from umpire.engine.statistics import item
from umpire.games.joyous.profile import DAGGER, TRAITS, Item, Profile

_WEAPONS = (
    Item("Sabre", (), 2),
    Item("Sword", ("steel",), 3),
    Item("Spear", ("impaling", "reach"), 2),
    Item("Mace", ("magical",), 4),
    Item("Maul", ("two-handed",), 5),
)


def _step_impact(profile: Profile, by: int) -> Profile:
    if not profile.weapon or not (impact := profile.weapon.impact + by):
        return profile
    return replace(profile, weapon=replace(profile.weapon, impact=impact))


FIGURES = Figures(
    kit={
        **{str(weapon): one_of("weapon", weapon) for weapon in _WEAPONS},
        **{name.capitalize(): one_of("off_hand", Item(name)) for name in ("Shield", "Buckler", DAGGER)},
        **{trait: item("traits", trait) for trait in TRAITS},
    },
    statistics={"Impact": _step_impact},
)
