"""Rolling an attack between two models, and applying what it does."""

from msgspec.structs import replace

from umpire.engine.attacks import Combatant, Matchup, Outcome
from umpire.engine.chances import attack_chances
from umpire.engine.play import Play
from umpire.engine.report import Fact
from umpire.engine.state import C, Model, P


def combatant(model: Model[P, C], named: bool = True) -> Combatant[P, C]:
    name, marks = (model.name, model.marks) if named else ("", ())
    return Combatant(name, model.sheet, model.state, marks)


def inflict(play: Play[P, C], model: Model[P, C], victim: Model[P, C], state: C) -> None:
    """Give a victim its new condition, and credit a kill to the model that caused it."""
    model.felled += state.out and victim.fights
    victim.state = state
    play.name_marks(model, victim)
    if state.out:
        play.ground.refresh()


def renamed(matchup: Matchup[P, C], attacker: str, target: str) -> Matchup[P, C]:
    """Return the matchup under other names. With empty ones, copies of a profile share their cached odds."""
    mine = replace(matchup.attacker, name=attacker, marks=())
    return replace(matchup, attacker=mine, target=replace(matchup.target, name=target, marks=()))


def resolve_attack(
    play: Play[P, C], model: Model[P, C], target: Model[P, C], matchup: Matchup[P, C]
) -> Outcome[C]:
    """Roll an attack, apply it to both models, and record it with its exact chances."""
    outcome = play.roll_attack(model, target, matchup)
    changes = [(target, outcome.target), (model, outcome.attacker)] if play.is_recorded else []
    conditions = play.game.changed_states(*changes)
    inflict(play, model, target, outcome.target)
    inflict(play, target, model, outcome.attacker)
    if not play.is_recorded:
        return outcome
    template = play.game.verdict(renamed(matchup, "{actor}", "{target}"), outcome)
    chances = attack_chances(play.game, renamed(matchup, "", ""))
    values: dict[str, object] = {"action": matchup.action, "weapon": matchup.weapon}
    play.record_fact(Fact("attack", chances=chances, conditions=conditions), template, model, target, values)
    return outcome
