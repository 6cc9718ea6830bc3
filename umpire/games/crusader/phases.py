"""The turn: initiative, the fights that nobody need be asked about, and an army's breaking."""

from umpire.engine import turns
from umpire.engine.state import Order
from umpire.games.crusader.actions import FIGHT, unfought
from umpire.games.crusader.moves import unit_of
from umpire.games.crusader.state import Model, Play, rout, shake

_MOST_UNASKED = 4


def initiative(play: Play) -> None:
    battle = play.battle
    best = {
        side: [(max(model.profile.training for model in battle.fighting_models(side)), "T&L")]
        for side in battle.sides_fighting()
    }
    order = play.roll_off(10, best, "initiative")
    play.say(f"Turn {battle.round}: initiative to {battle.sides[order[0]]}")
    play.cite_house_rule("the turn sequence")
    battle.game_state.fought.clear()
    for model in battle.models:
        model.actions = 1
    battle.open_phase(order, quota=0 if battle.settings["activation"] == "side" else 1)


def end_activation(play: Play, model: Model) -> None:
    """In a chat game, a unit in melee cannot pass up its fight."""
    if model.actions and not play.battle.at_table and (foes := unfought(play.ground, model)):
        play.cite_house_rule("a unit in melee must fight")
        FIGHT.perform(play, model, Order(FIGHT.key, model.id, foes[0].id))
        _check_armies(play)


def after_action(play: Play) -> None:
    for model in play.battle.models:
        exposed = play.ground.foes_touching(model) and model.fights and not model.state.shaken
        if exposed and unit_of(model).in_column:
            model.state = shake(model.state)
            play.say(f"{model.name}: met the enemy in March Column, so shaken")
    _check_armies(play)
    if not (play.battle.at_table or play.battle.deploying or _running_away(play)):
        while model_due := _bound_to_fight(play):
            turns.finish(play, model_due)


def _running_away(play: Play) -> bool:
    """With nobody free to move, melee follows melee unasked, and might never end."""
    free = (model for model in play.battle.models if model.fights and not play.ground.foes_touching(model))
    return play.things_done > _MOST_UNASKED and not any(free)


def _bound_to_fight(play: Play) -> Model | None:
    """The next unit to fight, when the side to act has nothing else to decide."""
    ground, able = play.ground, play.battle.able()
    if all(ground.foes_touching(model) and len(unfought(ground, model)) < 2 for model in able):
        return next((model for model in able if unfought(ground, model)), None)
    return None


def _check_armies(play: Play) -> None:
    battle = play.battle
    # A table that rolls by the book and only records wounds has the book's own army morale.
    if battle.at_table and not battle.game_state.house_combat:
        return
    for side in battle.sides_fighting():
        army = [model for model in battle.models if model.side == side]
        lost = sum(model.state.out for model in army)
        if 2 * lost > len(army):
            for model in battle.fighting_models(side):
                model.state = rout(model.state)
            play.ground.refresh()
            play.cite_house_rule("the army’s break point")
            play.show(f"{lost} of its {len(army)} units are lost, and the rest rout")
            play.say(f"The army of {battle.sides[side]} breaks")
