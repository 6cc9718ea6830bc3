"""Following a plan: giving a model single orders until it is spent, or something new happens."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from umpire.board import grid
from umpire.board.grid import Square
from umpire.engine import orders, turns, victory
from umpire.engine.actions import Action, TargetKind, Timing
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.play import Play
from umpire.engine.state import Battle, Model, Order, Plan, square_of
from umpire.referee.fighting import record_done
from umpire.referee.plans import moving
from umpire.referee.plans.attacking import SHOOT, Attacker, crew_of, has_an_attack

WAIT = Plan("do")
TO_GOAL = Plan("go", action="goal")
"""It names no square, as the nearest free one changes while the side arrives."""
Task = tuple[Model, Plan]
Watcher = Callable[[Order], None] | None
"""Told of each order before it is carried out."""
_MOST_ORDERS = 30
"""More than any activation holds. It stops a free action that a game never rules out."""


def find_model(battle: Battle, id: int | None) -> Model | None:
    """Return the model with this id, unless there is none or it has been removed."""
    try:
        return None if id is None else battle.model(id)
    except StopIteration:
        return None


def aim_of(battle: Battle, plan: Plan) -> Model | Square | None:
    """Return the square or the model that a plan leads to, unless that model has gone."""
    target = find_model(battle, plan.target)
    return plan.square or (target if target and target.present else None)


def plain_actions(game: Game, ground: Ground) -> list[Action]:
    """List the actions that a `do` plan can name: those that need no target, as a move with no map."""
    kinds = [TargetKind.NOTHING] if isinstance(ground, Map) else [TargetKind.NOTHING, TargetKind.PLACE]
    return [it for it in game.actions_in(ground.battle) if it.planned and it.target_kind in kinds]


def next_order(
    game: Game, ground: Ground, model: Model, plan: Plan, alone: bool, any_order: bool = False
) -> Order | None:
    """Return the plan's next order for the model or its crew, if it has one. That order is legal."""
    if plan.kind == "do":
        for action in plain_actions(game, ground):
            if action.key == plan.action and plan.choice in action.choices(ground, model):
                order = Order(action.key, model.id, choice=plan.choice)
                return order if moving.is_legal(ground, action, order) else None
        return None
    aim = moving.goal_square(ground, model) if plan == TO_GOAL else aim_of(ground.battle, plan)
    if aim is None:
        return None
    if plan.kind == "attack":
        assert isinstance(aim, Model)
        return Attacker(game, ground, model, aim, plan.action, alone).next_order(any_order)
    crew = crew_of(game, ground, model)[1]
    if any(moving.has_arrived(ground, member, aim) for member in crew):
        return None
    return next(filter(None, (moving.travel(game, ground, member, aim) for member in crew)), None)


def room_in_turn(battle: Battle, able: Sequence[Model]) -> int:
    """Return how many of these models the turn still has room for."""
    begun = sum(model.id in battle.activated for model in able) if battle.quota else 0
    return battle.quota - len(battle.activated) + begun if battle.quota else len(able)


def leaders(game: Game, ground: Ground, models: Sequence[Model]) -> list[Model]:
    """Return the models, keeping only the first of each crew."""
    kept, led = [], set[int]()
    for model in models:
        if model.id not in led:
            kept.append(model)
            led.update(member.id for member in crew_of(game, ground, model)[1])
    return kept


def share_out(game: Game, ground: Ground, models: Sequence[Model], plan: Plan) -> list[Task]:
    """Return each model's own part in a plan, in the order in which they should act."""
    if plan.kind == "do":
        action = next((it for it in plain_actions(game, ground) if it.key == plan.action), None)
        if action and action.readies and action.timing is Timing.ANY:
            # Gear that is shared is taken up once, by whoever is best spared.
            open_to = {it.id: order for it in models if (order := next_order(game, ground, it, plan, True))}
            able = [model for model in models if model.id in open_to]
            models = sorted(able, key=lambda it: -action.worth(ground, it, open_to[it.id]))[:1]
        return [(model, plan) for model in models]
    models, aim = leaders(game, ground, models), aim_of(ground.battle, plan)
    alone = len(models) == 1
    if not alone:
        # An order to several must not pull one out of its fight.
        models = [it for it in models if not (foes := ground.foes_touching(it)) or aim in foes]
    if plan == TO_GOAL and models and (goal := moving.goal_square(ground, models[0])):
        # Those in front go first, and so make way.
        models.sort(key=lambda model: grid.distance(square_of(model), goal))
    if isinstance(aim, Model):
        models = ground.nearest_first(aim, models)
        if plan.kind == "go":
            return [(model, plan) for model in models if model is not aim]
        attackers = [Attacker(game, ground, it, aim, plan.action, alone) for it in models]
        # Shots come first, since a melee would spoil them.
        attackers.sort(key=lambda attacker: attacker.way != SHOOT)
        return [(it.model, replace(plan, action=it.way)) for it in attackers if it.strikes]
    if aim and isinstance(ground, Map) and len(models) > 1:
        models.sort(key=lambda model: grid.distance(square_of(model), aim))
        squares = moving.spread(ground, models, aim)
        return [(model, replace(plan, square=squares.get(model.id, aim))) for model in models]
    return [(model, plan) for model in models]


def can_begin(game: Game, ground: Ground, tasks: Iterable[Task], alone: bool) -> bool:
    return any(next_order(game, ground, *task, alone, any_order=True) for task in tasks)


def follow_all(play: Play, tasks: Iterable[Task], alone: bool, watcher: Watcher = None) -> None:
    """Have each model follow its plan while the turn lasts. An open choice stops them all."""
    battle, waiting = play.battle, []
    for model, plan in tasks:
        if not battle.can_act(model):
            continue
        if plan == WAIT:
            waiting += _finish_crew(play, model)
        elif not _follow(play, model, plan, alone, watcher):
            continue
        if battle.choice or (plan != WAIT and victory.check(play)):
            break
    if waiting and not battle.result:
        record_done(play, waiting)


def _follow(play: Play, model: Model, plan: Plan, alone: bool, watcher: Watcher) -> bool:
    """Follow one model's plan, and say whether it did anything."""
    game, ground, battle = play.game, play.ground, play.battle
    target, begun = find_model(battle, plan.target), False
    for _ in range(_MOST_ORDERS):
        if not (order := next_order(game, ground, model, plan, alone)):
            break
        crew, begun = crew_of(game, ground, model)[1], True
        before = [(it, game.strength(it.profile, it.state), ground.foes_touching(it)) for it in crew]
        if watcher:
            watcher(order)
        unseen = len(battle.hidden)
        orders.carry_out(play, order)
        crew = crew_of(game, ground, model)[1]
        if len(crew) > len(before):
            remember(crew, plan)
        if battle.choice or battle.result or (target and not target.present):
            return True
        if len(battle.hidden) < unseen and battle.can_act(model):
            # A model has shown itself, so the player may want to think again.
            return True
        if any(_is_interrupted(play, *member, target) for member in before):
            return True
        if plan.kind == "do":
            action = game.action(order.action, battle)
            if action.timing is Timing.ANY:
                # It cost nothing, and the card should stay with the model for its real order.
                orders.activate(battle, model)
                battle.last = order
                return True
            if not action.unfinished(model):
                break
    able = filter(battle.can_act, crew_of(game, ground, model)[1])
    if begun and not any(has_an_attack(game, ground, member) for member in able):
        _finish_crew(play, model)
    return begun


def _finish_crew(play: Play, model: Model) -> list[Model]:
    """End the activation of the model and of its crew. Return those ended."""
    ended = []
    for member in crew_of(play.game, play.ground, model)[1]:
        if play.battle.can_act(member):
            turns.finish(play, member)
            ended.append(member)
    return ended


def _is_interrupted(
    play: Play, model: Model, strength: float, foes: list[Model], target: Model | None
) -> bool:
    """Say whether the model has just been hurt, or is newly in a melee without its target."""
    if play.game.strength(model.profile, model.state) < strength:
        return True
    now = play.ground.foes_touching(model)
    return (
        target not in now
        and any(foe not in foes for foe in now)
        and has_an_attack(play.game, play.ground, model)
    )


def remember(models: Sequence[Model], plan: Plan) -> None:
    for model in models:
        model.plan = plan
