"""The round: the roll for activation, and what lapses at its end."""

from collections.abc import Iterator

from umpire.engine.state import Order
from umpire.games.joyous.actions import ACTIVATION, StandUp
from umpire.games.joyous.state import Model, Play
from umpire.text.words import listing


def initiative(play: Play) -> None:
    battle, sides = play.battle, play.battle.sides_fighting()
    order = play.roll_off(6, {side: [] for side in sides}, "activation")
    faces = _last_faces(sides, iter(play.dice.throws))
    for side in order:
        who = _activate(battle.fighting_models(side), faces[side])
        play.show(f"{battle.sides[side]}, on Body {faces[side]}+: {who}")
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


def _last_faces(sides: list[int], throws: Iterator[list[int]]) -> dict[int, int]:
    """Return each side's die once a roll-off is over. Those who tied threw again, the highest first."""
    faces = dict(zip(sides, next(throws), strict=True))
    for tied in [[side for side in sides if faces[side] == face] for face in range(6, 0, -1)]:
        if len(tied) > 1:
            faces |= _last_faces(tied, throws)
    return faces


def _activate(force: list[Model], face: int) -> str:
    """Give an activation to those who pass the side's die, and say who they are."""
    active = [model for model in force if model.profile.body >= face or "Star" in model.profile.traits]
    for model in active:
        model.actions = ACTIVATION
    if len(active) == len(force):
        return "all act"
    return f"only {listing((model.name for model in active), most=6)}" if active else "none act"
