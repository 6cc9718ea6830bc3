"""The round that a turning point is dated to."""

import pytest

from tests.support import arena, logged
from umpire.dice.sources import RandomDice
from umpire.engine.after_action import timeline, turning_point
from umpire.engine.play import Play
from umpire.games.registry import GAMES
from umpire.opponent import turn


def round_found(game, battle, events):
    line = timeline.of(game, battle, events)
    return turning_point.find(line, list(line.cast.values()), battle.result.winner, ()).round


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_it_is_the_same_when_one_step_covers_several_rounds(game):
    armies, field = arena.suggested(game, None), arena.level_field(game)
    face = arena.dice(1)
    play = arena.begin(game, field, armies, face, bots=(0, 1))
    battle, first = play.battle, logged.event(1, play.finish())
    whole = logged.event(2, turn.take(Play(game, battle, RandomDice(face))))
    expected = round_found(game, *logged.fight(game, field, armies, 1))
    assert round_found(game, battle, [first, whole]) == expected > 0
