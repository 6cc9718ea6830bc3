"""Where numbers tell in a melee, friends close in before the first blow is struck."""

from umpire.battle import orders
from umpire.battle.map import Map
from umpire.battle.state import Model, Order
from umpire.games.actions import Move, Timing
from umpire.opponent.appraisal import Appraisal
from umpire.opponent.errand import prize_for

_HELPERS = 3
"""More would be wasted on a foe that the first blow may fell."""
_LOOKED_AT = 6


def reinforcement(view: Appraisal, models: list[Model], attack: Order) -> Order | None:
    """A move by one of these models that betters the odds of this attack, and leaves it an action."""
    ground = view.ground
    attacker, target = ground.battle.model(attack.model), ground.target_of(attack)
    if sum(friend is not attacker for friend in ground.foes_touching(target)) >= _HELPERS:
        return None
    if view.bout(attacker, target, helped=True).melee == view.bout(attacker, target).melee:
        return None
    move = next(a for a in view.game.actions if isinstance(a, Move) and a.timing is Timing.TURN)
    spare = [m for m in models if m is not attacker and m.actions > move.cost and _is_free(view, m)]
    for friend in ground.nearest_first(target, spare)[:_LOOKED_AT]:
        order = Order(move.key, friend.id, target.id)
        arrives = not ground.cannot_reach(friend, target, move.inches(ground, friend))
        if arrives and not orders.objection(ground, move, order, enforced=True):
            return order
    return None


def _is_free(view: Appraisal, model: Model) -> bool:
    """It has done nothing yet and has no shot to lose, nor, on a map, a melee or an objective to leave."""
    ground = view.ground
    if model.did or view.span(model).shot:
        return False
    return not (isinstance(ground, Map) and (ground.foes_touching(model) or prize_for(view, ground, model)))
