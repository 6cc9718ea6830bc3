"""Whose turn it is. The game opens each phase; passing the turn within one is the same for all."""

from umpire.engine import orders, victory
from umpire.engine.play import Play
from umpire.engine.state import Battle, Model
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


def end_round(play: Play) -> None:
    play.battle.open_phase([])
    play.game.end_round(play)
    victory.check_round_limit(play)


def finish(play: Play, model: Model) -> None:
    """End a model's activation, whatever it had left."""
    orders.activate(play.battle, model)
    if not play.battle.deploying:
        if not play.battle.at_table:
            play.game.before_passing(play, model)
        play.game.end_activation(play, model)
    model.actions = 0


def finish_turn(play: Play, models: list[Model]) -> list[Model]:
    """End as many of these activations as the turn holds, those begun first. Return the models."""
    battle, finished = play.battle, []
    for model in sorted(models, key=lambda model: model.id not in battle.activated):
        if battle.can_act(model):
            finish(play, model)
            finished.append(model)
    return finished


def advance(play: Play) -> None:
    """Move the battle on until someone has a real choice to make, or it is over."""
    battle, game = play.battle, play.game
    if not battle.started or battle.result:
        return
    _drop_lapsed_choice(battle)
    while True:
        orders.after_change(play)
        if victory.check(play) or battle.choice or not battle.order or _someone_can_choose(play):
            return
        if battle.able() or _pass_turn(battle):
            continue
        if battle.deploying:
            battle.deploying = False
            begin_round(play)
        elif not game.next_phase(play):
            end_round(play)
            # At a table the players may want to roll their own dice.
            if not battle.at_table and not battle.result:
                begin_round(play)


def _drop_lapsed_choice(battle: Battle) -> None:
    if battle.choice:
        fighting = {model.id for model in battle.models if model.fights}
        if not {battle.choice.model, battle.choice.foe} <= fighting:
            battle.choice = None


def _someone_can_choose(play: Play) -> bool:
    """Pass for the models that have nothing to decide, and say whether any other can act."""
    battle = play.battle

    def idle(model: Model) -> bool:
        return not orders.has_a_choice(play.game, play.ground, model)

    for model in battle.able():
        if model.id in battle.activated[-1:] and idle(model):
            finish(play, model)
    able = battle.able()
    if all(map(idle, able)):
        finish_turn(play, able)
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
    battle.to_act, battle.activated = side, []
    battle.turn += 1
    return True
