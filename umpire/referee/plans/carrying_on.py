"""Carry on: what each model would do if it went on with its last plan."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from umpire.board import grid
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.state import Model, Plan
from umpire.referee.plans import following
from umpire.referee.plans.attacking import MELEE, SHOOT, crew_of, has_an_attack
from umpire.referee.plans.following import TO_GOAL, WAIT, Task
from umpire.text.words import clip

_MOST_SUMMED_UP = 12


def task_for(game: Game, ground: Ground, model: Model) -> Plan | None:
    """Return what the model would carry on with. None if its player has something to decide."""
    plan = model.plan

    def is_open(plan: Plan) -> bool:
        return following.next_order(game, ground, model, plan, alone=False, any_order=True) is not None

    if foes := ground.foes_touching(model):
        foes = sorted(foes, key=lambda foe: not plan or foe.id != plan.target)
        return next(filter(is_open, (Plan("attack", foe.id, action=MELEE) for foe in foes)), WAIT)
    if not plan:
        return None
    if plan.kind != "do":
        if plan != TO_GOAL and following.aim_of(ground.battle, plan) is None:
            return None
        if is_open(plan):
            return plan
        if plan.kind == "attack":
            return None
    elif plan != WAIT:
        order = following.next_order(game, ground, model, plan, alone=False)
        action = game.action(plan.action, ground.battle)
        return plan if order and (action.unfinished(model) or action.worth(ground, model, order)) else None
    # It was told to wait, or has gone as far as it can.
    return None if has_an_attack(game, ground, model) else WAIT


def tasks(game: Game, ground: Ground, player: int) -> Iterator[Task]:
    """Yield the player's models that have something to carry on with, each decided when it is asked for."""
    battle = ground.battle
    if battle.at_table or battle.deploying or battle.choice:
        return

    def rank(model: Model) -> tuple[bool, bool, bool]:
        """Put those in mid-activation first, then shooters, as a melee spoils a shot, and waiting last."""
        plan = model.plan or WAIT
        idle = plan == WAIT and not ground.foes_touching(model)
        return model.id not in battle.activated, plan.action != SHOOT, idle

    own = sorted((model for model in battle.able() if model.player == player), key=rank)
    for model in following.leaders(game, ground, own):
        if battle.can_act(model) and (plan := task_for(game, ground, model)):
            yield model, plan
            if battle.quota == 1:
                return


def carry_on_summary(game: Game, ground: Ground, player: int) -> str:
    """Say in a line what Carry on would have the player's models do. Empty if it would do nothing."""
    battle = ground.battle
    room = following.room_in_turn(battle, battle.able())
    found, most = list(islice(tasks(game, ground, player), min(room, _MOST_SUMMED_UP + 1))), _MOST_SUMMED_UP
    doings = [(model, _doing(game, ground, model, plan)) for model, plan in found[:most]]
    numbers, parts = Counter(doing for _, doing in doings), {}
    for model, doing in doings:
        who = crew_of(game, ground, model)[0] or model.name
        parts[doing] = f"{who if numbers[doing] == 1 else f'{numbers[doing]} models'}: {doing}"
    return clip(" · ".join([*parts.values(), *["and more"] * (len(found) > most)]), 100)


def _doing(game: Game, ground: Ground, model: Model, plan: Plan) -> str:
    if plan == WAIT:
        return "fight on" if ground.foes_touching(model) else "wait"
    if plan.kind == "do":
        return game.action(plan.action, ground.battle).label.lower()
    if plan == TO_GOAL:
        return "head for the goal"
    if plan.square:
        return f"go to {grid.name(plan.square)}"
    verb = "go to" if plan.kind == "go" else "attack" if plan.action == MELEE else plan.action
    assert plan.target is not None
    return f"{verb} {ground.battle.model(plan.target).name}"
