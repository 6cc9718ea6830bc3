"""The bot's levels. `make playtest` measures how often each beats the one below."""

from itertools import pairwise

import pytest

from benchmarks.playtest import level_wins
from tests.support import arena
from umpire.engine.levels import Level
from umpire.games.registry import GAMES
from umpire.opponent.tactics import choose


def fought(game, level, seed):
    face = arena.dice(seed)
    play = arena.begin(game, arena.level_field(game), arena.suggested(game, None), face)
    play.battle.levels = dict.fromkeys(range(2), level) if level else {}
    battle = arena.play_out(play, [choose] * 2, face, seed).battle
    return [(model.state, model.square) for model in battle.models]


def test_with_no_level_it_plays_as_on_hard_and_each_lower_level_plays_differently():
    unset, *levels = ([fought(game, level, 0) for game in GAMES.values()] for level in (None, *Level))
    assert unset == levels[-1]
    assert all(lower != higher for lower, higher in pairwise(levels))


@pytest.mark.parametrize(("lower", "higher"), list(pairwise(Level)))
def test_a_level_beats_the_one_below_more_often_than_not(lower, higher):
    won = [level_wins(game, higher, lower, seed) for game in GAMES.values() for seed in range(4)]
    assert sum(won) > len(won) / 2
