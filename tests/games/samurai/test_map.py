import pytest

from tests.games.samurai.playing import MISS, RED, act
from tests.support.maps import on_map

JIRO, TARO = ["Jiro: samurai"], ["Taro: samurai"]


async def test_a_move_goes_as_far_as_its_die_and_a_run_stops_short(club):
    await on_map(club, "samurai", ["r.................b"], JIRO, TARO, RED)
    said = await act(club, "Jiro", "move", 2, target="R1")
    assert said.verdict == "Jiro moves to C1" and "as far as its die allows" in said
    await club.refused(act(club, "Jiro", "run", target="H1"), "has 4″")
    assert (await act(club, "Jiro", "run", target="Taro")).verdict == "Jiro runs to G1"
    assert (await act(club, "Jiro", "sprint", target="Taro")).verdict == "Jiro sprints to O1"


@pytest.mark.parametrize(
    ("to", "why"),
    [("Z9", "off the map"), ("B1", "Taro is on"), ("C1", "is a wall"), ("A1", "no way through")],
)
async def test_an_impossible_move_costs_no_die(club, to, why):
    await on_map(club, "samurai", [".b#r."], JIRO, TARO, RED)
    rolled = club.dice.rolled
    await club.refused(club.ann("move", character="Jiro", to=to), why)
    assert club.dice.rolled == rolled


async def test_the_map_gives_height_cover_numbers_and_stillness(club):
    rows = ["rb", "r."]
    await on_map(club, "samurai", rows, [*JIRO, "Pal: peasant"], TARO, RED, under={"A1": "*", "B1": "^"})
    said = await act(club, "Jiro", "attack", *MISS, target="Taro")
    assert "Jiro attacks 🎲1 + 1 outnumbering + 1 still = 3\nTaro defends 🎲6 + 1 higher = 7" in said
    assert "Taro attacks 🎲1 + 1 still = 2\nJiro defends 🎲6 + 1 outnumbering + 1 cover = 8" in said
    await club.refused(act(club, "Jiro", "move", target="B2"), "only a hero’s leap")


async def test_a_figure_that_has_moved_is_not_still_and_level_ground_is_not_higher(club):
    await on_map(club, "samurai", ["r.b"], JIRO, TARO, RED, under={"B1": "^", "C1": "^"})
    await act(club, "Jiro", "move", 1, target="Taro")
    assert "Jiro attacks 🎲1\nTaro defends 🎲6: no hit" in await act(
        club, "Jiro", "attack", *MISS, target="Taro"
    )


@pytest.mark.parametrize(("weapon", "inches"), [("bow", 18), ("musket", 24)])
async def test_ranges(club, weapon, inches):
    rows = ["r" + "." * (inches - 1) + "bb"]
    await on_map(club, "samurai", rows, ["Jiro: samurai, bow, musket"], [*TARO, "Far: peasant"], RED)
    await act(club, "Jiro", "nock")
    await club.refused(act(club, "Jiro", "fire", target="Far", choice=weapon), f"range is {inches}″")
    assert "misses" in await act(club, "Jiro", "fire", 1, 6, target="Taro", choice=weapon)


async def test_watch_waits_for_a_move_that_ends_in_sight(club):
    await on_map(club, "samurai", ["r.#..b", "..#...", "......"], JIRO, ["Taro: samurai, musket"], RED)
    await act(club, "Taro", "watch", choice="on")
    assert "fires" not in await act(club, "Jiro", "move", 1, target="B1")
    assert "Taro fires from watch" in await act(club, "Jiro", "run", 1, 6, target="D3")
