"""Profiles and battles that HAVOC's tests share."""

from tests.support.skirmish import Skirmish

RED_FIRST = (6, 1)
PLAIN = "MOV 5, MAD 2, RDF 1, DMG 1, ARM 1"
HERO, FOE, PAL = f"Hero: {PLAIN}, Wounds", f"Foe: {PLAIN}, Wounds", f"Pal: {PLAIN}"
ARCHER = f"Archer: {PLAIN}, RAT 2, range 6, Wounds"
SEER, BEARER = f"Seer: {PLAIN}, RAT 1, Magus", f"Bearer: {PLAIN}, Standard Bearer"


def chat(red, blue, **house_rules):
    """Begin a chat game with no map, in which Red has Momentum."""
    return Skirmish("havoc", red, blue, "chat", dice=RED_FIRST, **house_rules)
