"""Saying where a model stands, with no map."""

import pytest

from tests.support.skirmish import Skirmish
from umpire.engine import orders
from umpire.engine.actions import Declare
from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made


def is_claim(action):
    # Whether a figure has moved is known, so standing still is not its player's word.
    return isinstance(action, Declare) and action.key != "still"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_player_says_where_a_model_stands_only_on_their_own_turn(game):
    skirmish = Skirmish(game.key, *(force.title for force in ready_made(game)[:2]), "chat")
    battle = skirmish.battle
    claiming = {
        model.side
        for model in battle.models
        for action, _ in orders.legal(game, skirmish.ground, model, enforced=True)
        if is_claim(action)
    }
    assert claiming == ({battle.to_act} if any(map(is_claim, game.actions)) else set())
