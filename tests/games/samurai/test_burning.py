import pytest
from msgspec.structs import replace

from tests.games.samurai.playing import in_scenario
from tests.support import arena
from umpire.board import grid
from umpire.engine import buildings, turns, victory
from umpire.engine.play import Play
from umpire.games.registry import GAMES
from umpire.games.samurai import phases
from umpire.opponent.tactics import choose
from umpire.roster.forces import read_line

GAME = GAMES["samurai"]
KEEP = """Name: Keep
Game: samurai
Rounds: 6
Hold: {hold}
Holder: Blue
Map:
..#....
..+....
..#....
Side: Red
Zone: B2, A1
Goal: {goal}
Side: Blue
Zone: G2
Fixture: C2 Gate: door, 1 point
"""


def siege(hold="F1-G3", goal="G1", fire=True, seed=0):
    armies = [[read_line(GAME, line)[0]] for line in ("Jiro: peasant, axe", "Taro: samurai")]
    play = arena.begin(GAME, KEEP.format(hold=hold, goal=goal), armies, arena.dice(seed))
    while play.battle.deploying:
        turns.finish_turn(play, play.battle.able())
        turns.advance(play)
    gate, jiro, taro = play.battle.models
    gate.state = replace(gate.state, out=True, burning=fire)
    return Play(GAME, play.battle, play.dice), jiro, taro


def draw_black(play):
    play.battle.game_state.cards_left = {"red": 0, "black": 2}
    phases.draw(play)


def test_the_building_is_the_objectives_that_the_door_shuts_in():
    play, *_ = siege(hold="A3, F2")
    assert set(map(grid.name, buildings.on_fire(play.battle))) == {"F2", "G1"}
    assert not buildings.on_fire(siege(fire=False)[0].battle)
    assert not buildings.on_fire(siege(hold="A3", goal="B3")[0].battle)


@pytest.mark.parametrize(("fire", "winner"), [(False, 1), (True, None)])
def test_a_burning_building_is_neither_held_nor_held_out_in(fire, winner):
    play, *_ = siege(fire=fire)
    play.battle.round = 6
    victory.check_round_limit(play)
    assert play.battle.result.winner == winner


@pytest.mark.parametrize("fire", [False, True])
def test_a_burning_goal_wins_nothing(fire):
    play, jiro, _ = siege(fire=fire)
    jiro.square = (6, 0)
    assert victory.check(play) != fire


def test_those_inside_spend_their_next_card_leaving_even_from_a_melee():
    play, jiro, taro = siege()
    jiro.square = (6, 2)
    play.ground.refresh()
    draw_black(play)
    assert (grid.name(taro.square), taro.actions, grid.name(jiro.square)) == ("E2", 0, "G3")
    draw_black(play)
    assert (grid.name(taro.square), taro.actions) == ("E2", 3)


def test_a_figure_with_no_way_out_keeps_its_card():
    play, jiro, taro = siege(hold="C2, D1-G3")
    jiro.square = (2, 1)
    play.ground.refresh()
    draw_black(play)
    assert (grid.name(taro.square), taro.actions) == ("G2", 3)


@pytest.mark.parametrize("seed", range(4))
def test_the_bot_plays_on_round_a_fire_and_nobody_wins_by_it(seed):
    play, *_ = siege(seed=seed)
    fought = arena.play_out(play, [choose, arena.at_random(seed)], arena.dice(seed), seed)
    assert "objective" not in fought.battle.result.why and "held" not in fought.battle.result.why


def test_the_fire_and_each_flight_from_it_are_recorded():
    fight = in_scenario(KEEP.format(hold="F1-G3", goal="G1"), ["Jiro: peasant, axe"], ["Taro: samurai"])
    chop = fight.order("Jiro", "attack", 6, 6, target="Gate")
    assert chop.fact("building on fire").values == {"area": "F1-G3"}
    assert chop.report.entries[-1].working == [buildings.scenario_now(fight.battle).terms_in("card")]
    flight = fight.next_card("black").fact("flee")
    assert (flight.actor, flight.values) == (fight.model("Taro").id, {"square": "E2"})
