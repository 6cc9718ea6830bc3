"""Which order to give next. It goes by legal orders, exact odds and position, and knows no game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from umpire.board import grid
from umpire.engine import orders
from umpire.engine.actions import Action, Strike, TargetKind, Timing
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.state import Model, Order, square_of
from umpire.opponent import position
from umpire.opponent.appraisal import Appraisal
from umpire.opponent.destination import prize_for
from umpire.opponent.ganging_up import Helpers
from umpire.opponent.stances import Stance

_MODELS, _TARGETS = 4, 5
"""How many are weighed at once, so that a decision takes no longer in a big battle."""
_MOST_AGAINST = 3
"""Beyond this, being outnumbered puts it off no further."""
_RUSHING = 0.05
"""The price of each foe by which it would be outnumbered."""
_JOINING = 0.02
_SHOTS_FIRST, _FREE_FIRST = 2, 10
_SURE = 0.2
"""An order this good is given without a look at the ground."""


class _Option(NamedTuple):
    worth: float
    """For each action that it takes."""
    action: Action
    order: Order
    helpers: Sequence[Model] = ()
    """Those who are to come up first."""
    pays_alone: bool = True


def choose(game: Game, ground: Ground, models: list[Model]) -> Order | Model:
    """The next order for one of these models, which can all act; or the model whose activation is over."""
    models = [model for model in models if model.side == models[0].side]
    if ground.battle.choice:
        return _answer(game, ground, models[0])
    view = Appraisal(game, ground, models[0].side)
    if not ground.battle.activated and (order := _free_order(view, models[0].player)):
        return order
    shortlist, reserve = _next_up(view, models), Helpers(view, models)
    best = {model: max(_options(view, reserve, model), key=_urgency, default=None) for model in shortlist}
    # One in a melee gives up its turn last, as friends may yet come to its aid.
    model = max(shortlist, key=lambda model: (_urgency(best[model]), not ground.foes_touching(model)))
    option = best[model]
    if isinstance(ground, Map) and _might_move(view, ground, model, option):
        move = position.best_move(view, ground, model)
        if move and move[0] > (option.worth if option else 0):
            return move[1]
    if not option:
        return model
    return reserve.call(option.helpers, option.order) or (option.order if option.pays_alone else model)


def _might_move(view: Appraisal, ground: Map, model: Model, option: _Option | None) -> bool:
    """A melee that is worth fighting is given up only for the objective."""
    if not option:
        return True
    if not option.action.cost:
        return False
    if prize_for(view, ground, model):
        return option.worth < position.race(view, model)
    return option.worth < _SURE and not (isinstance(option.action, Strike) and option.action.melee)


def _urgency(option: _Option | None) -> float:
    """What is free comes first. Shots come early, while their targets are not yet in a melee."""
    if not option:
        return 0.0
    shot = isinstance(option.action, Strike) and not option.action.melee
    return option.worth * (_SHOTS_FIRST if shot else 1) + (0 if option.action.cost else _FREE_FIRST)


def _answer(game: Game, ground: Ground, model: Model) -> Order:
    offers = [(a.worth(ground, model, order), order) for a, order in orders.legal(game, ground, model, True)]
    worth, order = max(offers, key=lambda offer: offer[0])
    return order if worth > 0 else game.default_choice(ground, model)


def _with_worth(view: Appraisal, timing: Timing) -> list[Action]:
    """The actions that have no odds, and that the game puts a worth on: loading, rallying, the ram."""
    untargeted = (
        action
        for action in view.actions
        if action.target_kind is TargetKind.NOTHING and action.timing is timing
    )
    return [action for action in untargeted if action.has_worth and not isinstance(action, Stance)]


def _chores(ground: Ground, model: Model, actions: list[Action]) -> Iterator[_Option]:
    for action in actions:
        for order in orders.legal_for(ground, model, action, enforced=True):
            if (worth := action.worth(ground, model, order)) > 0:
                yield _Option(worth, action, order)


def _free_order(view: Appraisal, player: int) -> Order | None:
    """What costs nothing is done as the turn begins, and by spent models too."""
    actions = _with_worth(view, Timing.ANY)
    for model in view.friends if actions else ():
        if model.player == player and (options := list(_chores(view.ground, model, actions))):
            return max(options, key=_urgency).order
    return None


def _next_up(view: Appraisal, models: list[Model]) -> list[Model]:
    """Those in the middle of their activations, or else those nearest to having something to attack."""
    ground = view.ground
    begun = [model for model in models if model.id in ground.battle.activated]
    # Where numbers tell, those who have begun may only have come up to help.
    if begun and not view.numbers_tell:
        return begun[:_MODELS]
    if not isinstance(ground, Map):
        ranked = sorted(models, key=lambda model: (not view.can_shoot(model), -view.might[model.sheet]))
        return _unlike(ground, ranked)[:_MODELS]
    foes = [square_of(foe) for foe in view.foes]

    def gap(model: Model) -> int:
        here = square_of(model)
        return 0 if view.attack_range(model).shot else min(grid.distance(here, foe) for foe in foes)

    ranked = sorted(models, key=gap)
    free = [model for model in ranked[_MODELS:] if not ground.foes_touching(model)]
    return ranked[:_MODELS] + free[:1]


def _unlike(ground: Ground, models: list[Model]) -> list[Model]:
    """With no map, one stands for all who are in the same state and fighting nobody."""
    engaged = {id for pair in ground.battle.contacts for id in pair}
    kinds: dict[object, Model] = {}
    for model in models:
        kind = model.sheet, model.state, model.declared, model.did
        kinds.setdefault(model.id if model.id in engaged else kind, model)
    return list(kinds.values())


def _targets(view: Appraisal, model: Model) -> list[Model]:
    ground = view.ground
    if isinstance(ground, Map):
        return ground.nearest_first(model, view.foes)[: _TARGETS + 1] + view.doors[:_TARGETS]
    likely = sorted(_unlike(ground, view.foes), key=lambda foe: -view.might[foe.sheet] / view.left(foe))
    return list(dict.fromkeys([*ground.foes_touching(model), *likely[: _TARGETS + 1]]))


def _options(view: Appraisal, reserve: Helpers, model: Model) -> Iterator[_Option]:
    """Every order worth giving, apart from moves."""
    ground, targets = view.ground, _targets(view, model)
    for strike in view.strikes:
        if not orders.barred(ground, model, strike, enforced=True):
            yield from _attacks(view, reserve, model, strike, targets)
    yield from _chores(ground, model, _with_worth(view, Timing.TURN))


def _attacks(
    view: Appraisal, reserve: Helpers, model: Model, strike: Strike, targets: list[Model]
) -> Iterator[_Option]:
    ground = view.ground
    if strike.melee and isinstance(ground, Map) and model.square in prize_for(view, ground, model):
        # It is not drawn off the objective.
        targets = [target for target in targets if ground.in_contact(model, target)]
    spends = 1 if view.numbers_tell else max(1, min(strike.cost, model.actions))
    for weapon in strike.choices(ground, model):
        for target in targets:
            if strike.unsuitable(ground, model, target) or strike.out_of_reach(ground, model, target, weapon):
                continue
            gain = view.gain(model, target, view.odds(strike, model, target, weapon))
            if strike.melee and not target.sheet.fixture:
                gain += _backing(view, model, target) + view.silencing(target)
            more, helpers = reserve.help(strike, model, target)
            if gain + more > 0:
                order = Order(strike.key, model.id, target.id, weapon)
                yield _Option((gain + more) / spends, strike, order, helpers, gain > 0)


def _backing(view: Appraisal, model: Model, target: Model) -> float:
    """Above 0 where friends are in the melee already, and below where it would be rushing in alone."""
    ground = view.ground
    if view.helpers(model, target):
        return 0 if view.numbers_tell else _JOINING
    if isinstance(ground, Map) and not ground.in_contact(model, target):
        return -_RUSHING * view.care * max(0, min(_MOST_AGAINST, position.odds_against(view, ground, target)))
    return 0
