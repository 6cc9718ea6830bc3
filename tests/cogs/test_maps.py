"""What every game shares on a map."""

from tests.support.karasudo import RED_FIRST
from tests.support.maps import on_map, scenario_file
from umpire.board import grid


async def test_rough_ground_costs_double_and_too_far_is_refused(club):
    await on_map(club, "karasudo", ["r:.......b"], "Axel", "Brad", RED_FIRST)
    await club.refused(club.ann("move", character="Axel", to="G1"), "a move of 7″, and Axel has 6″")
    await club.ann("move", character="Axel", to="f1")
    assert grid.name(club.model("Axel").square) == "F1"


async def test_deployment_follows_the_roll_and_keeps_to_the_zone(club):
    await club.chat("karasudo", "Axel", "Brad", (1, 10), scenario="shrine")
    await club.refused(club.ann("move", character="Axel", to="A3"), "turn of Hill Wolves")
    await club.refused(club.bob("move", character="Brad", to="F5"), "outside your deployment zone")
    await club.bob("move", character="Brad", to="L8")
    await club.bob.tap("Deploy as shown")
    await club.ann.tap("Deploy as shown")
    assert (club.battle.deploying, club.battle.round) == (False, 1)
    assert grid.name(club.model("Brad").square) == "L8"


async def test_an_uploaded_scenario_is_refused_by_line(club):
    file = scenario_file(["....", "..."], "A1", "D1")
    await club.refused(club.ann("battle new", game="karasudo", mode="chat", file=file), "Line 7")
    file = scenario_file(["...."], "A1", "D1", game="chess")
    await club.refused(club.ann("battle new", game="karasudo", mode="chat", file=file), "for chess")


async def test_the_picture_has_alt_text(club):
    said = await club.chat("karasudo", "Axel", "Brad", scenario="shrine")
    assert "Axel" in said.message.attachments[0]["description"]


async def test_a_move_that_gets_nowhere_is_refused_and_not_offered(club):
    card = await on_map(club, "karasudo", ["r#...b"], "Axel", "Brad", RED_FIRST)
    assert not any("towards" in label for label in card.options)
    await club.refused(club.ann("move", character="Axel", to="Brad"), "can get no nearer")


async def test_two_of_your_models_change_places_in_deployment(club):
    await club.chat("karasudo", "Axel, Goro", "Brad", RED_FIRST, scenario="shrine")
    before = club.model("Axel").square, club.model("Goro").square
    await club.ann("move", character="Axel", to=grid.name(before[1]))
    assert (club.model("Goro").square, club.model("Axel").square) == before
