"""What a stand's suggested cost depends on."""

from math import log, log1p

from umpire.games.crusader.profile import ARMOUR, MORALE, RANGES, SKILLS, Profile


def factors(profile: Profile) -> dict[str, float]:
    p = profile
    shoots = bool(p.missiles and p.matk)
    return {
        "Morale": MORALE.index(p.morale),
        "CS": SKILLS.index(p.cs),
        "Armour": ARMOUR.index(p.armour),
        "T&L": p.training,
        "log Wnd": log(p.wnd),
        "log Hatk": log1p(p.hatk),
        "log Move": log1p(p.move),
        "log Matk": log1p(p.matk) if shoots else 0,
        "BS": SKILLS.index(p.bs) if shoots else 0,
        "range": RANGES[p.missiles[0]] / 6 if shoots else 0,
    }
