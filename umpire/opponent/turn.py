"""The bot's whole turn, by the same rules and dice as anyone's."""

from collections.abc import Callable

from umpire.battle import orders, turns, victory
from umpire.battle.ground import Ground
from umpire.battle.play import Play
from umpire.battle.state import BOT, Battle, Model, Order
from umpire.games.game import Game
from umpire.opponent import tactics
from umpire.report import Report
from umpire.words import listing

Chooser = Callable[[Game, Ground, list[Model]], Order | Model]

# With every person's model out, two of the bot's sides might never finish each other.
_MOST_ORDERS = 3000
_WAITING = "Waiting: "


def is_due(battle: Battle) -> bool:
    return battle.started and BOT in battle.waiting_on()


def step(play: Play, models: list[Model], choose: Chooser) -> None:
    """One decision for these models, which can all act."""
    battle = play.battle
    if battle.deploying:
        play.say(f"Deployed: {listing(model.name for model in turns.finish_turn(play, models))}")
    elif isinstance(chosen := choose(play.game, play.ground, models), Order):
        orders.carry_out(play, chosen)
    else:
        if not chosen.did:
            _say_waits(play, chosen)
        turns.finish(play, chosen)
    turns.settle(play)


def _say_waits(play: Play, model: Model) -> None:
    """Those who wait one after another share a line."""
    said = play.report.passages
    if said and said[-1].verdict.startswith(_WAITING):
        said[-1].verdict += f", {model.name}"
    else:
        play.say(_WAITING + model.name)


def take(play: Play) -> Report:
    """Plays until a person can act."""
    battle = play.battle
    for _ in range(_MOST_ORDERS):
        if not (mine := [model for model in battle.able() if model.player == BOT]):
            break
        step(play, mine, tactics.choose)
    else:
        victory.declare(play, None, "neither side can finish the other")
    if not play.report.passages:
        play.say("Umpire ends its turn")
    return play.finish()
