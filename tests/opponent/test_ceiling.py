"""The reference player that the bot is measured against."""

from benchmarks.ceiling import Reference
from tests.opponent import arena
from umpire.games.registry import GAMES


def test_trying_orders_out_leaves_the_battle_as_it_was():
    reference = Reference(arena.at_random, 0, rollouts=2)

    def checked(game, ground, models):
        before = repr(ground.battle)
        order = reference(game, ground, models)
        assert repr(ground.battle) == before
        assert order in arena.open_to(game, ground, models[0])
        return order

    arena.wins(GAMES["samurai"], None, checked, arena.at_random(0), 0, size=1)
