"""The rules that every game shares on a map."""

import pytest

from tests.support.karasudo import RED_FIRST, plain
from tests.support.maps import skirmish_on_map
from tests.support.skirmish import refused

YARD = ["r:.#....", "r..#..~.", "####...b"]


@pytest.mark.parametrize(
    ("to", "why"),
    [
        ("Z9", "map"),
        ("A2", "B is on A2"),
        ("D1", "is a wall"),
        ("G2", "is a hazard"),
        ("E1", "no way through"),
        ("A1", "already there"),
        ("nowhere", "no square or model"),
    ],
)
def test_an_illegal_move_is_refused(to, why):
    skirmish = skirmish_on_map("karasudo", YARD, plain("A", "B"), "Brad", RED_FIRST)
    with refused(why):
        skirmish.move("A", to)


@pytest.mark.parametrize(
    ("terms", "winner", "why"),
    [
        ("Hold: B1", 0, "time is up, and it holds"),
        ("Holder: Blue", 1, "time is up"),
        ("", None, "time is up"),
    ],
)
def test_the_round_limit_is_judged_by_the_scenarios_terms(terms, winner, why):
    skirmish = skirmish_on_map("karasudo", ["r....b"], "Axel", "Brad", RED_FIRST, rounds=1, more=terms)
    skirmish.move("Axel", "B1")
    skirmish.done()
    assert skirmish.done().kinds[-1] == ("draw" if winner is None else "victory")
    assert skirmish.battle.result.winner == winner and skirmish.battle.result.why.startswith(why)


def test_a_model_brought_back_does_not_share_a_square():
    skirmish = skirmish_on_map("karasudo", ["rb.b"], "Axel", "Brad, Kuma", RED_FIRST)
    skirmish.wound("Brad", 6)
    skirmish.move("Axel", "B1")
    skirmish.heal("Brad")
    assert len({model.square for model in skirmish.battle.models}) == 3
