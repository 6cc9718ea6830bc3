import pytest

from tests.support.drawn_skirmish import DrawnSkirmish
from tests.support.karasudo import PLAIN, RED_FIRST, plain
from tests.support.skirmish import refused

ARCHER = f"Bowman: {PLAIN} Bow +2 range 6"
LEVEL = (5, 5)
"""Between plain models, these dice leave only a bonus as damage."""


def on_map(rows, red, blue, **options):
    return DrawnSkirmish("karasudo", rows, red, blue, RED_FIRST, **options)


@pytest.mark.parametrize(("gap", "square"), [(1, "B1"), (6, "G1"), (15, "P1")])
def test_a_charge_is_one_order_and_earns_its_full_bonus_at_any_distance(gap, square):
    game = on_map(["r" + "." * gap + "b"], ["Rin: V3 A5 W3 Aw3 S1"], ["Ox: V3 A5 W3 Aw3 S1"])
    assert "charge" in [order.action for order in game.legal("Rin")]
    game.act("Rin", "charge", "Ox", dice=LEVEL)
    assert (game.square("Rin"), game.model("Rin").actions, game.state("Ox").lost) == (square, 0, 2)


def test_a_short_move_into_contact_may_be_finished_as_a_charge():
    game = on_map(["r.b"], plain("Rin"), plain("Ox"))
    assert game.move("Rin", "Ox").kinds == ["move"]
    game.act("Rin", "charge", "Ox", dice=LEVEL)
    assert game.state("Ox").lost == 1


def test_a_charge_that_falls_short_is_refused():
    with refused("7″"):
        on_map(["r.......b"], "Axel", "Brad").attack("Axel", "Brad", modifiers="charge")


def test_spending_every_action_to_reach_contact_is_a_charge():
    game = on_map(["r......b"], plain("Rin"), plain("Ox"))
    game.move("Rin", "D1")
    assert game.model("Rin").actions == 1
    assert game.move("Rin", "Ox", LEVEL).fact("attack").values["action"] == "charge"
    assert (game.state("Ox").lost, game.able()) == (1, ["Ox"])


def test_a_model_that_began_in_contact_cannot_charge():
    game = on_map(["br...b"], "Axel", "Brad, Kuma")
    game.move("Axel", "C1")
    with refused("began in contact"):
        game.act("Axel", "charge", "Kuma")


def test_the_map_gives_cover():
    game = on_map(["r....b"], [ARCHER], plain("Ox"), under={"F1": "%"})
    game.attack("Bowman", "Ox", (8, 5), "Bow")
    assert game.state("Ox").lost == 3 - 2 + 2  # The gap, less heavy cover, plus the Bow.


@pytest.mark.parametrize(("target", "why"), [("Brad", "range"), ("Kuma", "cannot see"), ("Okami", "melee")])
def test_a_shot_needs_range_sight_and_no_melee(target, why):
    rows = ["r......b", "#.......", "b.......", ".....br."]
    game = on_map(rows, [ARCHER, f"Pal: {PLAIN}"], "Brad, Kuma, Okami")
    with refused(why):
        game.attack("Bowman", target, weapon="Bow")
