"""A side with no model in sight. Cat is the game master."""

import pytest

from tests.support.maps import scenario_file
from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made


async def lie_in_wait(club, game, mode, mapped):
    hero = ready_made(GAMES[game])[0].characters[0]
    field = {"file": scenario_file(["." * 14] * 4, "A1-A3", "N1", game=game, rounds=4)} if mapped else {}
    await club.ann("battle new", game=game, mode=mode, gm=club.cat, **field)
    await club.ann("battle join", side="Red", characters=hero.name)
    where = {"to": "K4"} if mapped else {"side": "Monsters"}
    await club.cat("gm place", character=GAMES[game].line("Lurker", hero.details), hidden=True, **where)
    if mapped:
        assert club.battle.sides_fighting() == [0]
        await club.cat.tap("Lie in wait", on=await club.cat("gm panel"))
    await club.ann("initiative")
    assert club.battle.started


async def play_on(club, rounds):
    for _ in range(30):
        if club.battle.result or club.battle.round > rounds:
            return
        if "Suggest" in club.ann.latest.buttons:
            await club.ann.tap("Play it", on=await club.ann.tap("Suggest"))
        else:
            await club.ann("initiative" if club.battle.at_table else "done")
    raise AssertionError(club.ann.latest)


@pytest.mark.parametrize(("mode", "mapped"), [("chat", True), ("chat", False), ("table", False)])
@pytest.mark.parametrize("game", GAMES)
async def test_a_battle_goes_on_against_a_side_that_is_all_hidden(club, game, mode, mapped):
    await lie_in_wait(club, game, mode, mapped)
    await play_on(club, 1)
    await club.ann("status")
    assert not club.battle.result and "Lurker" not in str(club.ann.messages())
    assert "Lurker" in await club.cat("gm reveal", character="Lurker")
    assert not club.battle.progress.in_wait
    await club.cat("battle remove", character="Lurker")
    assert club.battle.result


@pytest.mark.parametrize("game", GAMES)
async def test_a_side_that_never_shows_itself_loses_on_time(club, game):
    await lie_in_wait(club, game, "chat", True)
    await play_on(club, 4)
    assert club.battle.result.winner == 0
