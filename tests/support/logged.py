"""Whole battles with their logs, and with no store."""

from tests.support import arena
from umpire.dice.sources import RandomDice
from umpire.engine.play import Play
from umpire.engine.report import Event
from umpire.engine.state import BOT
from umpire.opponent import tactics, turn
from umpire.store import codec


def event(step, report, user=BOT, kind="Turn"):
    """A step as it is read back from the store."""
    return Event(step, user, 0, kind, codec.unpack_report(codec.pack_report(report)))


def fight(game, field, armies, seed, choose=tactics.choose):
    """Gives the finished battle, and its log with a step for each decision."""
    face, by_bot = arena.dice(seed), choose is tactics.choose
    play = arena.begin(game, field, armies, face, bots=(0, 1) if by_bot else ())
    battle, events = play.battle, [event(1, play.finish())]
    while not battle.result:
        assert len(events) < 10 * arena.MOST_ORDERS, f"{game.title}, seed {seed}: the fight never ends"
        play = Play(game, battle, RandomDice(face))
        if by_bot:
            turn.own_step(play, battle.able())
        else:
            turn.step(play, battle.able(), choose)
        if not play.report.entries:
            play.record("bot done")
        events.append(event(len(events) + 1, play.finish()))
    return battle, events
