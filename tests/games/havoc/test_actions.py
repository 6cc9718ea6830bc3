"""Moving, closing and shooting."""

import pytest

from tests.games.havoc.support import ARCHER, FOE, HERO, PAL, chat, mapped, table
from tests.support.skirmish import refused


def test_a_model_in_contact_stays_and_its_blows_take_no_modifiers():
    fight = chat([HERO, PAL], [FOE])
    with refused("standing order"):
        fight.attack("Hero", "Foe", modifiers="token")
    assert fight.attack("Hero", "Foe").fact("assault").contact == [fight.model("Foe").id]
    with refused("in contact"):
        fight.act("Hero", "buy move")
    fight.done()
    with refused("in contact"):
        fight.move("Hero")


def test_wounds_slow_a_move_unless_it_is_bought():
    fight = mapped([HERO, PAL], [FOE], Hero="A1", Pal="A2", Foe="G1")
    fight.wound("Hero", modifiers="non-lethal")
    with refused("has 4″"):
        fight.move("Hero", "F1")
    with refused("has 4″"):
        fight.attack("Hero", "Foe")
    bought = fight.act("Hero", "buy move", "F1").fact("buy move")
    assert bought.moves[bought.actor][-1] == (5, 0) and bought.contact == [fight.model("Foe").id]


def test_the_map_gives_range_and_cover():
    slow_archer = "Archer: MOV 1, MAD 1, RAT 2, RDF 1, DMG 1, ARM 1, range 6"
    fight = mapped([slow_archer], [FOE, PAL], cover="G", Archer="A1", Foe="G1", Pal="H1")
    with refused("range"):
        fight.shoot("Archer", "Pal")
    shot = fight.attack("Archer", "Foe", (2, 2, 1, 3))
    assert shot.fact("attack").dice == [2, 2, 1, 3] and "cover" in shot.house


def test_on_a_map_too_a_shooter_is_asked():
    with refused("weapon:melee or weapon:ranged"):
        mapped([ARCHER], [FOE], Archer="A1", Foe="E1").attack("Archer", "Foe")


@pytest.mark.parametrize(("action", "target"), [("foe", "Foe"), ("swing", "always")])
def test_a_table_has_no_standing_order_for_what_its_players_choose(action, target):
    with refused("table"):
        table([HERO], [FOE]).act("Hero", action, target)
