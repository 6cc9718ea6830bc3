"""From /help to the last blow, in every game, with buttons and menus alone."""

import pytest

from tests.support.stored import kinds, winner
from tests.support.tapping import play_out
from umpire.board import scenario
from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made


async def open_by_tapping(club, game, way):
    await club.ann("help")
    await club.ann.tap("Start a battle")
    await club.ann.tap(game.title)
    return await club.ann.tap(way)


async def play_to_a_result(club):
    """Play the battle out, check that the result is recorded and told, and return the last card."""
    last = await play_out(club)
    assert kinds(club)[-1] == ("victory" if winner(club) else "draw")
    assert club.battle.result.why in last
    return last


@pytest.mark.parametrize("key", GAMES)
async def test_at_a_table(club, key):
    await open_by_tapping(club, GAMES[key], "At a table")
    for force in ready_made(GAMES[key])[:2]:
        await club.ann.tap(force.title)
    await club.ann.tap("Start")
    await play_to_a_result(club)


@pytest.mark.parametrize("key", GAMES)
async def test_by_chat(club, key):
    await open_by_tapping(club, GAMES[key], "By chat, with no map")
    for person, force in zip((club.ann, club.bob), ready_made(GAMES[key]), strict=False):
        await person.tap(force.title)
    await club.ann.tap("Ready")
    await club.restart()
    await club.bob.tap("Ready")
    await play_to_a_result(club)


@pytest.mark.parametrize(("key", "name"), [(key, name) for key in GAMES for name in scenario.shipped(key)])
async def test_on_a_map(club, key, name):
    await open_by_tapping(club, GAMES[key], name)
    scenario_sides = scenario.read(scenario.shipped(key)[name]).sides
    for person, scenario_side in zip((club.ann, club.bob), scenario_sides, strict=True):
        await person.tap(scenario_side.name)
    await club.ann.tap("Ready")
    await club.bob.tap("Ready")
    last = await play_to_a_result(club)
    assert last.files["map.png"].startswith(b"\x89PNG")
