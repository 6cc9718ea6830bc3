"""Who is credited with a kill, and what a result is said to rest on."""

import pytest

from tests.games.joyous.figures import ARMOURED, PLAIN, SAVED, TIE, act, attack, table
from tests.support.maps import on_map


async def test_a_counterstrike_is_credited(club):
    await table(club, f"{PLAIN}, Buckler, Counterstrike")
    await attack(club, SAVED, weapon="sword")
    await act(club, "counterstrike", dice="1 1 6 6 6")
    assert club.model("Ahl").felled == 1


async def test_a_push_into_a_hazard_is_credited(club):
    await table(club)
    await act(club, "hazard", "Bek")
    await attack(club, SAVED)
    await act(club, "push back", dice="6 6")
    assert club.model("Ahl").felled == 1


async def test_with_no_map_a_new_foe_means_leaving_the_old(club):
    await club.table("joyous", [f"Ahl: {PLAIN}"], [f"Bek: {PLAIN}", f"Cid: {PLAIN}"])
    await attack(club, TIE)
    assert "friend" not in await attack(club, TIE, target="Cid")
    assert club.battle.contacts == [(0, 2)]


@pytest.mark.parametrize(
    ("effect", "rule"),
    [
        ("Push Back", "giving ground on a map"),
        ("Fall Back", "giving ground"),
        ("Maneuver", "a Maneuver on a map"),
    ],
)
async def test_footwork_on_a_map_is_marked_as_ours(club, effect, rule):
    await on_map(club, "joyous", ["..rb..", "......"], [f"Ahl: {PLAIN}"], [f"Bek: {ARMOURED}"], (2, 1))
    club.dice.load(*map(int, SAVED.split()))
    assert rule in await club.ann.tap(effect, await attack(club))


@pytest.mark.parametrize("details", [PLAIN, "Body 3, Spear (impaling), Star", f"{ARMOURED}, Headlong, Star"])
async def test_odds_list_the_lesser_wound_first(club, details):
    said = await club.ann("odds", game="joyous", attacker=f"Ahl: {details}", target=f"Bek: {details}")
    wounds = [
        w for line in said.text.splitlines() for w in ("Out of the Fight", "Obviously Dead") if w in line
    ]
    assert wounds == ["Out of the Fight", "Obviously Dead"] * 2
