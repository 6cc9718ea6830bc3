"""What a figure's house cost depends on."""

from math import log

from umpire.games.joyous.profile import DAGGER, TRAITS, Profile


def factors(profile: Profile) -> dict[str, float]:
    weapon, off_hand = profile.weapon, profile.off_hand
    return {
        "log Body": log(profile.body),
        "Armour": profile.armour,
        "Size": profile.size,
        "armed": weapon is not None,
        # Only Impact above 3 weakens a save.
        "Impact above 3": max(0, weapon.impact - 3) if weapon else 0,
        **{quality: bool(weapon and quality in weapon.qualities) for quality in ("impaling", "reach")},
        "shield or buckler": bool(off_hand and off_hand.name != DAGGER),
        **{trait: trait in profile.traits for trait in TRAITS},
    }
