"""Profiles and dice for the tests."""

RED_FIRST, BLUE_FIRST = (10, 1), (1, 10)
MISSES = (1,) * 16
"""A drawn melee between two plain units."""
LADDER = tuple(range(3, 11))
"""Eight attack dice that reveal the number needed: they deal 11 wounds less that number."""

KNIGHTS = "Norman Knights (6): Veteran, CS good, T&L 8, Move 8, Heavy, cavalry, lance, 3 wide, 45 points"
FYRD = "Saxon Fyrd (8) Trained average poor 3 2 0 6 4 Light infantry, spear, 20 points"


def unit(name, notes="", stands=8, morale="Trained", armour="Light", move=4):
    """With nothing said, it rolls 8 dice, is wounded on a 7, and is 2 deep."""
    return f"{name} ({stands}): {morale}, T&L 6, Move {move}, {armour}, {notes}"


def faces(*throws):
    """Return table dice for throws of eight, given how many of each throw wound."""
    return " ".join("10 " * wounds + "1 " * (8 - wounds) for wounds in throws)
