import pytest

from tests.games.joyous.figures import (
    ARMOURED,
    LOSE_BY_1,
    RED_FIRST,
    SAVED,
    TIE,
    advantages,
    attack,
    effects,
    faces,
    fates,
)
from tests.support.drawn_skirmish import DrawnSkirmish
from tests.support.skirmish import refused


def on_map(rows, red=("Ahl",), blue=("Bek",), **house_rules):
    forces = [[f"{name}: {ARMOURED}" for name in names] for names in (red, blue)]
    return DrawnSkirmish("joyous", rows, *forces, RED_FIRST, **house_rules)


def won_on(rows, **forces):
    game = on_map(rows, **forces)
    attack(game, faces(SAVED))
    return game


def squares(game):
    return f"{game.square('Ahl')} {game.square('Bek')}"


def test_moving_up_and_fighting_is_one_choice():
    game = on_map(["r........b"])
    assert "attack" in [order.action for order in game.legal("Ahl")]
    assert attack(game, faces(TIE)).kinds == ["attack"]
    assert (game.square("Ahl"), game.able()) == ("I1", ["Bek"])


def test_a_move_is_eight_inches_and_there_is_only_one():
    game = on_map(["r.........b"])
    with refused("has 8″"):
        attack(game)
    with refused("has 8″"):
        game.move("Ahl", "J1")
    game.move("Ahl", "I1")
    assert game.able() == ["Bek"]


def test_the_move_is_a_setting():
    game = on_map(["r....b"], move=3)
    with refused("has 3″"):
        attack(game)


def test_after_a_move_only_a_foe_in_contact_can_be_fought():
    game = on_map(["b.r.b"], blue=("Bek", "Cho"))
    game.move("Ahl", "Cho")
    with refused("has moved"):
        attack(game)


def test_friends_are_counted_where_the_attacker_ends_up():
    game = on_map(["r..br", "###b#"], red=("Ahl", "Dax"), blue=("Bek", "Cho"))
    assert advantages(game) == {"friends": 1, "target friends": 1}
    assert attack(game, [6] * 8).fact("attack").dice == [6] * 8


@pytest.mark.parametrize(
    ("rows", "effect", "choice", "after", "reach"),
    [
        (["rb..#"], "push back", "2 inches", "C1 D1", False),
        (["rb.#."], "push back", "2 inches", "B1 C1", True),
        (["rb.~."], "push back", "1 inch", "B1 C1", False),
        (["rb#.."], "push back", "", "A1 B1", True),
        (["rb"], "push back", "", "A1 B1", True),
        (["r...", ".b..", "....", "...."], "push back", "2 inches", "C3 D4", False),
        (["r..", ".b#", ".#."], "push back", "", "A1 B2", True),
        (["..rb"], "fall back", "2 inches", "A1 B1", False),
        (["~.rb"], "fall back", "1 inch", "B1 C1", False),
        (["rb.", "..."], "maneuver", "C1", "C1 B1", False),
    ],
)
def test_footwork_is_a_house_rule_that_moves_the_figures(rows, effect, choice, after, reach):
    game = won_on(rows)
    assert f"{effect} {choice}".strip() in effects(game)
    rule = "a Maneuver on a map" if effect == "maneuver" else "giving ground on a map"
    assert rule in game.act("Ahl", effect, choice=choice).house
    assert (squares(game), "reach" in advantages(game)) == (after, reach)


def test_another_figure_is_an_obstacle():
    assert won_on(["rbb."], blue=("Bek", "Cho")).act("Ahl", "push back").kinds == ["obstacle"]


def test_a_foe_pushed_to_a_hazard_stays_on_its_brink():
    game = won_on(["rb.~"])
    assert game.act("Ahl", "push back", choice="2 inches", dice=(1, 6)).kinds == ["push to hazard"]
    assert (squares(game), fates(game)) == ("B1 C1", "Bek down")


def test_footwork_needs_room():
    assert effects(won_on(["~rb#"])) == ["push back"]


def test_a_standing_order_moves_the_attacker():
    game = on_map(["..rb"])
    attack(game, faces(f"{LOSE_BY_1} 1"))
    assert squares(game) == "A1 B1"
