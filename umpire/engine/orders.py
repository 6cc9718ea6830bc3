"""Which orders are legal, and carrying them out. Menus, the bot player and the referee all ask here."""

from collections.abc import Iterable, Iterator

from umpire.board import grid
from umpire.engine import buildings, hiding
from umpire.engine.actions import Action, Deploy, Move, StandingOrder, Strike, TargetKind, Timing
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.map import Map, Stopped
from umpire.engine.play import Play
from umpire.engine.report import Fact
from umpire.engine.state import Battle, Model, Order, square_of
from umpire.errors import Refusal
from umpire.text.words import listing

NO_ROUND = "The round has not begun. Use /initiative."
DEPLOY = Deploy()


def actions_of(game: Game, battle: Battle) -> tuple[Action, ...]:
    """Return the battle's actions. During deployment, they are placing a model and the standing orders."""
    actions = game.actions_in(battle)
    return (DEPLOY, *(it for it in actions if isinstance(it, StandingOrder))) if battle.deploying else actions


def action_of(game: Game, battle: Battle, order: Order) -> Action:
    if battle.deploying:
        return next((action for action in actions_of(game, battle) if action.key == order.action), DEPLOY)
    return game.action(order.action, battle)


def off_turn(battle: Battle, model: Model) -> str | None:
    """Return why the model cannot act on this turn, if so."""
    if battle.can_act(model):
        return None
    if not model.fights:
        return f"{model.name} is out of the battle."
    if battle.to_act is None:
        return NO_ROUND
    if model.side != battle.to_act:
        return f"It is the turn of {battle.sides[battle.to_act]}. {model.name} must wait."
    if not model.actions:
        return f"{model.name} has no actions left for now. Choose another model."
    busy = listing(other.name for other in battle.able())
    return f"Finish with {busy} first, or use /done."


def why_not(ground: Ground, model: Model, action: Action, enforced: bool) -> str | None:
    """Return why the model cannot take this kind of action at all, if so."""
    battle = ground.battle
    if not model.fights:
        return f"{model.name} is out of the battle." if not model.present else f"{model.name} cannot act."
    if action.timing is Timing.CHOICE and not (battle.choice and battle.choice.model == model.id):
        return f"{action.label} is a choice that follows an attack, and {model.name} has none to make."
    if enforced and action.timing is Timing.TURN and not battle.can_act(model):
        given_none = battle.order and not model.actions and not model.did
        return (action.untimely(ground, model) if given_none else None) or off_turn(battle, model)
    return action.unable(ground, model) or (action.untimely(ground, model) if enforced else None)


def _bad_target(
    ground: Ground, model: Model, action: Action, target: Model, choice: str, enforced: bool
) -> str | None:
    if target is model:
        return f"{model.name} cannot be its own target. Name another model."
    if not target.present:
        return f"{target.name} is out of the battle. Choose another target."
    if action.target_kind is TargetKind.FOE and target.side == model.side:
        return f"{target.name} is on the same side as {model.name}. Choose an enemy."
    why = action.unsuitable(ground, model, target)
    why = why or (action.out_of_reach(ground, model, target, choice) if enforced else None)
    if not why and action.target_kind is TargetKind.PLACE:
        return _gets_nowhere(ground, model, action, Order(action.key, model.id, target.id))
    return why


def _gets_nowhere(ground: Ground, model: Model, action: Action, order: Order) -> str | None:
    if isinstance(action, Move) and isinstance(ground, Map) and not ground.battle.deploying:
        return ground.cannot_advance(model, order, action.inches(ground, model))
    return None


def objection(ground: Ground, action: Action, order: Order, enforced: bool) -> str | None:
    """Return why an order is illegal, if it is. Unless `enforced`, turn, cost and range are waived."""
    model = ground.battle.model(order.model)
    if ground.battle.kind not in action.where:
        return action.elsewhere
    if why := why_not(ground, model, action, enforced):
        return why
    if order.target is not None:
        return _bad_target(ground, model, action, ground.target_of(order), order.choice, enforced)
    if action.target_kind is TargetKind.FOE:
        return f"{action.label} needs a target. Name one."
    if order.towards:
        return _gets_nowhere(ground, model, action, order)
    if isinstance(action, Move) and isinstance(ground, Map) and order.square:
        if order.square == model.square:
            return f"{model.name} is already there. Choose another square."
        return action.too_far(ground, model, order.square) if enforced else None
    return None


def legal(game: Game, ground: Ground, model: Model, enforced: bool) -> Iterator[tuple[Action, Order]]:
    """Yield every order open to the model, the nearest target first, but no move to a named square."""
    for action in actions_of(game, ground.battle):
        for order in legal_for(ground, model, action, enforced):
            yield action, order


def legal_for(ground: Ground, model: Model, action: Action, enforced: bool) -> Iterator[Order]:
    battle = ground.battle
    is_answer = action.timing is Timing.CHOICE
    if is_answer != (battle.choice is not None) or why_not(ground, model, action, enforced):
        return
    if action.target_kind is TargetKind.PLACE and not isinstance(ground, Map):
        yield Order(action.key, model.id)
        return
    if action.target_kind is TargetKind.NOTHING:
        in_force = action.current(ground, model) if isinstance(action, StandingOrder) else None
        choices = action.choices(ground, model)
        yield from (Order(action.key, model.id, choice=choice) for choice in choices if choice != in_force)
        return
    others = [other for other in battle.models if other.side != model.side and other.present]
    targets = ground.nearest_first(model, others)
    for choice in action.choices(ground, model):
        for target in targets:
            if not _bad_target(ground, model, action, target, choice, enforced):
                yield Order(action.key, model.id, target.id, choice)
    if action.target_kind is TargetKind.PLACE and isinstance(ground, Map) and not battle.deploying:
        scenario = buildings.scenario_now(battle)
        prize = scenario.sides[model.side].goal or scenario.hold
        if prize and model.square not in prize and (square := ground.nearest_free(model, prize)):
            order = Order(action.key, model.id, square=square, towards=True)
            if not _gets_nowhere(ground, model, action, order):
                yield order


def has_a_choice(game: Game, ground: Ground, model: Model) -> bool:
    """Say whether the model's activation holds anything to decide."""
    turns = (action for action in actions_of(game, ground.battle) if action.timing is Timing.TURN)
    return can_take_any(ground, model, turns)


def can_take_any(ground: Ground, model: Model, actions: Iterable[Action]) -> bool:
    return any(
        (isinstance(action, Move) and not why_not(ground, model, action, True))
        or next(legal_for(ground, model, action, True), None)
        for action in actions
    )


def activate(battle: Battle, model: Model) -> None:
    """Count the model among those that have acted on this turn."""
    if not battle.can_act(model) and model.actions and model.side in battle.order:
        # Only a table gets here: the turn that is shown follows what the players really did.
        battle.to_act, battle.activated = model.side, []
    if battle.can_act(model) and model.id not in battle.activated:
        battle.activated.append(model.id)


def carry_out(play: Play, order: Order) -> None:
    battle = play.battle
    action, model = action_of(play.game, battle, order), battle.model(order.model)
    chooser = battle.able()[0] if battle.choice and action.timing is Timing.TURN else None
    if chooser:
        close_choice(play)
    if why := objection(play.ground, action, order, enforced=not battle.at_table):
        raise Refusal(f"{chooser.name} has a choice to make first. By its default: {why}" if chooser else why)
    if action.timing is Timing.TURN:
        activate(battle, model)
        battle.last = order
    play.cite_house_rule(action.house)
    choice = battle.choice
    if isinstance(action, Move):
        play.name_marks(model, lambda it: action.inches(play.ground, it))
    _perform(play, action, model, order)
    if action.timing is Timing.CHOICE and battle.choice is choice:
        battle.choice = None
    model.actions = max(0, model.actions - action.cost)
    if action.timing is Timing.TURN and not battle.deploying:
        model.did = (*model.did[-11:], action.key)
    after_change(play)


def _perform(play: Play, action: Action, model: Model, order: Order) -> None:
    """Perform an order. An attack is lost if a hidden enemy stops the model on its way."""
    ground = play.ground
    if not isinstance(ground, Map):
        action.perform(play, model, order)
        return
    ground.attacker = model if isinstance(action, Strike) and not action.later else None
    try:
        action.perform(play, model, order)
    except Stopped:
        where: dict[str, object] = {"square": grid.name(square_of(model))}
        play.record_fact(Fact("stopped"), "{actor} is stopped on {square}", model, None, where)
        if isinstance(action, Move):
            # It was a move that takes every action, to end as a charge.
            model.actions = 0
    finally:
        ground.attacker = None


def after_change(play: Play) -> None:
    """Let the game react to whatever has just happened."""
    play.ground.refresh()
    hiding.show_those_due(play)
    play.game.after_action(play)
    if not (play.battle.at_table or play.battle.deploying):
        play.game.play_unasked(play)
    hiding.show_those_due(play)


def close_choice(play: Play) -> None:
    """Answer any open choice by its default, since play is going on without an answer."""
    if choice := play.battle.choice:
        play.by_default = True
        carry_out(play, play.game.default_choice(play.ground, play.battle.model(choice.model)))
