"""The turn: initiative, the fights that need no order, and an army's break point."""

from umpire.engine import turns
from umpire.engine.state import BOT, Order
from umpire.games.crusader.actions import CHAT_FIGHT, foes_to_fight
from umpire.games.crusader.state import Model, Play, rout, shake, unit_of
from umpire.text.words import listing

INITIATIVE_DIE = 10


def initiative(play: Play) -> None:
    battle = play.battle
    order = play.roll_initiative(
        INITIATIVE_DIE, lambda army: [(max(model.profile.training for model in army), "T&L")]
    )
    play.cite_house_rule("the turn sequence")
    battle.game_state.fought.clear()
    battle.open_phase(order, quota=0 if battle.settings["activation"] == "side" else 1, actions=lambda _: 1)


def before_passing(play: Play, model: Model) -> None:
    """Make a unit in melee fight, as it may not pass that up."""
    if model.actions and (foes := foes_to_fight(play.ground, model)):
        play.cite_house_rule("a unit in melee must fight")
        CHAT_FIGHT.perform(play, model, Order(CHAT_FIGHT.key, model.id, foes[0].id))
        _break_beaten_armies(play)


def after_action(play: Play) -> None:
    """Shake each March Column that touches an enemy, and break any army that has lost too much."""
    for model in play.battle.models:
        exposed = play.ground.foes_touching(model) and model.fights and not model.state.shaken
        if exposed and unit_of(model).in_column:
            model.state = shake(model.state)
            play.record("column shaken", None, model)
    _break_beaten_armies(play)


def play_unasked(play: Play) -> None:
    """Fight the melees of a side that has nothing else to decide, once its players have had their say."""
    while (model := _next_to_fight(play)) and _have_had_their_say(play):
        turns.finish(play, model)


def _have_had_their_say(play: Play) -> bool:
    """Say whether each person who is to act has been asked in this turn, and has used a unit since."""
    battle = play.battle
    answered = {model.player for model in battle.models if not model.actions}
    answered -= {model.player for model in turns.unasked(battle)}
    return all(model.player == BOT or model.player in answered for model in battle.able())


def _next_to_fight(play: Play) -> Model | None:
    """Return the next unit to fight, if every unit to act is in melee and has no choice of foe."""
    ground, able = play.ground, play.battle.able()
    if all(ground.foes_touching(model) and len(foes_to_fight(ground, model)) < 2 for model in able):
        return next((model for model in able if foes_to_fight(ground, model)), None)
    return None


def _break_beaten_armies(play: Play) -> None:
    battle = play.battle
    # A table that rolls by the book and only records wounds has the book's own army morale.
    if battle.at_table and not battle.game_state.house_combat:
        return
    for side in battle.sides_fighting():
        army = [model for model in battle.models if model.side == side]
        lost = sum(model.state.out for model in army)
        if 2 * lost > len(army):
            for model in (rest := battle.fighting_models(side)):
                model.state = rout(model.state)
            play.ground.refresh()
            play.cite_house_rule("the army’s break point")
            play.show(f"{lost} of its {len(army)} units are lost, and the rest rout")
            play.record(
                "army breaks", side=battle.sides[side], rest=listing((it.name for it in rest), most=8)
            )
