"""The bot's whole turn, by the same rules and dice as anyone's."""

from collections.abc import Callable, Iterable

from umpire.engine import orders, turns, victory
from umpire.engine.actions import Move
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.play import Play
from umpire.engine.report import Report, ReportEntry
from umpire.engine.state import BOT, Battle, Model, Order
from umpire.opponent import stances, tactics
from umpire.opponent.appraisal import Appraisal
from umpire.text.words import listing

Chooser = Callable[[Game, Ground, list[Model]], Order | Model]

# With every person's model out, two of the bot's sides might never finish each other.
_MOST_ORDERS = 3000
_WAITING = "Waiting: "


def is_due(battle: Battle) -> bool:
    return battle.started and BOT in battle.waiting_on()


def start(play: Play, sides: Iterable[int]) -> None:
    """Begins a chat game. First the bot takes up its stances on these sides, as anyone may before Ready."""
    said = play.report.entries
    for side in sides:
        stand_ready(play, side)
    taken_up, said[:] = said[:], []
    turns.start(play)
    said += taken_up


def step(play: Play, models: list[Model], choose: Chooser) -> None:
    """One decision by any player, for these models, which can all act."""
    _decide(play, models, choose)
    turns.advance(play)


def own_step(play: Play, models: list[Model]) -> None:
    """One decision by the bot. It looks to its stances as its turn begins, and as it ends."""
    battle, side = play.battle, models[0].side
    if not battle.activated:
        stand_ready(play, side)
    _decide(play, models, tactics.choose)
    if not any(model.player == BOT for model in battle.able()):
        stand_ready(play, side)
    turns.advance(play)


def stand_ready(play: Play, side: int) -> None:
    """Gives the bot's models on this side their stances. Those with the same order share a line."""
    battle, said, sides = play.battle, play.report.entries, play.battle.sides_fighting()
    if battle.deploying or battle.choice or side not in sides or len(sides) == 1:
        return
    names: dict[str, list[str]] = {}
    for order in stances.changes(Appraisal(play.game, play.ground, side)):
        model, action = battle.model(order.model), play.game.action(order.action)
        names.setdefault(action.offer(play.ground, model, order), []).append(model.name)
        # Not `carry_out`, which lets the game move on: Crusader would fight its melees in between.
        play.cite_house_rule(action.house)
        action.perform(play, model, order)
        said.pop()
    said += [ReportEntry(what, [], listing(who), minor=True) for what, who in names.items()]


def _decide(play: Play, models: list[Model], choose: Chooser) -> None:
    if play.battle.deploying:
        play.say(f"Deployed: {listing(model.name for model in turns.finish_turn(play, models))}")
    elif isinstance(chosen := choose(play.game, play.ground, models), Order):
        said = len(play.report.entries)
        orders.carry_out(play, chosen)
        if len(play.report.entries) == said + 1:
            _say_closes(play, chosen)
    else:
        if not chosen.did:
            _say_waits(play, chosen)
        turns.finish(play, chosen)


def _say_waits(play: Play, model: Model) -> None:
    """Those who wait one after another share a line."""
    said = play.report.entries
    if said and said[-1].verdict.startswith(_WAITING):
        said[-1].verdict += f", {model.name}"
    else:
        play.say(_WAITING + model.name)


def _say_closes(play: Play, order: Order) -> None:
    """With no map, so do those who go up to the same foe. Their dice stay in the working."""
    battle, said = play.battle, play.report.entries
    if battle.field or order.target is None or not isinstance(play.game.action(order.action), Move):
        return
    model, target = battle.model(order.model), battle.model(order.target)
    if not play.ground.in_contact(model, target):
        return
    move, lead, name = said.pop(), f"Closing on {target.name}: ", model.name
    if said and said[-1].verdict.startswith(lead):
        said[-1].verdict += f", {name}"
        said[-1].working += move.working
    else:
        said.append(ReportEntry(lead + name, move.working, minor=True))


def take(play: Play) -> Report:
    """Plays until a person can act."""
    battle = play.battle
    for _ in range(_MOST_ORDERS):
        if not (mine := [model for model in battle.able() if model.player == BOT]):
            break
        own_step(play, mine)
    else:
        victory.declare(play, None, "neither side can finish the other")
    if not play.report.entries:
        play.say("Umpire ends its turn")
    return play.finish()
