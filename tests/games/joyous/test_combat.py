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
    rule,
    table,
)

OUT, DEAD = "Bek is Out of the Fight", "Bek is Obviously Dead"
EFFECT = "Evenly Matched, with a Combat Effect for Ahl"
SPEAR, HEADLONG = "Body 3, Spear (impaling)", "Body 1, Sword, Headlong"


async def test_the_contest_is_shown_throw_by_throw(club):
    await table(club)
    said = await attack(club, "1 2 6, 3 5 5, then 2 4, 6, 5")
    assert said.words.splitlines()[:-1] == [
        OUT,
        "Ahl rolls 3 Body",
        "Bek rolls 3 Body",
        "🎲1 2 6 against 🎲3 5 5: 2 to 1",
        "🎲2 4 against 🎲6: 1 to 0",
        "Ahl wins by 1: Out of the Fight",
        "Save: 2 Armour",
        "🎲5, needing 2 or less: fails",
        "Victory to Red: no enemy is left to fight",
    ]
    assert "house rule: armour save" in said


async def test_three_against_none_allows_no_save(club):
    await table(club)
    await club.refused(attack(club, f"{WIN_BY_3} 1"), "This takes 6 dice")
    said = await attack(club, WIN_BY_3)
    assert said.verdict == DEAD and "house rule" not in said


async def test_a_save_offers_the_three_effects_that_need_nothing(club):
    await table(club)
    said = await attack(club, f"{WIN_BY_2} 2")
    assert said.verdict == EFFECT
    assert effects(said) == ["Push Back", "Maneuver", "Fall Back"]


async def test_a_plain_tie_has_no_effect(club):
    await table(club)
    assert (await attack(club, TIE)).verdict == "Ahl and Bek are Evenly Matched"
    assert club.battle.choice is None


@pytest.mark.parametrize(
    ("mine", "theirs", "dice", "verdict"),
    [
        (PLAIN, PLAIN, "3 4 4 4 4 4", OUT),
        (PLAIN, PLAIN, WIN_BY_2, DEAD),
        (PLAIN, PLAIN, LOSE_BY_1, "Ahl is Out of the Fight"),
        (PLAIN, PLAIN, "1 6 6 1 6 6 4 4", "Ahl and Bek are Evenly Matched"),
        (PLAIN, ARMOURED, f"{WIN_BY_2} 3", DEAD),
        (SPEAR, PLAIN, WIN_BY_1, DEAD),
        (SPEAR, ARMOURED, WIN_BY_2, DEAD),
        (SPEAR, PLAIN, TIE, "Ahl and Bek are Evenly Matched"),
        (PLAIN, SPEAR, LOSE_BY_1, "Ahl is Obviously Dead"),
        (HEADLONG, PLAIN, WIN_BY_1, DEAD),
        (PLAIN, HEADLONG, "4 4 4 1", "Ahl is Out of the Fight"),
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
async def test_results_saves_and_star_power(club, mine, theirs, dice, verdict):
    assert (await rule(club, dice, mine, theirs)).verdict == verdict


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
async def test_the_pools(club, mine, theirs, stated, pools, house):
    said = await rule(club, "6 " * sum(pools), mine, theirs, modifiers=stated or "+0")
    assert " against ".join("🎲" + " ".join("6" * dice) for dice in pools) in said
    assert house in said if house else "house rule" not in said


async def test_house_rules_change_the_dice(club):
    await club.meg("houserule set", game="joyous", setting="headlong_dice", value="1")
    await club.meg("houserule set", game="joyous", setting="reach_dice", value="3")
    said = await rule(club, "6 " * 10, "Body 3, Pike (reach), Headlong")
    assert "Ahl rolls 3 Body + 1 Headlong + 3 reach = 7" in said


async def test_a_ruling_tells_what_is_on_offer(club):
    said = await rule(club, f"{WIN_BY_1} 1", "Body 3, Maul (Impact 4, two-handed)")
    assert "On offer: Knock Down, Push Back, Maneuver, Fall Back or Break" in said


async def test_each_six_of_star_power_is_lost_for_the_battle(club):
    await table(club, theirs=f"{PLAIN}, Star")
    assert "2 Star dice lost, 1 left" in await attack(club, f"{WIN_BY_1} 1 6 6")
    assert "1 Star die" in await club.ann("status")
    await club.refused(attack(club, f"{WIN_BY_1} 1 1"), "This takes 7 dice")


async def test_too_few_dice_are_asked_for_stage_by_stage(club):
    await table(club, theirs=f"{ARMOURED}, Star")
    said, faces = await attack(club, "1 2 6"), "1 2 6"
    for wanted, given in (
        ("3 d6 for Bek", "3 5 5"),
        ("2 d6 for Ahl’s re-roll, then 1 for Bek’s re-roll", "2 4 6"),
        ("1 d6 for Bek’s armour save", "5"),
        ("3 d6 for Bek’s Star Power", "4 4 4"),
    ):
        assert wanted in said and club.condition("Bek") == "unhurt"
        faces += f" {given}"
        said = await club.ann.fill(await club.ann.tap("Enter dice", said), faces)
    assert said.verdict == OUT and not club.dice.rolled


@pytest.mark.parametrize(
    ("given", "condition"),
    [({}, "Out of the Fight"), ({"amount": 2}, "Obviously Dead"), ({"modifiers": "down"}, "knocked down")],
)
async def test_a_wound_by_the_book_rolls_nothing_and_can_be_healed(club, given, condition):
    await club.table("joyous", [f"Ahl: {PLAIN}"], [f"Bek: {ARMOURED}, Star", f"Cho: {PLAIN}"])
    said = await club.ann("wound", character="Bek", **given)
    assert said.verdict == f"Bek is {condition}" and "house rule" not in said and not club.dice.rolled
    await club.ann("heal", character="Bek")
    await club.refused(club.ann("heal", character="Bek"), "already unhurt")
