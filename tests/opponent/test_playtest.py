"""A short form of `make playtest`."""

import pytest

from tests.support import arena
from umpire.board import scenario
from umpire.engine.state import Mode
from umpire.games.registry import GAMES
from umpire.opponent.tactics import choose

GROUNDS = [(key, title) for key in GAMES for title in (None, *scenario.shipped(key))]


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize(("key", "title"), GROUNDS)
def test_it_fights_itself_to_a_finish_with_orders_that_the_referee_accepts(key, title, mode):
    game, field = GAMES[key], scenario.shipped(key).get(title)
    for seed in range(3):
        fought = arena.fight(game, field, arena.suggested(game, field), [choose] * 2, seed, mode)
        assert fought.battle.result and fought.first_blow


@pytest.mark.parametrize("baseline", arena.PLAIN_PLAYERS.values(), ids=list(arena.PLAIN_PLAYERS))
def test_it_beats_a_plain_player_far_more_often_than_not(baseline):
    won = [
        arena.wins(game, field, choose, baseline(seed), seed)
        for game in GAMES.values()
        for field in (None, arena.level_field(game))
        for seed in range(8)
    ]
    assert sum(won) >= 0.6 * len(won)
