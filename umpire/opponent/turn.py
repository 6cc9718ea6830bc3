"""The bot's whole turn, by the same rules and dice as anyone's."""

from collections.abc import Callable, Iterable
from functools import partial

from umpire.engine import orders, turns, victory
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.play import Play
from umpire.engine.report import Report
from umpire.engine.state import BOT, Battle, Model, Order
from umpire.opponent import ambush, stances, tactics
from umpire.opponent.appraisal import Appraisal
from umpire.opponent.skill import skill_of
from umpire.text.words import listing

Chooser = Callable[[Game, Ground, list[Model]], Order | Model]

# With every person's model out, two of the bot's sides might never finish each other.
_MOST_ORDERS = 3000


def is_due(battle: Battle) -> bool:
    return battle.started and BOT in battle.waiting_on()


def start(play: Play, sides: Iterable[int]) -> None:
    """Begin a chat game, once the bot has taken its stances on these sides, as anyone may before Ready."""
    said = play.report.entries
    for side in sides:
        stand_ready(play, side)
    taken_up, said[:] = said[:], []
    turns.start(play)
    said += taken_up


def step(play: Play, models: list[Model], choose: Chooser) -> None:
    """Make one decision for these models, by any way of choosing."""
    _decide(play, models, choose)
    turns.advance(play)


def play_for(play: Play, player: int, choose: Chooser) -> None:
    """Play a person's models until this turn passes, even if the next is theirs too. It takes no stances."""
    battle = play.battle
    began = battle.round, battle.turn
    for _ in range(_MOST_ORDERS):
        mine = [model for model in battle.able() if model.player == player]
        if not mine or (battle.round, battle.turn) != began:
            return
        step(play, mine, choose)


def own_step(play: Play, models: list[Model]) -> None:
    """Make one decision for the bot, and review its stances as its turn begins and ends."""
    battle, side = play.battle, models[0].side
    if not battle.activated:
        ambush.spring(play, side)
        stand_ready(play, side)
    _decide(play, models, partial(tactics.choose, skill=skill_of(battle, side)))
    if not any(model.player == BOT for model in battle.able()):
        stand_ready(play, side)
    turns.advance(play)


def stand_ready(play: Play, side: int) -> None:
    """Give the bot's models on this side their stances."""
    battle, sides = play.battle, play.battle.sides_fighting()
    if battle.deploying or battle.choice or side not in sides or len(sides) == 1:
        return
    if not skill_of(battle, side).careful:
        return
    for order in stances.changes(Appraisal(play.game, play.ground, side)):
        action = play.game.action(order.action, battle)
        # Not `carry_out`, which lets the game move on: Crusader would fight its melees in between.
        play.cite_house_rule(action.house)
        action.perform(play, battle.model(order.model), order)


def _decide(play: Play, models: list[Model], choose: Chooser) -> None:
    if play.battle.deploying:
        play.record("deployed", models=listing(model.name for model in turns.finish_turn(play, models)))
    elif isinstance(chosen := choose(play.game, play.ground, models), Order):
        orders.carry_out(play, chosen)
    else:
        if not chosen.did:
            play.record("wait", chosen)
        turns.finish(play, chosen)


def take(play: Play) -> Report:
    """Play the bot's turn, until a person can act."""
    battle = play.battle
    for _ in range(_MOST_ORDERS):
        if not (mine := [model for model in battle.able() if model.player == BOT]):
            break
        own_step(play, mine)
    else:
        victory.declare(play, None, "neither side can finish the other")
    if not play.report.entries:
        play.record("bot done")
    return play.finish()
