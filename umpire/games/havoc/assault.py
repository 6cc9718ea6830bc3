"""The Assault of a chat game, which fights itself by standing orders."""

from umpire.battle.state import Modifiers
from umpire.games.attacks import Figure
from umpire.games.havoc import combat, tokens
from umpire.games.havoc.combat import Fighter
from umpire.games.havoc.standing import BLOWS, FOE, SPLIT, Ground, Model, Play, banner_dice
from umpire.words import count


def manner(ground: Ground, model: Model) -> Modifiers:
    return {"non-lethal": 1} if BLOWS.current(ground, model) == "non-lethal" else {}


def stance(ground: Ground, model: Model) -> Modifiers:
    """How it goes into a melee, tokens apart."""
    stated = manner(ground, model)
    if banner_dice(ground, model):
        stated["banner"] = 1
    if attack := SPLIT.attack_dice(ground, model):
        stated["attack"] = attack
    return stated


def fight(play: Play) -> bool:
    """Everyone in contact declares, and then each side strikes in order of Momentum. False if none is."""
    battle, ground = play.battle, play.ground
    engaged = [
        model for side in battle.order for model in battle.fighters(side) if ground.foes_touching(model)
    ]
    if not engaged:
        return False
    declared: dict[int, Fighter] = {}
    for model in engaged:
        figure = Figure(model.name, model.sheet, model.state)
        declared[model.id] = combat.declare(figure, stance(ground, model), battle.settings)
        combat.tell_split(play.dice, declared[model.id], model.state, battle.settings)
    play.say(f"The Assault: {count(len(engaged), 'model')} fight")
    for model in engaged:
        if model.fights and (foes := ground.foes_touching(model)):
            foe = FOE.chosen(model, foes)
            _strike(play, model, foe, declared[model.id], declared[foe.id])
    return True


def _strike(play: Play, model: Model, foe: Model, striker: Fighter, defender: Fighter) -> None:
    mine = striker.stated | tokens.by_order(play.ground, model, foe, tokens.STRIKING, melee=True)
    theirs = tokens.by_order(play.ground, foe, model, tokens.DEFENDING, melee=True)
    struck, after = combat.blow(
        play.dice, striker._replace(stated=mine), defender._replace(stated=theirs), foe.state
    )
    tokens.pay(play, model, foe, mine, theirs, struck)
    foe.state = after
    play.ground.refresh()
    play.say(combat.blow_verdict(model.name, foe.name, struck, after))
