"""The banner, and a player's word for a distance."""

import pytest

from tests.games.havoc.support import ARCHER, BEARER, FOE, HERO, PAL, SEER, chat, mapped
from tests.support.skirmish import refused


def test_with_no_map_ranges_are_the_players_word():
    fight = chat([ARCHER, SEER, BEARER], [FOE], augment_limit=3, banner_dice=2)
    with refused("Augmentation"):
        fight.shoot("Archer", modifiers="augment 1")
    fight.act("Seer", "prepare")
    for action in ("banner", "near magus", "buy move"):
        fight.act("Archer", action)
    assert fight.shoot("Archer", dice=[1] * 5 + [5]).fact("attack").dice == [1] * 5 + [5]
    assert fight.augmentation("Seer") == 1
    assert fight.banner_dice() == {"Archer": 2, "Bearer": 2}


@pytest.mark.parametrize(("square", "gains"), [("G1", {"Bearer": 1, "Pal": 1}), ("H1", {"Bearer": 1})])
def test_a_banner_reaches_6_inches(square, gains):
    assert mapped([BEARER, PAL], [FOE], Bearer="A1", Pal=square).banner_dice() == gains


def test_only_a_side_with_a_bearer_can_claim_the_banner():
    fight = chat([HERO, BEARER], [FOE])
    with refused("Standard Bearer"):
        fight.act("Foe", "banner")
    assert fight.act("Hero", "banner").kinds == ["declare"] and fight.banner_dice() == {
        "Hero": 1,
        "Bearer": 1,
    }
    assert fight.act("Hero", "banner").kinds == ["undeclare"] and fight.banner_dice() == {"Bearer": 1}
