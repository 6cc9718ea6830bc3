"""Seeded battles as the events that a log would hold, for testing what is told of them."""

from types import SimpleNamespace

from tests.support import arena
from umpire.dice.sources import RandomDice
from umpire.engine.play import Play
from umpire.engine.report import Event
from umpire.opponent import turn

ANN = 11


def stored(game, battle):
    """As much of a stored battle as a story or a card reads."""
    return SimpleNamespace(game=game, battle=battle, due=0)


def events(*reports, user=ANN):
    return [Event(step, user, 0, "Act", report) for step, report in enumerate(reports, 1)]


def turns(game, field, seed, size=None):
    """Yields the battle and its latest event, after each side's turn of a battle between two bots."""
    face, armies = arena.dice(seed), arena.suggested(game, field)
    armies = [arena.of_size(army, size) for army in armies] if size else armies
    battle, step = arena.begin(game, field, armies, face).battle, 0
    while not battle.result:
        play, began, step = Play(game, battle, RandomDice(face)), battle.turn, step + 1
        while not battle.result and (battle.turn == began or not play.report.entries):
            turn.own_step(play, battle.able())
        yield battle, Event(step, 0, 0, "Turn", play.finish())
