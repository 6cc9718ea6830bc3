import pytest

from tests.support.karasudo import AXEL, PLAIN

LEFT_OUT = "H6 is V + W and K6 is W + Aw: our house formula for what is left out, and not the author’s."


async def add(club, line):
    return await club.ann("character add", game="karasudo", profile=line)


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("Axel: V3 A3 W3 Aw 3 S1 / H6 #2 K6 – Abilities: None  (13 points)", 13),
        ("Axel: V3 A3 W3 Aw3 S1 / H6 #2 K6 – Abilities: Brawl +1, Melee +2 (16 points)", 16),
        (
            "Axel:      V3 A3 W3 Aw3 S1 / H6 #2 K6 – Abilities: Armour +2, Shield +1, Brawl +1, Melee +2"
            " – (19 points)",
            19,
        ),
        (AXEL, 21),
    ],
)
async def test_the_authors_four_stages_paste_in_unchanged(club, line, points):
    said = await add(club, line)
    assert said.verdict == "Axel is registered"
    assert said.words.splitlines()[1].endswith(f"({points} points)")
    assert "It comes to" not in said


@pytest.mark.parametrize(
    "details",
    [
        "v3 a3 w3 aw3 s1 armor+2, shield+1, Axe+2, brawl+1, melee+2",
        "S1, Aw 3, W3, A3, V3 — Melee +2; Brawl +1; Axe +2; Shield; Armour +2",
        "V:3 A:3 W:3 Aw:3 S:1 - abilities: Armour 2, Shield 1, Axe 2, Brawl 1, Melee 2 - 21 pts",
        "V3A3W3Aw3S1 Armour +2 Shield +1 Axe +2 Brawl +1 Melee +2",
        "V3\u00a0A3\tW3 Aw3 S1, Chain armour +2, Shield (round) +1, Axe ＋2, Brawl +1, Melee + 2.",
    ],
)
async def test_spelling_spacing_and_order_do_not_matter(club, details):
    clean = await add(club, AXEL)
    assert "house formula" not in clean
    assert (await add(club, f"Axel: {details}")).words == f"{clean.words}\n{LEFT_OUT}"


@pytest.mark.parametrize(("agility", "actions"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
async def test_what_is_left_out_is_derived(club, agility, actions):
    assert f"H6 #{actions} K7" in await add(club, f"Rin: V4 A{agility} W2 Aw5 S1")


async def test_a_wrong_total_is_accepted_and_corrected(club):
    assert "It comes to 13 points, not 20." in await add(club, f"Rin: {PLAIN} (20 points)")


async def test_free_health_and_actions_get_a_remark_that_the_opponent_sees(club):
    joined = await club.muster("karasudo", "chat", "Axel", [f"Rin: {PLAIN} / H7 #3"])
    assert not joined.private
    assert "H7 is above the usual H6" in joined
    assert "#3 is above the usual #2" in joined
    assert "above" not in await add(club, f"Low: {PLAIN} / H5 #1")


async def test_other_abilities_are_costed_and_shown(club):
    assert "Tough +2, Fear +1 – (16 points)" in await add(club, f"Oni: {PLAIN} Fear +1, Tough +2")


@pytest.mark.parametrize(
    ("details", "why"),
    [
        (f"{PLAIN} Meele +2", "slip for Melee"),
        (f"{PLAIN} Sheild +1", "slip for Shield"),
        (f"{PLAIN} Armr +1", "slip for Armour"),
        (f"{PLAIN} Brawll +1", "slip for Brawl"),
        (f"{PLAIN} Melee +6", "1 to 5"),
        (f"{PLAIN} Melee +0", "1 to 5"),
        (f"{PLAIN} Axe +4", "1 to 3"),
        (f"{PLAIN} Shield +1, Spear +3", "two-handed"),
        (f"{PLAIN} Axe", "“Axe” is not understood"),
        (f"{PLAIN} Axe +2 blah", "“blah” is not understood"),
        (f"{PLAIN} Axe -1", "not understood"),
        (f"{PLAIN} Bow +2", "needs a range"),
        (f"{PLAIN} Axe +2, axe +1", "twice"),
        (f"{PLAIN} V4", "V is given twice"),
        (f"{PLAIN} H101", "1 to 100"),
        (f"{PLAIN} H0", "1 to 100"),
        ("V3 A0 W3 Aw3 S1", "A runs from 1"),
        ("V3 A3 W3 S1", "Aw is missing"),
        (f"{PLAIN} {'Knife +1, ' * 50}", "500 characters"),
    ],
)
async def test_a_bad_profile_is_refused_with_its_reason(club, details, why):
    await club.refused(add(club, f"Rin: {details}"), why)


async def test_a_matchlock_has_the_printed_range_and_a_spear_is_no_slip_for_fear(club):
    assert "Matchlock +3 range 10, Spear +3" in await add(club, f"Rin: {PLAIN} Matchlock +3, Spear +3")
