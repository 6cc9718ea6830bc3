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


def changes(appraisal: Appraisal) -> Iterator[Order]:
    """Yield the stances that the bot should take. Carry out each before asking for the next."""
    for action in appraisal.actions:
        if isinstance(action, Stance) and action.has_worth:
            yield from _rated_by_game(appraisal, action)
        elif isinstance(action, Declare) and action.key in _TERRAIN:
            yield from _terrain(appraisal, action)


def _mine(appraisal: Appraisal) -> list[Model]:
    return [model for model in appraisal.friends if model.player == BOT]


def _rated_by_game(appraisal: Appraisal, action: Stance) -> Iterator[Order]:
    """Yield the stances that the game itself puts a worth on."""
    for model in _mine(appraisal):
        legal = orders.legal_for(appraisal.ground, model, action, enforced=True)
        yield from islice((order for order in legal if action.worth(appraisal.ground, model, order) > 0), 1)


def _terrain(appraisal: Appraisal, claim: Declare) -> Iterator[Order]:
    """Yield claims to terrain. It is there only on the players' word, so claim no more than foes hold."""
    mine = sum(claim.key in model.declared for model in appraisal.friends)
    theirs = sum(claim.key in model.declared for model in appraisal.foes)
    if mine >= theirs:
        return
    without = [model for model in _mine(appraisal) if not {claim.key, claim.instead_of} & {*model.declared}]
    without.sort(key=appraisal.value, reverse=True)
    sheltered = (model for model in without if _shelters(appraisal, model, claim))
    yield from (Order(claim.key, model.id) for model in islice(sheltered, theirs - mine))


def _shelters(appraisal: Appraisal, model: Model, claim: Declare) -> bool:
    """Say whether the enemy's attacks would do less to the model there."""
    ground = appraisal.ground
    here, there = replace(model), replace(model, declared=claim.after(model.declared))
    saved = sum(
        appraisal.odds(strike, foe, here, weapon).deals - appraisal.odds(strike, foe, there, weapon).deals
        for strike in appraisal.strikes
        for foe in islice((foe for foe in appraisal.foes if not strike.unable(ground, foe)), 1)
        for weapon in strike.choices(ground, foe)[:1]
    )
    return saved > 0
