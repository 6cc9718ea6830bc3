"""A square is two inches."""

import pytest

from tests.games.crusader.units import LADDER, MISSES, RED_FIRST, unit
from tests.support.skirmish import PLAYERS, Skirmish, refused
from umpire.board import grid
from umpire.referee.fighting import Act

PLAIN = """Name: Plain
Game: crusader
Rounds: 5
Hold: H1
Map:
................
................
..*.............
Side: Red
Zone: A1-A3
Side: Blue
Zone: P1-P3
"""
RED, BLUE = unit("Red", "bow, crossbow, sling, javelin"), unit("Blue")
NO_WOUNDS, MORALE_HOLDS = MISSES[:8], 10


class Field(Skirmish):
    """Red's first turn in a chat game. Each force maps squares to profile lines."""

    def __init__(self, red, blue):
        super().__init__("crusader", [*red.values()], [*blue.values()], "chat", PLAIN, dice=(6, 1))
        self.done()
        self.done(dice=RED_FIRST)
        self.place(**{line.split()[0]: square for square, line in (red | blue).items()})

    def square(self, name):
        return grid.name(self.model(name).square)

    def march_on_the_objective(self, name):
        [order] = (order for order in self.legal(name) if order.action == "march" and order.towards)
        return self.submit(PLAYERS[0], Act(order))


@pytest.mark.parametrize(
    ("action", "blue", "allowed", "too_far", "cause"),
    [
        ("move", "P1", "C1", "D1", "has 4″"),
        ("move", "D1", "B1", "C1", "makes contact"),
        ("march", "P1", "E1", "F1", "has 8″"),
        ("march", "I1", "D1", "E1", "over 8″"),
    ],
)
def test_how_far_a_unit_goes(action, blue, allowed, too_far, cause):
    field = Field({"A1": RED}, {blue: BLUE})
    with refused(cause):
        field.act("Red", action, too_far)
    [path] = field.act("Red", action, allowed).fact(action).moves.values()
    assert (grid.name(path[0]), grid.name(path[-1]), field.square("Red")) == ("A1", allowed, allowed)


@pytest.mark.parametrize(("action", "blue", "stop"), [("move", "D1", "B1"), ("march", "I1", "D1")])
def test_going_towards_a_foe_stops_short(action, blue, stop):
    field = Field({"A1": RED}, {blue: BLUE})
    assert field.act("Red", action, "Blue").house == ["stopping short of the enemy"]
    assert field.square("Red") == stop


def test_a_charge_is_twice_move():
    field = Field({"A1": RED}, {"F1": BLUE})
    assert field.act("Red", "charge", "Blue").kinds[0] == "attack" and field.square("Red") == "E1"
    with refused("has 8″"):
        Field({"A1": RED}, {"G1": BLUE}).act("Red", "charge", "Blue")


@pytest.mark.parametrize(
    ("weapon", "within", "beyond"),
    [("bow", "J1", "K1"), ("crossbow", "J1", "K1"), ("sling", "G1", "H1"), ("javelin", "D1", "E1")],
)
def test_ranges(weapon, within, beyond):
    shot = Field({"A1": RED}, {within: BLUE}).act("Red", "shoot", "Blue", weapon)
    assert shot.fact("attack").values == {"action": "shoot", "weapon": weapon}
    with refused("range"):
        Field({"A1": RED}, {beyond: BLUE}).act("Red", "shoot", "Blue", weapon)


def test_a_foe_already_fighting_is_flanked_and_cannot_be_shot():
    field = Field({"A1": RED, "E1": unit("Ally")}, {"D1": BLUE, "P1": unit("Reserve")})
    with refused("in a melee"):
        field.act("Red", "shoot", "Blue")
    field.act("Ally", "fight", "Blue", dice=(*LADDER, *NO_WOUNDS, MORALE_HOLDS))
    assert field.state("Blue").wounds == 4
    field.act("Red", "charge", "Blue", dice=(*LADDER, *NO_WOUNDS, MORALE_HOLDS))
    assert field.state("Blue").wounds == 4 + 6


def test_cover_protects_whoever_stands_in_it():
    shot = Field({"A1": RED}, {"C3": BLUE})
    shot.act("Red", "shoot", "Blue", dice=(*LADDER, MORALE_HOLDS))
    assert shot.state("Blue").wounds == 3
    melee = Field({"C3": RED}, {"D3": BLUE, "P1": unit("Reserve")})
    melee.act("Red", "fight", "Blue", dice=(*LADDER, *LADDER, MORALE_HOLDS))
    assert (melee.state("Red").wounds, melee.state("Blue").wounds) == (3, 4)


@pytest.mark.parametrize(("flee", "column", "kind"), [(1, "F", "attack"), (2, "G", "failed charge")])
def test_skirmishers_flee_straight_away(flee, column, kind):
    field = Field({"A2": RED}, {"D2": unit("Blue", "skirmishers"), "P1": unit("Reserve")})
    field.act("Blue", "charged", "flee")
    assert field.act("Red", "charge", "Blue", dice=(flee, *MISSES[:12], MORALE_HOLDS)).kinds == [kind]
    assert (field.square("Red")[0], field.square("Blue")[0]) == ("E", column)
    assert field.state("Blue").shaken == (kind == "attack")


def test_a_march_on_the_objective_near_the_enemy_becomes_a_move():
    field = Field({"A1": unit("Red", move=5)}, {"D3": BLUE})
    did = field.march_on_the_objective("Red")
    assert did.kinds == ["move"] and field.square("Red")[0] == "C"
    assert did.house == ["a march keeps clear of the enemy", "an odd inch is lost on a map"]


def test_a_unit_that_can_get_no_nearer_keeps_its_activation():
    field = Field({"A1": RED}, {"C2": BLUE})
    assert field.march_on_the_objective("Red").kinds == ["no nearer"]
    assert field.able() == ["Red"] and field.square("Red") == "A1"
