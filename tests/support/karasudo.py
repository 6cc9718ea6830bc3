"""Karasudo profiles, for tests of what all the games share."""

AXEL = (
    "Axel: V3 A3 W3 Aw3 S1 / H6 #2 K6 – Abilities: Armour +2, Shield +1, Axe +2, Brawl +1, Melee +2"
    " – (21 points)"
)
PLAIN = "V3 A3 W3 Aw3 S1"
RED_FIRST = (10, 1)
BLUE_FIRST = (1, 10)


def plain(*names):
    return [f"{name}: {PLAIN}" for name in names]
