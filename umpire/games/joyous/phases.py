"""The round: the roll for activation, and what lapses at its end."""

from functools import partial

from umpire.engine.roll_offs import roll_off
from umpire.engine.state import Order
from umpire.games.joyous.actions import ACTIVATION, StandUp
from umpire.games.joyous.state import Model, Play
from umpire.text.words import listing

ACTIVATION_DIE = 6
_MOST_NAMED = 8


def initiative(play: Play) -> None:
    battle, sides = play.battle, play.battle.sides_fighting()
    rolled = roll_off(
        play.dice, ACTIVATION_DIE, [battle.sides[side] for side in sides], [[]] * len(sides), "activation"
    )
    faces = {sides[at]: face for at, face in rolled.items()}
    order = list(faces)
    for side in order:
        who = _activate(battle.fighting_models(side), faces[side])
        play.show(f"{battle.sides[side]}, on Body {faces[side]}+: {who}")
        for model in [model for model in battle.fighting_models(side) if model.marks][:_MOST_NAMED]:
            play.name_marks(model, partial(_passes, faces[side]))
    play.cite_house_rule("activation")
    if active := [side for side in order if any(model.actions for model in battle.fighting_models(side))]:
        play.record("round", round=battle.round, side=battle.sides[active[0]])
    else:
        play.record("idle round", round=battle.round)
    battle.open_phase(order)


def end_activation(play: Play, model: Model) -> None:
    """Stand a fallen figure up, as it has nothing better to do."""
    if model.state.down and model.actions == ACTIVATION:
        StandUp().perform(play, model, Order(StandUp.key, model.id))


def end_round(play: Play) -> None:
    for model in play.battle.models:
        if model.state.cornered and model.state.cornered[1] <= play.battle.round:
            model.change_state(cornered=None)


def _passes(face: int, model: Model) -> bool:
    return model.profile.body >= face or "Star" in model.profile.traits


def _activate(force: list[Model], face: int) -> str:
    """Give an activation to those who pass the side's die, and say who they are."""
    active = [model for model in force if _passes(face, model)]
    for model in active:
        model.actions = ACTIVATION
    if len(active) == len(force):
        return "all act"
    return f"only {listing((model.name for model in active), most=6)}" if active else "none act"
