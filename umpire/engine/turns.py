"""Whose turn it is. The game opens each phase; passing the turn within one is the same for all."""

from collections.abc import Sequence

from umpire.engine import conditions, orders, scripted, things, victory
from umpire.engine.actions import Action, Move, Strike, Timing
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.play import Play
from umpire.engine.state import BOT, Battle, Model
from umpire.text.words import listing


def start(play: Play) -> None:
    """Begin a chat game, with deployment if it has a map."""
    battle = play.battle
    battle.started = True
    if not battle.field:
        begin_round(play)
        return
    battle.deploying = True
    battle.open_phase(roll_for_deployment(play), name="Deployment", actions=lambda model: int(model.fights))


def roll_for_deployment(play: Play) -> list[int]:
    if not (die := play.game.deployment_die):
        play.cite_house_rule("the roll for deployment")
    order = play.roll_off(die or 6, {side: [] for side in play.battle.sides_fighting()}, "deployment")
    first, *later = (play.battle.sides[side] for side in order)
    play.record("deployment order", first=first, later=listing(later))
    return order


def next_round(play: Play) -> None:
    """Begin a table's next round, ending the present one even if it is unfinished."""
    orders.close_choice(play)
    if play.battle.order:
        end_round(play)
    if not play.battle.result:
        begin_round(play)


def begin_round(play: Play) -> None:
    battle = play.battle
    battle.round += 1
    for model in battle.models:
        model.actions, model.did = 0, ()
    play.game.initiative(play)
    conditions.take_actions(play)


def end_round(play: Play) -> None:
    play.battle.open_phase([])
    play.game.end_round(play)
    if conditions.end_round(play):
        orders.after_change(play)
        if victory.check(play):
            return
    things.strike(play)
    victory.check_round_limit(play)


def finish(play: Play, model: Model) -> None:
    """End a model's activation, whatever it had left."""
    if model.id in play.battle.held:
        _end_turn_of(play.battle, [model])
        return
    orders.activate(play.battle, model)
    if not play.battle.deploying:
        if not play.battle.at_table:
            play.game.before_passing(play, model)
        play.game.end_activation(play, model)
    model.actions = 0


def finish_turn(play: Play, models: list[Model]) -> list[Model]:
    """End the turn for these models' players, who are not asked again in it. Return the models ended."""
    held = [model for model in models if model.id in play.battle.held]
    _end_turn_of(play.battle, models)
    return held + _finish_activations(play, models)


def _end_turn_of(battle: Battle, models: list[Model]) -> None:
    """Note that these models' players have ended the turn, and stop holding it for them."""
    ended = {model.player: model.id for model in models}
    battle.passed = list(dict.fromkeys([*battle.passed, *ended.values()]))
    held = set(battle.held)
    battle.held = [model.id for model in battle.models if model.id in held and model.player not in ended]


def _finish_activations(play: Play, models: list[Model]) -> list[Model]:
    """End as many of these activations as the turn holds, those begun first. Return the models."""
    battle, finished = play.battle, []
    for model in sorted(models, key=lambda model: model.id not in battle.activated):
        if battle.can_act(model):
            finish(play, model)
            finished.append(model)
    return finished


def advance(play: Play) -> None:
    """Move the battle on until someone has a real choice to make, or it is over.

    In a chat game every person has a turn in every round, if only to change their standing orders.
    """
    battle = play.battle
    if not battle.started or battle.result:
        return
    _drop_lapsed_choice(battle)
    if battle.activated:
        # The turn was held for free actions, which may have run out since.
        battle.held = []
    while True:
        orders.after_change(play)
        scripted.catch_up(play)
        if victory.check(play) or battle.choice or not battle.order:
            return
        if _someone_can_choose(play) or _hold_for_free_actions(play):
            _note_asked(battle)
            return
        if battle.able() or _pass_turn(battle):
            continue
        if battle.deploying:
            battle.deploying = False
            begin_round(play)
        elif not (_next_phase(play) or _hold_for_unasked(play)):
            end_round(play)
            # At a table the players may want to roll their own dice.
            if not battle.at_table and not battle.result:
                begin_round(play)


def _next_phase(play: Play) -> bool:
    ended = play.battle.phase
    opened = play.game.next_phase(play)
    # A phase is opened again only to ask those who had no say in it.
    if opened and play.battle.phase != ended:
        conditions.take_actions(play)
    return opened


def _drop_lapsed_choice(battle: Battle) -> None:
    if battle.choice:
        fighting = {model.id for model in battle.models if model.fights}
        if not {battle.choice.model, battle.choice.foe} <= fighting:
            battle.choice = None


def _someone_can_choose(play: Play) -> bool:
    """Pass for the models that have nothing to decide, and say whether any other can act."""
    battle = play.battle
    if battle.held and battle.able():
        return True

    def idle(model: Model) -> bool:
        return not orders.has_a_choice(play.game, play.ground, model)

    for model in battle.able():
        if model.id in battle.activated[-1:] and idle(model):
            finish(play, model)
    able = battle.able()
    if all(map(idle, able)):
        _finish_activations(play, able)
        return False
    return True


def _pass_turn(battle: Battle) -> bool:
    """Give the turn to the next side with a model to activate, and say whether there was one."""
    ready = {model.side for model in battle.models if model.actions and model.fights}
    after = battle.order.index(battle.to_act) + 1 if battle.to_act in battle.order else 0
    side = next((side for side in battle.order[after:] + battle.order[:after] if side in ready), None)
    if side is None:
        return False
    if side != battle.to_act:
        for model in battle.models:
            if model.side == side:
                model.trail = ()
    _give_turn(battle, side)
    return True


def _give_turn(battle: Battle, side: int, held: Sequence[Model] = ()) -> None:
    battle.to_act, battle.activated, battle.passed = side, [], []
    battle.held = [model.id for model in held]
    battle.turn += 1


def with_free_actions(game: Game, ground: Ground, player: int) -> list[Model]:
    """List the player's spent models that can still move or attack without an action, as by a token."""
    actions = game.actions_in(ground.battle)
    free = [action for action in actions if action.timing is Timing.ANY and isinstance(action, Move | Strike)]
    return _spent_but_able(ground, free, {player})


def _spent_but_able(ground: Ground, actions: Sequence[Action], players: set[int]) -> list[Model]:
    """List these players' models that have no turn to take, and can take one of these actions."""
    battle = ground.battle
    if not actions or not battle.order or battle.deploying or battle.choice or battle.result:
        return []
    spent = (model for model in battle.models if model.player in players and not model.actions)
    return [model for model in spent if orders.can_take_any(ground, model, actions)]


def _hold_for_free_actions(play: Play) -> bool:
    """Keep a side's last turn of a phase open for whoever can still buy an action. Say whether it is."""
    battle = play.battle
    actions = [action for action in play.game.actions_in(battle) if action.holds_turn]
    if battle.at_table or not actions or not battle.activated or battle.to_act is None:
        return False
    force = battle.fighting_models(battle.to_act)
    if any(model.actions for model in force):
        return False
    ended = {model.player for model in battle.models if model.id in battle.passed}
    players = {model.player for model in force} - ended - {BOT}
    battle.held = [model.id for model in _spent_but_able(play.ground, actions, players)]
    if battle.held:
        open_ = listing((action.label.lower() for action in actions), "or")
        play.remark(f"{battle.sides[battle.to_act]} may still {open_}, or end the turn")
    return bool(battle.held)


def _note_asked(battle: Battle) -> None:
    if not battle.at_table:
        first = {model.player: model.id for model in reversed(battle.able())}
        battle.asked = battle.asked | dict.fromkeys(first.values(), battle.round)


def unasked(battle: Battle) -> list[Model]:
    """List the fighting models of the people whom a chat game still owes a turn in this round.

    A round that is dealt to other sides alone, as a card is, is only those sides' turn. Two of them
    count as one round.
    """
    if battle.at_table:
        return []
    latest: dict[int, int] = {}
    for model in battle.models:
        latest[model.player] = max(latest.get(model.player, 0), battle.asked.get(model.id, 0))
    return [
        model
        for model in battle.models
        if model.fights
        and model.player != BOT
        and battle.round - latest[model.player] > (0 if model.side in battle.order else 1)
    ]


def _hold_for_unasked(play: Play) -> bool:
    """Before the round ends, give the turn to a side that is owed one. Say whether there was one."""
    battle = play.battle
    if battle.at_table or victory.time_is_up(battle):
        return False
    if owed := unasked(battle):
        side = owed[0].side
        _give_turn(battle, side, [model for model in owed if model.side == side])
        play.record("no actions", side=battle.sides[side])
        return True
    fighting = [model for model in battle.models if model.fights]
    if battle.round not in battle.asked.values() and all(model.player == BOT for model in fighting):
        # A melee that nobody can win would otherwise go on for ever, in this one call.
        _give_turn(battle, fighting[0].side, fighting[:1])
        return True
    return False
