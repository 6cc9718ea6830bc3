import pytest

from tests.support.karasudo import PLAIN, RED_FIRST
from tests.support.maps import on_map

MISS = (1, 10)
ARCHER = f"Bowman: {PLAIN} Bow +2 range 6"


@pytest.mark.parametrize(("gap", "square"), [(1, "B1"), (6, "G1"), (15, "P1")])
async def test_a_charge_is_one_order_and_earns_its_full_bonus_at_any_distance(club, gap, square):
    await on_map(club, "karasudo", ["r" + "." * gap + "b....b"], "Kaede", "Brad, Kuma", RED_FIRST)
    assert "Charge Brad (Katana)" in club.ann.latest.options
    club.dice.load(*MISS)
    said = await club.ann.tap("Charge Brad")
    assert "+ 2 charge" in said and f"charges to {square}" in said
    assert club.model("Kaede").actions == 0


async def test_a_short_move_into_contact_may_be_finished_as_a_charge(club):
    await on_map(club, "karasudo", ["r.b"], "Axel", "Brad", RED_FIRST)
    await club.ann("move", character="Axel", to="Brad")
    assert "+ 1 charge" in await club.ann("act", character="Axel", action="charge", target="Brad")


async def test_a_charge_that_falls_short_is_refused(club):
    await on_map(club, "karasudo", ["r.......b"], "Axel", "Brad", RED_FIRST)
    await club.refused(club.ann("attack", attacker="Axel", target="Brad", modifiers="charge"), "7″ or more")


async def test_spending_every_action_to_reach_contact_is_a_charge(club):
    await on_map(club, "karasudo", ["r......b"], "Axel", "Brad", RED_FIRST)
    assert "Axel has 1 Action left" in await club.ann("move", character="Axel", to="D1")
    assert "+ 1 charge" in await club.ann("move", character="Axel", to="Brad")


async def test_a_model_that_began_in_contact_cannot_charge(club):
    await on_map(club, "karasudo", ["br...b"], "Axel", "Brad, Kuma", RED_FIRST)
    await club.ann("move", character="Axel", to="C1")
    await club.refused(club.ann("act", character="Axel", action="charge", target="Kuma"), "began in contact")


async def test_the_map_gives_cover(club):
    await on_map(club, "karasudo", ["r....b"], [ARCHER], "Brad", RED_FIRST, under={"F1": "%"})
    assert "+ 2 cover" in await club.ann("attack", attacker="Bowman", target="Brad", weapon="Bow")


async def test_a_shot_needs_range_sight_and_no_melee(club):
    rows = ["r......b", "#.......", "b.......", ".....br."]
    await on_map(club, "karasudo", rows, [ARCHER, f"Pal: {PLAIN}"], "Brad, Kuma, Okami", RED_FIRST)
    for target, why in (("Brad", "range is 6″"), ("Kuma", "cannot see"), ("Okami", "in a melee")):
        await club.refused(club.ann("attack", attacker="Bowman", target=target, weapon="Bow"), why)
