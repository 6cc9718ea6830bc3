import pytest

from tests.games.samurai.playing import MISS, on_map
from tests.support.skirmish import refused

JIRO, TARO = ["Jiro: samurai"], ["Taro: samurai"]


def test_a_move_goes_as_far_as_its_die_and_a_run_stops_short():
    fight = on_map(["r.................b"], JIRO, TARO)
    move = fight.order("Jiro", "move", 2, target="R1")
    assert fight.square("Jiro") == "C1" and move.house == ["a Move goes as far as its die allows"]
    with refused("has 4″"):
        fight.order("Jiro", "run", target="H1")
    fight.order("Jiro", "run", target="Taro")
    assert fight.square("Jiro") == "G1"
    fight.order("Jiro", "sprint", target="Taro")
    assert fight.square("Jiro") == "O1"


@pytest.mark.parametrize(
    ("to", "why"),
    [("Z9", "off the map"), ("B1", "Taro is on"), ("C1", "is a wall"), ("A1", "no way through")],
)
def test_an_impossible_move_costs_no_die(to, why):
    fight = on_map([".b#r."], JIRO, TARO)
    rolled = fight.dice.rolled
    with refused(why):
        fight.move("Jiro", to=to)
    assert fight.dice.rolled == rolled


def test_the_map_gives_height_cover_numbers_and_stillness():
    rows = ["rb", "r."]
    fight = on_map(rows, [*JIRO, "Pal: peasant"], TARO, under={"A1": "*", "B1": "^"})
    both_still = {"still": 1, "target still": 1}
    assert fight.situation("Jiro", "Taro") == {"outnumber": 1, "cover": 1, "target higher": 1, **both_still}
    assert "height on a map" in fight.order("Jiro", "attack", *MISS, target="Taro").house
    with refused("in contact"):
        fight.order("Jiro", "move", target="B2")


def test_a_figure_that_has_moved_is_not_still_and_level_ground_is_not_higher():
    fight = on_map(["r.b"], JIRO, TARO, under={"B1": "^", "C1": "^"})
    fight.order("Jiro", "move", 1, target="Taro")
    assert fight.situation("Jiro", "Taro") == {"target still": 1}


@pytest.mark.parametrize(("weapon", "inches"), [("bow", 18), ("musket", 24)])
def test_ranges(weapon, inches):
    rows = ["r" + "." * (inches - 1) + "bb"]
    fight = on_map(rows, ["Jiro: samurai, bow, musket"], [*TARO, "Far: peasant"])
    fight.order("Jiro", "nock")
    with refused(f"range is {inches}″"):
        fight.order("Jiro", "fire", target="Far", choice=weapon)
    shot = fight.order("Jiro", "fire", 1, 6, target="Taro", choice=weapon)
    assert shot.fact("attack").values["weapon"] == weapon and shot.house == ["missile ranges"]


def test_watch_waits_for_a_move_that_ends_in_sight():
    fight = on_map(["r.#..b", "..#...", "......"], JIRO, ["Taro: samurai, musket"])
    fight.order("Taro", "watch", choice="on")
    assert fight.order("Jiro", "move", 1, target="B1").kinds == ["move"]
    run = fight.order("Jiro", "run", 1, 6, target="D3")
    assert run.fact("attack").actor == fight.model("Taro").id and run.house == ["watch", "missile ranges"]
