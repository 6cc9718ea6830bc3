"""Positions from seeded battles, for properties that must hold wherever a player may find themselves."""

from tests.support import arena
from tests.support.skirmish import PLAYERS
from umpire.board import scenario
from umpire.dice.sources import RandomDice
from umpire.engine.play import Play
from umpire.engine.state import Player, copy_of
from umpire.opponent import tactics, turn


def fields_of(game):
    return list(scenario.shipped(game.key).values())


def positions(game, field, seed, every=1, most=100):
    """Yields copies of a chat battle between Ann and Bob, who mix the bot's orders with random ones."""
    face, careless = arena.dice(seed), arena.never_passing(seed)
    battle = arena.begin(game, field, arena.suggested(game, field), face).battle
    battle.players = {member.id: Player(ready=True) for member in PLAYERS}
    for model in battle.models:
        if not model.sheet.fixture:
            model.player = PLAYERS[model.side].id
    for number in range(most):
        if battle.result:
            return
        if number % every == 0 or battle.choice:
            yield copy_of(battle)
        choose = careless if number % 5 == 4 else tactics.choose
        turn.step(Play(game, battle, RandomDice(face)), battle.able(), choose)
