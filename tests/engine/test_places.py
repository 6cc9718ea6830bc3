"""The squares that the map shades, and the places that it numbers."""

import pytest

from tests.support.drawn_skirmish import DrawnSkirmish
from tests.support.positions import fields_of, positions
from umpire.board import grid
from umpire.dice.sources import RandomDice
from umpire.engine import orders
from umpire.engine.actions import Move
from umpire.engine.places import legal_squares, places
from umpire.engine.play import Play, ground_of
from umpire.engine.state import Mode, Order, copy_of
from umpire.errors import Refusal
from umpire.games.registry import GAMES

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def arrives(game, battle, ground, order):
    """Says whether the order is accepted and, on the best dice, takes the model to its square."""
    try:
        if orders.objection(ground, orders.action_of(game, battle, order), order, enforced=True):
            return False
        play = Play(game, copy_of(battle), RandomDice(faces()))
        orders.carry_out(play, order)
    except Refusal:
        return False
    ways = (fact.moves.get(order.model, ()) for entry in play.report.entries for fact in entry.facts)
    return play.battle.model(order.model).square == order.square or any(order.square in way for way in ways)


def faces():
    """The first die is the best that it can be. The rest vary, so that no tie lasts."""
    thrown = iter(range(10**6))
    return lambda sides: sides - next(thrown) ** 2 // 3 % sides


@every_game
def test_the_legal_squares_are_exactly_those_that_one_order_moves_to(game):
    shaded = 0
    for battle in (it for field in fields_of(game) for it in positions(game, field, 1, every=6, most=40)):
        ground, board = ground_of(game, battle), battle.field.scenario.board
        moves = [action for action in orders.actions_of(game, battle) if isinstance(action, Move)]
        everywhere = [(x, y) for x in range(board.width) for y in range(board.height)]
        # In deployment, an order onto a friend is a swap.
        squares = [it for it in everywhere if not (battle.deploying and it in ground.occupants)]
        for model in {battle.able()[0], battle.models[-1]}:
            given = (Order(move.key, model.id, square=square) for square in squares for move in moves)
            expected = {order.square for order in given if arrives(game, battle, ground, order)}
            assert sorted(legal_squares(game, ground, model)) == sorted(expected)
            shaded += len(expected)
    assert shaded > 50


@every_game
def test_places_are_distinct_free_and_truly_described(game):
    names = set()
    for battle in (it for field in fields_of(game) for it in positions(game, field, 2, every=3, most=60)):
        ground = ground_of(game, battle)
        for model in battle.models:
            found, legal = places(game, ground, model), legal_squares(game, ground, model)
            assert len({it.square for it in found}) == len({it.name for it in found}) == len(found) <= 9
            assert legal or not found
            for square, name, about in found:
                names.add(name.split()[0])
                assert square not in ground.occupants
                if battle.deploying:
                    assert square in legal and about == f"{grid.name(square)} · in your zone"
                    continue
                assert about.startswith(f"{grid.name(square)} · {ground.cost(model, square)}″, ")
                if "in reach" in about:
                    assert square in legal
                elif game.key != "havoc":  # where a bought move may be longer than the model's own
                    assert square not in legal
                if name.startswith("Beside"):
                    [other] = (
                        it for it in (*battle.models, *ground.scenario.things) if name == f"Beside {it.name}"
                    )
                    assert grid.distance(square, other.square) == 1
    assert {"Front", "Beside"} <= names or {"Front", "Near"} <= names


def named(fight, name):
    return {it.name: it for it in places(fight.game, fight.ground, fight.model(name))}


def given_the_turn(game, rows, red, blue):
    """Red is to act, whatever the dice said."""
    fight = DrawnSkirmish(game, rows, red, blue, ())
    battle = fight.battle
    battle.to_act, battle.activated, battle.models[0].actions = 0, [], 1
    return fight, battle.models[0]


TERRAIN = {
    "karasudo": {"Cover", "Heavy cover"},
    "samurai": {"Cover", "High ground"},
    "joyous": set(),
    "havoc": {"Cover"},
    "crusader": {"Cover"},
}


@pytest.mark.parametrize("key", TERRAIN)
def test_only_terrain_that_counts_in_the_game_is_named(key):
    line = GAMES[key].example
    fight, model = given_the_turn(key, ["r*..........b", "%^..........."], [line], [line])
    assert named(fight, model.name).keys() & {"Cover", "Heavy cover", "High ground"} == TERRAIN[key]


def test_a_crusader_unit_is_sent_near_a_foe_since_only_a_charge_makes_contact():
    fight, model = given_the_turn("crusader", ["r......b"], "Norman Knights", "Huscarls")
    found = named(fight, model.name)
    assert grid.name(found["Near Huscarls"].square) == "F1" and "Beside Huscarls" not in found
    assert found["Near Huscarls"].about == "F1 · 10″, more than one move"


def test_an_archer_with_no_arrow_nocked_is_shown_a_clear_shot():
    rows = ["r.#...b", "..#....", "......."]
    fight, model = given_the_turn("samurai", rows, ["Archer: ashigaru, bow"], ["Guard: ashigaru"])
    shot = named(fight, "Archer")["Clear shot at Guard"]
    assert shot.about.endswith("in reach if the die allows")
    assert not fight.ground.in_sight(model, fight.model("Guard"))
    model.square = shot.square
    assert fight.ground.in_sight(model, fight.model("Guard"))


def test_a_square_out_of_reach_is_one_beyond_the_foes_charge():
    fight = DrawnSkirmish("karasudo", ["......r....b"], "Axel", "Brad", (10, 1))
    square = named(fight, "Axel")["Out of Brad’s reach"].square
    fight.move("Axel", grid.name(square))
    if fight.able() == ["Axel"]:
        fight.done()
    assert not any(order.action == "charge" for order in fight.legal("Brad"))
    fight.model("Axel").square = square[0] + 1, 0
    assert any(order.action == "charge" for order in fight.legal("Brad"))


def test_a_burning_building_is_no_place_to_go():
    game = GAMES["samurai"]
    *_, battle = positions(game, next(it for it in fields_of(game) if "Castle Gate" in it), 1, most=3)
    model, [gate] = battle.fighting_models(0)[0], [it for it in battle.models if it.sheet.fixture]
    battle.to_act, battle.activated, model.actions = 0, [], 3

    def names():
        return [place.name for place in places(game, ground_of(game, battle), model)]

    assert names()[0] == "Beside Gate"
    for defender in battle.fighting_models(1):
        defender.conceded = True
    gate.change_state(out=True)
    assert names()[0] == "The goal"
    gate.change_state(burning=True)
    assert "The goal" not in names()


def test_a_table_is_shaded_as_a_chat_game_is():
    fight = DrawnSkirmish("karasudo", ["r...........b"], "Axel", "Brad", (10, 1))
    by_chat = [legal_squares(fight.game, fight.ground, model) for model in fight.battle.models]
    fight.battle.mode = Mode.TABLE
    assert [legal_squares(fight.game, fight.ground, model) for model in fight.battle.models] == by_chat
    assert list(map(len, by_chat)) == [6, 0]
