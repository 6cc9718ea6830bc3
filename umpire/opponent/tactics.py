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
from umpire.opponent.destination import objective_for
from umpire.opponent.ganging_up import Helpers
from umpire.opponent.skill import BEST, Skill
from umpire.opponent.stances import Stance

_MODELS, _TARGETS = 4, 5
"""How many are weighed at once, so that a decision takes no longer in a big battle."""
_MOST_AGAINST = 3
"""Beyond this, being outnumbered puts it off no further."""
_OUTNUMBERED_PRICE = 0.05
"""The price of each foe by which it would be outnumbered."""
_JOINING = 0.02
_SHOTS_FIRST, _FREE_FIRST = 2, 10
_GOOD_ENOUGH = 0.2
"""An order this good is given without a look at the ground."""


class _Option(NamedTuple):
    worth: float
    """For each action that it takes."""
    action: Action
    order: Order
    helpers: Sequence[Model] = ()
    """Those who are to come up first."""
    pays_alone: bool = True


def choose(game: Game, ground: Ground, models: list[Model], skill: Skill = BEST) -> Order | Model:
    """Return the next order for one of these models, or the model whose activation should end."""
    models = [model for model in models if model.side == models[0].side]
    if ground.battle.choice:
        return _answer(game, ground, models[0])
    appraisal = Appraisal(game, ground, models[0].side)
    if skill.late and ground.battle.round <= skill.late:
        appraisal.errands = dict.fromkeys(appraisal.friends, ())
    if not skill.careful:
        appraisal.care = 0.0
    elif not ground.battle.activated and (order := _free_order(appraisal, models[0].player)):
        return order
    shortlist, available = _shortlist(appraisal, models), Helpers(appraisal, models if skill.plans else [])
    best = {m: max(_options(appraisal, available, m, skill), key=_urgency, default=None) for m in shortlist}
    # One in a melee gives up its turn last, as friends may yet come to its aid.
    model = max(shortlist, key=lambda model: (_urgency(best[model]), not ground.foes_touching(model)))
    option = best[model]
    if isinstance(ground, Map) and _might_move(appraisal, ground, model, option, skill):
        move = position.best_move(appraisal, ground, model)
        if move and move[0] > (option.worth if option else 0):
            return move[1]
    if not option:
        return model
    return available.call(option.helpers, option.order) or (option.order if option.pays_alone else model)


def _might_move(
    appraisal: Appraisal, ground: Map, model: Model, option: _Option | None, skill: Skill
) -> bool:
    """Say whether to consider a move. A melee worth fighting is given up only for the objective."""
    if not option:
        return True
    if not option.action.cost:
        return False
    if objective_for(appraisal, ground, model):
        return option.worth < position.objective_pull(appraisal, model)
    melee = isinstance(option.action, Strike) and option.action.melee
    return skill.plans and option.worth < _GOOD_ENOUGH and not melee


def _urgency(option: _Option | None) -> float:
    """Rank an option. Free ones come first, and shots early, while their targets are not yet in a melee."""
    if not option:
        return 0.0
    shot = isinstance(option.action, Strike) and not option.action.melee
    return option.worth * (_SHOTS_FIRST if shot else 1) + (0 if option.action.cost else _FREE_FIRST)


def _answer(game: Game, ground: Ground, model: Model) -> Order:
    """Answer an open choice."""
    offers = [(a.worth(ground, model, order), order) for a, order in orders.legal(game, ground, model, True)]
    worth, order = max(offers, key=lambda offer: offer[0])
    return order if worth > 0 else game.default_choice(ground, model)


def _with_worth(appraisal: Appraisal, timing: Timing) -> list[Action]:
    """List the actions that have no odds but a worth: loading, rallying, the ram."""
    untargeted = (a for a in appraisal.actions if a.target_kind is TargetKind.NOTHING and a.timing is timing)
    return [action for action in untargeted if action.has_worth and not isinstance(action, Stance)]


def _orders_with_worth(ground: Ground, model: Model, actions: list[Action]) -> Iterator[_Option]:
    for action in actions:
        for order in orders.legal_for(ground, model, action, enforced=True):
            if (worth := action.worth(ground, model, order)) > 0:
                yield _Option(worth, action, order)


def _free_order(appraisal: Appraisal, player: int) -> Order | None:
    """Return the best order that costs nothing, for any of the player's models, spent or not."""
    actions = _with_worth(appraisal, Timing.ANY)
    for model in appraisal.friends if actions else ():
        if model.player == player and (options := list(_orders_with_worth(appraisal.ground, model, actions))):
            return max(options, key=_urgency).order
    return None


def _shortlist(appraisal: Appraisal, models: list[Model]) -> list[Model]:
    """Shortlist the models in mid-activation, or else those nearest to having something to attack."""
    ground = appraisal.ground
    begun = [model for model in models if model.id in ground.battle.activated]
    # Where numbers tell, those who have begun may only have come up to help.
    if begun and not appraisal.numbers_matter:
        return begun[:_MODELS]
    if not isinstance(ground, Map):
        ranked = sorted(models, key=lambda m: (not appraisal.can_shoot(m), -appraisal.rating[m.sheet]))
        return _one_of_each(ground, ranked)[:_MODELS]
    foes = [square_of(foe) for foe in appraisal.foes]

    def gap(model: Model) -> int:
        here, shoots = square_of(model), appraisal.attack_range(model).shot
        return 0 if shoots else min((grid.distance(here, foe) for foe in foes), default=0)

    ranked = sorted(models, key=gap)
    free = [model for model in ranked[_MODELS:] if not ground.foes_touching(model)]
    return ranked[:_MODELS] + free[:1]


def _one_of_each(ground: Ground, models: list[Model]) -> list[Model]:
    """Keep one of each group of alike models that are fighting nobody. With no map, they are all the same."""
    engaged = {id for pair in ground.battle.contacts for id in pair}
    kinds: dict[object, Model] = {}
    for model in models:
        kind = model.sheet, model.state, model.declared, model.did
        kinds.setdefault(model.id if model.id in engaged else kind, model)
    return list(kinds.values())


def _targets(appraisal: Appraisal, model: Model) -> list[Model]:
    ground = appraisal.ground
    if isinstance(ground, Map):
        near = ground.nearest_first(model, appraisal.foes)[: _TARGETS + 1] + appraisal.doors[:_TARGETS]
        return near + [foe for foe in appraisal.quarry if foe not in near]
    likely = _one_of_each(ground, appraisal.foes)
    likely.sort(key=lambda foe: -appraisal.rating[foe.sheet] / appraisal.left(foe))
    return list(dict.fromkeys([*ground.foes_touching(model), *likely[: _TARGETS + 1]]))


def _options(appraisal: Appraisal, available: Helpers, model: Model, skill: Skill) -> Iterator[_Option]:
    """Yield every order worth giving, apart from moves."""
    ground, targets = appraisal.ground, _targets(appraisal, model)
    for strike in appraisal.strikes:
        if not orders.why_not(ground, model, strike, enforced=True):
            attacks = _attacks(appraisal, available, model, strike, targets)
            yield from _on_first(appraisal, attacks, skill.targets) if skill.targets else attacks
    yield from _orders_with_worth(ground, model, _with_worth(appraisal, Timing.TURN))


def _on_first(appraisal: Appraisal, attacks: Iterator[_Option], most: int) -> list[_Option]:
    """Keep the attacks on the first few enemies, who are the nearest, and on any that a goal names."""
    found = list(attacks)
    first = list(dict.fromkeys(option.order.target for option in found))[:most]
    kept = {*first, *(foe.id for foe in appraisal.quarry)}
    return [option for option in found if option.order.target in kept]


def _attacks(
    appraisal: Appraisal, available: Helpers, model: Model, strike: Strike, targets: list[Model]
) -> Iterator[_Option]:
    ground = appraisal.ground
    if strike.melee and isinstance(ground, Map) and model.square in objective_for(appraisal, ground, model):
        # It is not drawn off the objective.
        targets = [target for target in targets if ground.in_contact(model, target)]
    spends = 1 if appraisal.numbers_matter else max(1, min(strike.cost, model.actions))
    for weapon in strike.choices(ground, model):
        for target in targets:
            if strike.unsuitable(ground, model, target) or strike.out_of_reach(ground, model, target, weapon):
                continue
            gain = appraisal.gain(model, target, appraisal.odds(strike, model, target, weapon))
            if strike.melee and not target.sheet.fixture:
                gain += _support_bonus(appraisal, model, target) + appraisal.worth_of_engaging(target)
            more, helpers = available.help(strike, model, target)
            if gain + more > 0:
                order = Order(strike.key, model.id, target.id, weapon)
                yield _Option((gain + more) / spends, strike, order, helpers, gain > 0)


def _support_bonus(appraisal: Appraisal, model: Model, target: Model) -> float:
    """Return a bonus for joining friends in a melee, or a penalty for rushing in alone."""
    ground = appraisal.ground
    if appraisal.helpers(model, target):
        return 0 if appraisal.numbers_matter else _JOINING
    if isinstance(ground, Map) and not ground.in_contact(model, target):
        outnumbered_by = max(0, min(_MOST_AGAINST, position.odds_against(appraisal, ground, target)))
        return -_OUTNUMBERED_PRICE * appraisal.care * outnumbered_by
    return 0
