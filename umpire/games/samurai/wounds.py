"""Harm and healing that the players decide, for `/wound` and `/heal`."""

from msgspec.structs import replace

from umpire.engine.state import Modifiers
from umpire.errors import Refusal
from umpire.games.samurai import combat, wording
from umpire.games.samurai.state import Harm, Model, Play, hurt


def wound(play: Play, model: Model, amount: int | None, modifiers: Modifiers) -> None:
    amount = amount or 1
    if model.profile.door:
        if modifiers:
            raise Refusal("A door is neither stunned nor killed. Give the damage as the amount.")
        model.state = combat.damage_door(play.dice, model.profile, model.state, amount)
    else:
        if len(modifiers) > 1:
            raise Refusal("A figure is either stunned or killed. Leave one of the two out.")
        harm = Harm(stuns=amount) if "stun" in modifiers else Harm(wounds=amount)
        model.state = hurt(model.profile, model.state, harm._replace(killed="kill" in modifiers))
    if model.profile.kind == "ninja" and model.state.out and not model.state.killed:
        play.cite_house_rule(combat.NINJA_WOUNDS)
    now = model.profile, model.state
    play.record(wording.harm_kind(*now), None, model, amount=amount, condition=wording.condition(*now))


def heal(play: Play, model: Model, amount: int | None) -> None:
    """Take back a kill, or else wounds, or else stuns."""
    state, amount = model.state, amount or 1
    if state.killed:
        model.state = replace(state, out=False, killed=False, wounds=max(0, state.wounds - amount + 1))
    elif state.wounds:
        model.state = replace(state, out=False, burning=False, wounds=max(0, state.wounds - amount))
    elif state.stuns:
        model.state = replace(state, stuns=max(0, state.stuns - amount))
    else:
        raise play.game.already_unhurt(model)
    play.game.record_healing(play, model)
