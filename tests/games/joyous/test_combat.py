import pytest

from tests.games.joyous.figures import (
    ARMOURED,
    LOSE_BY_1,
    PLAIN,
    TIE,
    WIN_BY_1,
    WIN_BY_2,
    WIN_BY_3,
    attack,
    effects,
    fates,
    table,
    won,
)
from tests.support.skirmish import Skirmish, refused

OUT, DEAD, EFFECT, NOTHING = "Bek out", "Bek dead", "Ahl picks", ""
SPEAR, HEADLONG = "Body 3, Spear (impaling)", "Body 1, Sword, Headlong"


def test_three_against_none_allows_no_save():
    game = table()
    with refused("6 dice"):
        attack(game, f"{WIN_BY_3} 1")
    assert attack(game, WIN_BY_3).house == []
    assert fates(game) == DEAD


def test_a_save_offers_the_three_effects_that_need_nothing():
    assert effects(won()) == ["push back", "maneuver", "fall back"]


@pytest.mark.parametrize(
    ("mine", "theirs", "dice", "fate"),
    [
        (PLAIN, PLAIN, "3 4 4 4 4 4", OUT),
        (PLAIN, PLAIN, WIN_BY_2, DEAD),
        (PLAIN, PLAIN, LOSE_BY_1, "Ahl out"),
        (PLAIN, PLAIN, "1 6 6 1 6 6 4 4", NOTHING),
        (PLAIN, ARMOURED, f"{WIN_BY_2} 3", DEAD),
        (PLAIN, ARMOURED, f"{WIN_BY_2} 2", EFFECT),
        (PLAIN, ARMOURED, TIE, NOTHING),
        (SPEAR, PLAIN, WIN_BY_1, DEAD),
        (SPEAR, ARMOURED, WIN_BY_2, DEAD),
        (SPEAR, PLAIN, TIE, NOTHING),
        (PLAIN, SPEAR, LOSE_BY_1, "Ahl dead"),
        (HEADLONG, PLAIN, WIN_BY_1, DEAD),
        (PLAIN, HEADLONG, "4 4 4 1", "Ahl out"),
        ("Body 1, Spear (impaling), Headlong", ARMOURED, WIN_BY_1, DEAD),
        (PLAIN, f"{ARMOURED}, Shield", f"{WIN_BY_1} 3", EFFECT),
        (PLAIN, f"{ARMOURED}, Buckler", f"{WIN_BY_1} 3", EFFECT),
        (PLAIN, f"{ARMOURED}, Shield", f"{WIN_BY_1} 4", OUT),
        (PLAIN, f"{ARMOURED}, off-hand dagger", f"{WIN_BY_1} 3", OUT),
        ("Body 3, Axe (Impact 3)", ARMOURED, f"{WIN_BY_1} 2", EFFECT),
        ("Body 3, Axe (Impact 4)", ARMOURED, f"{WIN_BY_1} 2", OUT),
        ("Body 3, Axe (Impact 4)", ARMOURED, f"{WIN_BY_1} 1", EFFECT),
        ("Body 3, Axe (Impact 5)", ARMOURED, WIN_BY_1, OUT),
        (PLAIN, f"{PLAIN}, Star", f"{WIN_BY_1} 3 4 4", EFFECT),
        (PLAIN, f"{PLAIN}, Star", f"{WIN_BY_1} 4 4 4", OUT),
        (PLAIN, f"{PLAIN}, Star", f"{WIN_BY_2} 3 4 4", OUT),
        (PLAIN, f"{ARMOURED}, Star", f"{WIN_BY_3} 1 2 5", EFFECT),
        (PLAIN, f"{ARMOURED}, Star", f"{WIN_BY_1} 2", EFFECT),
        (PLAIN, f"{ARMOURED}, Star", f"{WIN_BY_1} 3 1 5 5", EFFECT),
    ],
)
def test_results_saves_and_star_power(mine, theirs, dice, fate):
    game = table(mine, theirs)
    attack(game, dice)
    assert fates(game) == fate


@pytest.mark.parametrize(
    ("mine", "theirs", "stated", "pools", "house"),
    [
        (f"{PLAIN}, Headlong", f"{PLAIN}, Headlong", "", (5, 3), "Headlong dice"),
        ("Body 3, Pike (reach)", PLAIN, "", (4, 3), "dice for reach"),
        ("Body 3, Pike (reach)", PLAIN, "reach", (4, 3), "dice for reach"),
        ("Body 3, Pike (reach)", "Body 3, Pike (reach)", "", (3, 3), ""),
        (PLAIN, PLAIN, "target reach", (3, 4), "dice for reach"),
        (PLAIN, PLAIN, "target down", (5, 3), "dice against the fallen"),
        (PLAIN, PLAIN, "down", (3, 5), "dice against the fallen"),
        (PLAIN, PLAIN, "friends 2, target friends 1", (5, 4), "dice for friends"),
        (PLAIN, PLAIN, "+2, target -1", (5, 2), ""),
        ("Body 3", PLAIN, "", (2, 3), "a die fewer unarmed"),
        ("Body 1", PLAIN, "", (1, 3), "never fewer than one die"),
    ],
)
def test_the_pools(mine, theirs, stated, pools, house):
    game = table(mine, theirs)
    tie = attack(game, "6 " * sum(pools), modifiers=stated or None)
    assert tie.house[-1:] == [house] * bool(house)
    # The one success is the last of Ahl's dice, and then the first of Bek's.
    for before, loser in ((pools[0] - 1, "Bek"), (pools[0], "Ahl")):
        game = table(mine, theirs)
        attack(game, "6 " * before + "1 " + "6 " * (sum(pools) - before - 1), modifiers=stated or None)
        assert game.state(loser).out


def test_house_rules_change_the_dice():
    game = table("Body 3, Pike (reach), Headlong", PLAIN, headlong_dice=1, reach_dice=3)
    attack(game, "6 6 6 6 6 6 1, 6 6 6")
    assert fates(game) == DEAD


def test_each_six_of_star_power_is_lost_for_the_battle():
    game = table(theirs=f"{PLAIN}, Star")
    attack(game, f"{WIN_BY_1} 1 6 6")
    assert game.state("Bek").star_dice == 1
    with refused("7 dice"):
        attack(game, f"{WIN_BY_1} 1 1")


async def test_too_few_dice_are_asked_for_stage_by_stage(club):
    await club.table("joyous", [f"Ahl: {PLAIN}"], [f"Bek: {ARMOURED}, Star"])
    faces = "1 2 6"
    said = await club.ann("attack", attacker="Ahl", target="Bek", dice=faces)
    for wanted, given in (
        ("3 d6 for Bek", "3 5 5"),
        ("2 d6 for Ahl’s re-roll, then 1 for Bek’s re-roll", "2 4 6"),
        ("1 d6 for Bek’s armour save", "5"),
        ("3 d6 for Bek’s Star Power", "4 4 4"),
    ):
        assert wanted in said and not club.model("Bek").state.out
        faces += f" {given}"
        said = await club.ann.fill(await club.ann.tap("Enter dice", said), faces)
    assert club.model("Bek").state.out and not club.dice.rolled


@pytest.mark.parametrize(
    ("given", "fate"), [({}, OUT), ({"amount": 2}, DEAD), ({"modifiers": "down"}, "Bek down")]
)
def test_a_wound_by_the_book_rolls_nothing_and_can_be_healed(given, fate):
    game = Skirmish("joyous", [f"Ahl: {PLAIN}"], [f"Bek: {ARMOURED}, Star", f"Cho: {PLAIN}"])
    wound = game.wound("Bek", **given)
    assert (fates(game), wound.kinds, wound.house, game.dice.rolled) == (fate, ["wound"], [], 0)
    game.heal("Bek")
    with refused("already unhurt"):
        game.heal("Bek")
