"""The Assault. In a chat game it fights itself by standing orders; a table fights it pair by pair."""

from umpire.dice.odds import chances as exact_odds
from umpire.engine.actions import combatant, inflict
from umpire.engine.attacks import Matchup, Outcome
from umpire.engine.chances import summed_up
from umpire.engine.report import AttackChances, total
from umpire.engine.state import Modifiers
from umpire.games.havoc import combat, tokens
from umpire.games.havoc.combat import DECLARED, DeclaredDice
from umpire.games.havoc.standing import BLOWS, FOE, SPLIT, banner_dice
from umpire.games.havoc.state import Ground, Model, Play
from umpire.text.words import count


def manner(model: Model) -> Modifiers:
    return {"non-lethal": 1} if model.standing_orders.get(BLOWS.key) == "non-lethal" else {}


def stance(ground: Ground, model: Model) -> Modifiers:
    """How it goes into a melee, tokens apart."""
    stated = manner(model)
    if banner := banner_dice(ground, model):
        stated["banner"] = 1
    if attack := SPLIT.attack_dice(ground, model, banner):
        stated["attack"] = attack
    if declared := ground.battle.game_state.declared.get(model.id):
        stated[DECLARED], stated["attack"] = declared
    return stated


def record(play: Play, model: Model, stated: Modifiers) -> None:
    """At a table, its dice stand for the rest of the Assault, and it strikes back only once."""
    fighter = combat.declare(combatant(model), stated, play.battle.settings)
    play.battle.game_state.declared[model.id] = total(fighter.attack + fighter.defence), total(fighter.attack)


def fight(play: Play) -> bool:
    """Everyone in contact declares, and then each side strikes in order of Momentum. False if none is."""
    battle, ground = play.battle, play.ground
    # A side that has been healed back since the roll for Momentum is not in the order, and goes last.
    sides = dict.fromkeys(battle.order + battle.sides_fighting())
    engaged = [m for side in sides for m in battle.fighting_models(side) if ground.foes_touching(m)]
    if not engaged:
        return False
    declared: dict[int, DeclaredDice] = {}
    for model in engaged:
        declared[model.id] = combat.declare(combatant(model), stance(ground, model), battle.settings)
        combat.tell_split(play.dice, declared[model.id], model.state, battle.settings)
    play.say(f"The Assault: {count(len(engaged), 'model')} fight")
    for model in engaged:
        if model.fights and (foes := ground.foes_touching(model)):
            foe = FOE.chosen(model, foes)
            if len(foes) > 1 and model.standing_orders.get(FOE.key) != str(foe.id):
                play.cite_house_rule("which foe is struck")
            _strike(play, model, foe, declared[model.id], declared[foe.id])
    return True


def _chances(
    play: Play, model: Model, foe: Model, striker: DeclaredDice, defender: DeclaredDice
) -> AttackChances:
    """Work out the chances of one blow, which draws none back."""
    matchup = Matchup(combatant(model), combatant(foe), combat.ASSAULT, "", (), ())
    odds = exact_odds(lambda dice: Outcome(model.state, combat.blow(dice, striker, defender, foe.state)[1]))
    return summed_up(play.game, matchup, odds)


def _strike(play: Play, model: Model, foe: Model, striker: DeclaredDice, defender: DeclaredDice) -> None:
    mine = striker.stated | tokens.by_order(play.ground, model, foe, tokens.STRIKING, melee=True)
    theirs = tokens.by_order(play.ground, foe, model, tokens.DEFENDING, melee=True)
    striker, defender = striker._replace(stated=mine), defender._replace(stated=theirs)
    chances = _chances(play, model, foe, striker, defender)
    struck, after = combat.blow(play.dice, striker, defender, foe.state)
    tokens.pay(play, model, foe, mine, theirs, struck)
    inflict(play, model, foe, after)
    play.record_attack(model, foe, combat.blow_verdict("{actor}", "{target}", struck, after), chances)
