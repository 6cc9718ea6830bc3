"""The Assault. In a chat game it fights itself by standing orders; a table fights it pair by pair."""

from umpire.engine.attacks import Matchup
from umpire.engine.modifiers import BONUS
from umpire.engine.report import total
from umpire.engine.resolving import combatant
from umpire.engine.state import Modifiers
from umpire.games.havoc import combat, tokens
from umpire.games.havoc.standing_orders import BLOWS, FOE, SPLIT, banner_dice
from umpire.games.havoc.state import Ground, Model, Play


def _bonus(ground: Ground, model: Model) -> Modifiers:
    bonus = ground.battle.game_state.bonuses.get(model.id)
    return {BONUS: bonus} if bonus else {}


def _own_modifiers(ground: Ground, model: Model) -> Modifiers:
    """Return the modifiers that a model brings to a melee, apart from tokens."""
    stated = BLOWS.modifiers(model)
    if banner := banner_dice(ground, model):
        stated["banner"] = 1
    stated |= _bonus(ground, model)
    if declared := ground.battle.game_state.declared.get(model.id):
        stated[combat.DECLARED], stated["attack"] = declared
    elif attack := SPLIT.attack_dice(ground, model, banner):
        stated["attack"] = attack
    return stated


def situation(ground: Ground, model: Model, foe: Model) -> Modifiers:
    """Return the modifiers of both models in a melee, tokens included."""
    mine = _own_modifiers(ground, model) | tokens.by_standing_order(ground, model, foe, melee=True)
    theirs = _own_modifiers(ground, foe) | tokens.by_standing_order(ground, foe, model, melee=True)
    return mine | combat.for_target(theirs)


def declare(play: Play, model: Model, stated: Modifiers) -> combat.DeclaredDice:
    """Fix a model's dice for the rest of the Assault. Once it has declared, it does not strike back."""
    dice = combat.split_mad(combatant(model), stated, play.battle.settings)
    play.battle.game_state.declared[model.id] = total(dice.attack + dice.defence), total(dice.attack)
    return dice


def fight(play: Play) -> bool:
    """Have every model in contact declare, and then strike in order of Momentum. Return whether any did."""
    battle, ground = play.battle, play.ground
    # A side that has been healed back since the roll for Momentum is not in the order, and goes last.
    sides = dict.fromkeys(battle.order + battle.sides_fighting())
    engaged = [m for side in sides for m in battle.fighting_models(side) if ground.foes_touching(m)]
    if not engaged:
        return False
    own, settings = {}, tuple(battle.settings.items())
    for model in engaged:
        split = declare(play, model, _own_modifiers(ground, model))
        combat.tell_split(play.dice, split, model.state, battle.settings)
        play.name_marks(model, lambda it: it.profile.mad)
        dice, attack = battle.game_state.declared[model.id]
        own[model.id] = {combat.DECLARED: dice, "attack": attack} | _bonus(ground, model)
    play.record("assault begins", models=len(engaged))
    for model in engaged:
        if model.fights and (foes := ground.foes_touching(model)):
            foe = FOE.chosen(play, model, foes)
            # Only what bears on this one blow is stated, so that more blows share their cached chances.
            mine = tokens.by_standing_order(ground, model, foe, tokens.STRIKING, melee=True)
            theirs = tokens.by_standing_order(ground, foe, model, tokens.DEFENDING, melee=True)
            stated = BLOWS.modifiers(model) | own[model.id] | mine | combat.for_target(own[foe.id] | theirs)
            modifiers = tuple(stated.items())
            matchup = Matchup(combatant(model), combatant(foe), combat.BLOW, "melee", modifiers, settings)
            tokens.resolve_and_pay(play, model, foe, matchup)
    return True
