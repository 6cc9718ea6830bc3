"""Random scenarios, as text and in play."""

from random import Random

import pytest

from tests.support import arena
from tests.support.reachable import every_goal_can_be_reached
from umpire.board import scenario
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.opponent.tactics import choose
from umpire.referee.battlefields.choosing import scenario_text
from umpire.referee.battlefields.generating import Recipe, generate, recipe_of, without_heading, write
from umpire.referee.battlefields.missions import MISSIONS

HAVOC = GAMES["havoc"]
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_game
def test_every_map_has_room_for_both_sides_and_a_way_to_each_goal(game):
    for seed in range(100):
        random = Random(seed)
        first = random.choice((1, 2, 5, 8, 13, 30, 100, 199))
        sizes = first, random.randint(1, min(2 * first, 200 - first))
        text = write(game, Recipe(seed, random.choice(list(MISSIONS)), sizes))
        scenario.check(text)
        made = scenario.read(text)
        assert every_goal_can_be_reached(made), text
        for side, size in zip(made.sides, sizes, strict=True):
            assert side.goal_count <= size <= len(side.zone), text
        turned = tuple(row[::-1] for row in reversed(made.board.rows))
        assert made.board.rows == turned or made.holder == 1, text


@every_game
@pytest.mark.parametrize("mission", MISSIONS)
def test_the_bot_plays_each_mission_to_a_result(game, mission):
    force = arena.of_size(arena.suggested(game, None)[0], 3)
    fought = arena.fight(game, generate(game, Random(1), 3, mission), [force] * 2, [choose] * 2, 1)
    assert fought.battle.result and fought.battle.round >= 1


def test_a_seed_gives_one_scenario_and_no_two_give_the_same_map():
    texts = [generate(HAVOC, Random(seed)) for seed in range(40)]
    assert texts[0] == generate(HAVOC, Random(0))
    assert len({scenario.read(text).board for text in texts}) == 40
    assert {recipe_of(HAVOC, text).mission for text in texts} == set(MISSIONS)


def test_only_an_unedited_scenario_has_a_recipe():
    text = generate(HAVOC, Random(0), 7)
    assert recipe_of(HAVOC, text).sizes == (7, 7)
    for edited in (
        text.replace("Rounds: ", "Rounds: 0"),
        text.replace("for 7", "for 999"),
        without_heading(text),
    ):
        assert recipe_of(HAVOC, edited) is None


@pytest.mark.parametrize(
    ("typed", "mission"),
    [
        ("Random: Raid", "raid"),
        ("raid", "raid"),
        ("random break through", "breakthrough"),
        ("random holding ground", "hold"),
        ("random (fell the leader)", "leader"),
        ("random-escort", "escort"),
    ],
)
def test_a_mission_is_asked_for_as_people_type_it(typed, mission):
    assert recipe_of(HAVOC, scenario_text(HAVOC, typed, Random(0))).mission == mission


def test_points_set_the_size_until_forces_join():
    small, large, most = (scenario_text(HAVOC, "random", Random(0), points) for points in (1, 3000, 10**6))
    zones = [len(scenario.read(text).sides[0].zone) for text in (small, large, most)]
    assert zones[0] < zones[1] < zones[2]


def test_a_side_that_fills_the_battle_is_refused():
    with pytest.raises(Refusal, match="too large"):
        generate(HAVOC, Random(0), 200)


@every_game
def test_a_map_for_the_usual_forces_is_narrow_enough_for_a_phone(game):
    assert all(scenario.read(generate(game, Random(0), None, it)).board.width <= 21 for it in MISSIONS)
