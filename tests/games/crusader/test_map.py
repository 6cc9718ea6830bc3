"""A square is two inches."""

import pytest

from tests.games.crusader.units import unit
from tests.support.maps import on_map
from umpire.board import grid
from umpire.dice.sources import RandomDice
from umpire.engine import orders, parse_order
from umpire.engine.play import Play
from umpire.engine.state import Battle, Battlefield, Mode, Model
from umpire.errors import Refusal
from umpire.games.registry import GAMES

GAME = GAMES["crusader"]
PLAIN = """Name: Plain
Game: crusader
Rounds: 5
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


class Fight:
    """Red's turn in a chat game. Every die is a 1, but for a flee move."""

    def __init__(self, red, blue, flee=1):
        battle = Battle(
            "crusader",
            Mode.CHAT,
            0,
            GAME.defaults(chat=True),
            GAME.state_type(),
            Battlefield(PLAIN),
            sides=["Red", "Blue"],
        )
        for side, force in enumerate((red, blue)):
            for square, line in force.items():
                name, details = GAME.split(line)
                sheet, at = GAME.sheet(details), battle.field.scenario.board.square(square)
                state = GAME.fresh(sheet.profile, {})
                battle.models.append(Model(len(battle.models), name, side, 0, sheet, state, 1, square=at))
        battle.order, battle.to_act = [0, 1], 0
        self.play = Play(GAME, battle, RandomDice(lambda sides: flee if sides == 6 else 1))

    def model(self, name):
        return parse_order.model(self.play.battle, name)

    def square(self, name):
        return grid.name(self.model(name).square)

    def act(self, name, action, target=None, choice=None):
        order = parse_order.act(
            GAME, self.play.ground, self.model(name), GAME.action(action, self.play.battle), target, choice
        )
        orders.carry_out(self.play, order)
        entry = self.play.report.entries[-1]
        return "\n".join([entry.verdict, *entry.working])


@pytest.mark.parametrize(
    ("action", "blue", "allowed", "refused", "why"),
    [
        ("move", "P1", "C1", "D1", "has 4″"),
        ("move", "D1", "B1", "C1", "only a charge makes contact"),
        ("march", "P1", "E1", "F1", "has 8″"),
        ("march", "I1", "D1", "E1", "over 8″ from every enemy"),
    ],
)
def test_how_far_a_unit_goes(action, blue, allowed, refused, why):
    field = Fight({"A1": RED}, {blue: BLUE})
    with pytest.raises(Refusal, match=why):
        field.act("Red", action, refused)
    field.act("Red", action, allowed)
    assert field.square("Red") == allowed


@pytest.mark.parametrize(("action", "blue", "stop"), [("move", "D1", "B1"), ("march", "I1", "D1")])
def test_going_towards_a_foe_stops_short(action, blue, stop):
    field = Fight({"A1": RED}, {blue: BLUE})
    field.act("Red", action, "Blue")
    assert field.square("Red") == stop


def test_a_charge_is_twice_move():
    assert "Red: charged to E1" in Fight({"A1": RED}, {"F1": BLUE}).act("Red", "charge", "Blue")
    with pytest.raises(Refusal, match="has 8″"):
        Fight({"A1": RED}, {"G1": BLUE}).act("Red", "charge", "Blue")


@pytest.mark.parametrize(
    ("weapon", "within", "beyond"),
    [("bow", "J1", "K1"), ("crossbow", "J1", "K1"), ("sling", "G1", "H1"), ("javelin", "D1", "E1")],
)
def test_ranges(weapon, within, beyond):
    assert "from the shot" in Fight({"A1": RED}, {within: BLUE}).act("Red", "shoot", "Blue", weapon)
    with pytest.raises(Refusal, match="the range is"):
        Fight({"A1": RED}, {beyond: BLUE}).act("Red", "shoot", "Blue", weapon)


def test_a_foe_already_fighting_is_flanked_and_cannot_be_shot():
    field = Fight({"A1": RED, "E1": unit("Ally")}, {"D1": BLUE})
    with pytest.raises(Refusal, match="in a melee"):
        field.act("Red", "shoot", "Blue")
    assert "flank" not in field.act("Ally", "fight", "Blue")
    assert "− 1 flank" in field.act("Red", "charge", "Blue")


def test_cover_protects_whoever_stands_in_it():
    assert "+ 1 cover" in Fight({"A1": RED}, {"C3": BLUE}).act("Red", "shoot", "Blue")
    mine, theirs = Fight({"C3": RED}, {"D3": BLUE}).act("Red", "fight", "Blue").split("Blue: 0 wounds")
    assert "cover" not in mine and "+ 1 cover" in theirs


@pytest.mark.parametrize(("flee", "column", "result"), [(1, "F", "caught fleeing"), (2, "G", "falls short")])
def test_skirmishers_flee_straight_away(flee, column, result):
    field = Fight({"A2": RED}, {"D2": unit("Blue", "skirmishers")}, flee)
    field.act("Blue", "charged", "flee")
    assert result in field.act("Red", "charge", "Blue")
    assert (field.square("Red")[0], field.square("Blue")[0]) == ("E", column)


async def test_a_march_on_the_objective_near_the_enemy_becomes_a_move(club):
    forces = [unit("Alan", move=5)], [unit("Xeno")]
    await on_map(club, "crusader", ["r.......", "........", "...b...."], *forces, (10, 1), more="Hold: H1")
    said = await club.ann.tap("March towards the objective")
    assert said.verdict.startswith("Alan: moved to C") and "an odd inch is lost" in said


async def test_a_unit_that_can_get_no_nearer_keeps_its_activation(club):
    await on_map(club, "crusader", ["r.b...."], [unit("Alan")], [unit("Xeno")], (10, 1), more="Hold: G1")
    assert "can get no nearer" in await club.ann.tap("March towards the objective")
    assert club.able() == ["Alan"]
