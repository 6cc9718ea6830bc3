"""Rolling an attack between two models, and applying what it does."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from umpire.dice.sources import Dice, TableDice
from umpire.engine import marks
from umpire.engine.attacks import Combatant, Matchup, Outcome
from umpire.engine.chances import attack_chances, wounds_taken
from umpire.engine.play import Play
from umpire.engine.report import Fact, marks_line
from umpire.engine.state import C, Model, P, Sheet
from umpire.errors import Refusal

if TYPE_CHECKING:
    from umpire.engine.game import Game


def combatant(model: Model[P, C], named: bool = True) -> Combatant[P, C]:
    return Combatant(model.name if named else "", model.sheet, model.state, model.marks if named else ())


def inflict(play: Play[P, C], model: Model[P, C], victim: Model[P, C], state: C) -> None:
    """Give a victim its new condition, and credit a kill to the model that caused it."""
    model.felled += state.out and victim.fights
    victim.state = state
    if state.out:
        play.ground.refresh()


def renamed(matchup: Matchup[P, C], attacker: str, target: str) -> Matchup[P, C]:
    """Return the matchup under other names. With empty ones, copies of a profile share their cached odds."""
    mine = replace(matchup.attacker, name=attacker, marks=())
    return replace(matchup, attacker=mine, target=replace(matchup.target, name=target, marks=()))


def counted_marks(game: "Game", matchup: Matchup, *measures: Callable[[Matchup], object]) -> list[str]:
    """Return a line for each of the two that names the marks which change any of these measures."""

    @cache
    def measured(measure: Callable[[Matchup], object], asked: Matchup) -> object:
        try:
            return measure(asked)
        except Refusal:
            return None

    def differs(role: str, sheet: Sheet) -> bool:
        without = replace(getattr(matchup, role), sheet=sheet)
        other = replace(matchup, **{role: without})
        stands = game.strength(without.profile, without.state) > 0
        return not stands or any(measured(it, other) != measured(it, matchup) for it in measures)

    return [
        marks_line(who.name, counted)
        for role, who in (("attacker", matchup.attacker), ("target", matchup.target))
        if (counted := marks.touching(game, who.sheet, who.marks, partial(differs, role)))
    ]


def _replayed(game: "Game", faces: str, matchup: Matchup) -> object:
    """Return the outcome and the sums of an attack made with these dice. It refuses if they do not suit."""
    dice = TableDice(faces)
    return game.build_attack(matchup)(dice), dice.working


def resolve_attack(
    play: Play[P, C], model: Model[P, C], target: Model[P, C], matchup: Matchup[P, C]
) -> Outcome[C]:
    """Roll an attack, apply it to both models, and record it with its exact chances."""
    thrown = len(play.dice.faces)
    outcome = play.roll_attack(model, target, matchup)
    if play.is_recorded and (matchup.attacker.marks or matchup.target.marks):
        faces = " ".join(map(str, play.dice.faces[thrown:]))
        play.dice.working += counted_marks(play.game, matchup, partial(_replayed, play.game, faces))
    changes = [(target, outcome.target), (model, outcome.attacker)] if play.is_recorded else []
    conditions = play.game.changed_states(*changes)
    inflict(play, model, target, outcome.target)
    inflict(play, target, model, outcome.attacker)
    if not play.is_recorded:
        return outcome
    template = play.game.verdict(renamed(matchup, "{actor}", "{target}"), outcome)
    chances = attack_chances(play.game, renamed(matchup, "", ""))
    values: dict[str, object] = {"action": matchup.action, "weapon": matchup.weapon}
    game = play.game
    wounds = (
        wounds_taken(game, matchup.target, target.state),
        wounds_taken(game, matchup.attacker, model.state),
    )
    fact = Fact("attack", chances=chances, conditions=conditions, wounds=wounds)
    play.record_fact(fact, template, model, target, values)
    return outcome


def add_chances(
    play: Play[P, C], key: str, model: Model[P, C], victim: Model[P, C], before: C, rule: Callable[[Dice], C]
) -> None:
    """Give the latest fact its exact chances, where it is a blow that was not rolled as an attack.

    `rule` returns the victim's condition. It may depend only on `key`, the two profiles and `before`.
    """
    if not play.is_recorded:
        return
    mine, theirs = combatant(model, named=False), Combatant("", victim.sheet, before)
    matchup, fact = Matchup(mine, theirs, key, "", (), ()), play.report.entries[-1].facts[0]
    fact.chances = attack_chances(play.game, matchup, lambda dice: Outcome(mine.state, rule(dice)))
    fact.wounds = wounds_taken(play.game, theirs, victim.state), 0
