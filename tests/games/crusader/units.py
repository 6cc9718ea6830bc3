"""Profiles for the tests."""

KNIGHTS = "Norman Knights (6): Veteran, CS good, T&L 8, Move 8, Heavy, cavalry, lance, 3 wide, 45 points"
FYRD = "Saxon Fyrd (8) Trained average poor 3 2 0 6 4 Light infantry, spear, 20 points"


def unit(name, notes="", stands=8, morale="Trained", armour="Light", move=4):
    """With nothing said, it rolls 8 dice, is wounded on a 7, and is 2 deep."""
    return f"{name} ({stands}): {morale}, T&L 6, Move {move}, {armour}, {notes}"
