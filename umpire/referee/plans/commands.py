"""The commands that give a plan, and that carry on with the last ones."""

from umpire.board import grid
from umpire.board.grid import Terrain
from umpire.engine import orders
from umpire.engine.map import Map
from umpire.engine.play import Play
from umpire.engine.state import Model, Order, Plan
from umpire.errors import Refusal
from umpire.referee.command import Command, require_started
from umpire.referee.plans import carrying_on, following, moving
from umpire.referee.plans.attacking import Attacker, crew_of
from umpire.referee.plans.following import TO_GOAL, WAIT
from umpire.referee.plans.usable import usable
from umpire.referee.rights import Rights

_MOST_AT_ONCE = 12
"""In the largest battle, each model's activation takes up to 2 ms."""


def _require_a_turn(play: Play, rights: Rights) -> None:
    battle = play.battle
    rights.require_taking_part()
    if battle.at_table:
        raise Refusal("At a table, give one order at a time: /move, /attack or /act.")
    require_started(play)
    if battle.choice:
        raise Refusal(f"{battle.able()[0].name} has a choice to make first.")
    rights.clear_skips()


class GivePlan(Command, frozen=True, tag="GivePlan"):
    models: tuple[int, ...]
    plan: Plan

    @property
    def slow(self) -> bool:
        return len(self.models) > _MOST_AT_ONCE

    def apply(self, play: Play, rights: Rights) -> None:
        game, ground, battle, plan = play.game, play.ground, play.battle, self.plan
        _require_a_turn(play, rights)
        found = [following.find_model(battle, id) for id in dict.fromkeys(self.models)]
        models = [model for model in found if model]
        if not models or len(models) < len(found):
            raise Refusal("That model is not in the battle. Choose another.")
        for model in models:
            rights.require_control(model)
            if why := orders.off_turn(battle, model):
                raise Refusal(why)
        _check_aim(play, models[0], plan)
        if battle.deploying:
            if len(models) > 1 or not plan.square:
                raise Refusal("During deployment, choose one model and a square in your zone.")
            orders.carry_out(play, Order(orders.DEPLOY.key, models[0].id, square=plan.square))
            return
        tasks = following.share_out(game, ground, models, plan)
        alone = len(following.leaders(game, ground, models)) == 1
        if plan != WAIT and not following.can_begin(game, ground, tasks, alone):
            raise Refusal(_obstacle(play, tasks[0][0] if tasks else models[0], plan, alone))
        for model, part in tasks:
            following.remember(crew_of(game, ground, model)[1], part)
        following.follow_all(play, tasks, alone)
        _say_who_is_left(play, models)


class CarryOn(Command, frozen=True, tag="CarryOn"):
    # It cannot know how many models will follow it, and a hundred take a fifth of a second.
    slow = True

    def apply(self, play: Play, rights: Rights) -> None:
        _require_a_turn(play, rights)
        following.follow_all(play, carrying_on.tasks(play.game, play.ground, rights.caller.id), alone=False)
        if not play.report.entries:
            raise Refusal("None of your models has anything to carry on with now. Give one an order.")


def _check_aim(play: Play, model: Model, plan: Plan) -> None:
    """Refuse a plan whose square or target no model could ever have."""
    ground = play.ground
    if plan.kind == "do" or plan == TO_GOAL:
        return
    if plan.square and plan.kind == "go":
        if not isinstance(ground, Map) or plan.square not in ground.board:
            raise Refusal("There is no such square in this battle.")
        if (terrain := ground.board.terrain(plan.square)) in (Terrain.WALL, Terrain.HAZARD):
            raise Refusal(f"{grid.name(plan.square)} is a {terrain}. Choose another square.")
    elif plan.square or not (target := following.find_model(play.battle, plan.target)):
        raise Refusal("That needs a target. Name one.")
    elif not target.present:
        raise Refusal(f"{target.name} is out of the battle. Choose another target.")
    elif plan.kind == "attack" and target.side == model.side:
        raise Refusal(f"{target.name} is on the same side as {model.name}. Choose an enemy.")


def _obstacle(play: Play, model: Model, plan: Plan, alone: bool) -> str:
    """Say why the model cannot begin the plan."""
    game, ground = play.game, play.ground
    aim = following.aim_of(play.battle, plan)
    if not alone and plan.kind != "do" and (foes := ground.foes_touching(model)) and aim not in foes:
        return f"{model.name} is in melee, and an order to a group leaves it there. Give it one of its own."
    if plan.kind == "attack":
        assert isinstance(aim, Model)
        return Attacker(game, ground, model, aim, plan.action, alone).obstacle()
    if plan.kind == "do":
        named = (it for it in following.plain_actions(game, ground) if it.key == plan.action)
        why = next((orders.why_not(ground, model, action, enforced=True) for action in named), None)
        return why or f"{model.name} cannot do that now. Choose another order."
    if plan == TO_GOAL:
        return f"{model.name} can get no nearer to the goal. Choose another order."
    if aim and moving.has_arrived(ground, model, aim):
        return f"{model.name} is there already. Choose somewhere else."
    for move in usable(game, ground).moves[:1]:
        order = Order(move.key, model.id, plan.target, square=plan.square, towards=bool(plan.square))
        if why := orders.objection(ground, move, order, enforced=True):
            return why
    return f"{model.name} can get no nearer. Choose somewhere else."


def _say_who_is_left(play: Play, models: list[Model]) -> None:
    """Remark on the actions that a single model has kept, since the player may have expected none."""
    [model, *others] = models
    if not others and model.did and play.battle.can_act(model) and not play.battle.result:
        play.remark(f"{model.name} has {play.game.actions_left(model)}")
