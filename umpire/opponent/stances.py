"""Standing orders and, with no map, where a model is said to stand."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from umpire.board.grid import Terrain
from umpire.engine import orders
from umpire.engine.actions import Declare, StandingOrder
from umpire.engine.state import BOT, Model, Order
from umpire.opponent.appraisal import Appraisal

Stance = StandingOrder | Declare

_TERRAIN = frozenset(Terrain)


def changes(view: Appraisal) -> Iterator[Order]:
    """Each order is to be carried out before the next is asked for."""
    for action in view.actions:
        if isinstance(action, Stance) and action.has_worth:
            yield from _as_advised(view, action)
        elif isinstance(action, Declare) and action.key in _TERRAIN:
            yield from _terrain(view, action)


def _mine(view: Appraisal) -> list[Model]:
    return [model for model in view.friends if model.player == BOT]


def _as_advised(view: Appraisal, action: Stance) -> Iterator[Order]:
    """The game itself puts a worth on what the odds of one attack would not show."""
    for model in _mine(view):
        legal = orders.legal_for(view.ground, model, action, enforced=True)
        if order := next((order for order in legal if action.worth(view.ground, model, order) > 0), None):
            yield order


def _terrain(view: Appraisal, claim: Declare) -> Iterator[Order]:
    """Terrain is there only on the players' word, so it claims a kind only while its foes hold more of it."""
    mine, theirs = (sum(claim.key in model.declared for model in side) for side in (view.friends, view.foes))
    if mine >= theirs:
        return
    without = [model for model in _mine(view) if not {claim.key, claim.instead_of} & {*model.declared}]
    sheltered = (m for m in sorted(without, key=view.value, reverse=True) if _shelters(view, m, claim))
    yield from (Order(claim.key, model.id) for model in islice(sheltered, theirs - mine))


def _shelters(view: Appraisal, model: Model, claim: Declare) -> bool:
    """Whether the enemy's attacks would do less to it there."""
    ground = view.ground
    here, there = replace(model), replace(model, declared=claim.after(model.declared))
    saved = sum(
        view.odds(strike, foe, here, weapon).deals - view.odds(strike, foe, there, weapon).deals
        for strike in view.strikes
        for foe in islice((foe for foe in view.foes if not strike.unable(ground, foe)), 1)
        for weapon in strike.choices(ground, foe)[:1]
    )
    return saved > 0
