"""The exact odds of an attack, from the rule that resolves it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import astuple, replace

from umpire.dice.odds import chances, merged
from umpire.engine.attacks import Combatant, Duel, Matchup, Outcome
from umpire.engine.game import Game


class AttackChances(NamedTuple):
    """An attack in a few numbers, for menus and for the bot player."""

    hurts: float
    """The chance that the target is the worse for it."""
    fells: float
    deals: float
    """The share of the target's full stamina that it takes, on average."""
    risks: float
    """The chance that the attacker is put out."""
    suffers: float


def outcomes(game: Game, matchup: Matchup) -> dict[Outcome, float]:
    return chances(game.build_attack(matchup))


known: dict[Matchup, AttackChances] = {}
"""What `prospect` has worked out. Callers look here to see whether they need wait for it."""
_MOST_KNOWN = 8192


def attack_chances(game: Game, matchup: Matchup) -> AttackChances:
    if not (found := known.get(matchup)):
        if len(known) >= _MOST_KNOWN:
            known.clear()
        found = known[matchup] = _summed_up(game, matchup, outcomes(game, matchup))
    return found


def _summed_up(game: Game, matchup: Matchup, odds: Mapping[Outcome, float]) -> AttackChances:
    mine, theirs = matchup.attacker, matchup.target
    strength = game.strength(theirs.profile, theirs.state)
    my_stamina, their_stamina = (game.stamina(one.profile, one.state) for one in (mine, theirs))
    hurts = fells = deals = risks = suffers = 0.0
    for outcome, chance in odds.items():
        if outcome.target != theirs.state:
            hurts += chance * (game.strength(theirs.profile, outcome.target) < strength)
            deals += chance * (their_stamina - game.stamina(theirs.profile, outcome.target))
            fells += chance * outcome.target.out
        if outcome.attacker != mine.state:
            suffers += chance * (my_stamina - game.stamina(mine.profile, outcome.attacker))
            risks += chance * outcome.attacker.out
    return AttackChances(hurts, fells, deals, risks, suffers)


@dataclass(frozen=True)
class Forecast:
    hurts: float
    summary: str
    target: list[tuple[str, float]]
    """Each condition that it can end in, the best for it first."""
    attacker: list[tuple[str, float]]
    """Empty if it cannot be hurt."""
    duel: Duel | None
    house: list[str]


def forecast(game: Game, matchup: Matchup) -> Forecast:
    house: list[str] = []
    odds = chances(game.build_attack(matchup), house)
    attacker = _rows(game, matchup.attacker, merged(odds, lambda outcome: outcome.attacker))
    return Forecast(
        _summed_up(game, matchup, odds).hurts,
        game.odds_summary(matchup, odds),
        _rows(game, matchup.target, merged(odds, lambda outcome: outcome.target)),
        attacker if len(attacker) > 1 else [],
        game.duel(matchup),
        house,
    )


def idle_in_duel(game: Game, matchup: Matchup, duel: Duel) -> dict[str, int]:
    """The modifiers that make no difference to the duel, found by fighting it without them."""
    # One that stands in for a model's condition is already part of that model.
    named = {modifier.name for modifier in game.modifiers if not modifier.ruling_only}
    stated = {name: n for name, n in matchup.modifiers if n and name in named}

    def idle(name: str) -> bool:
        kept = tuple(item for item in matchup.modifiers if item[0] != name)
        other = game.duel(replace(matchup, modifiers=kept))
        return other is not None and all(map(math.isclose, astuple(other), astuple(duel)))

    return {name: n for name, n in stated.items() if idle(name)}


def _rows(game: Game, figure: Combatant, odds: Mapping[object, float]) -> list[tuple[str, float]]:
    def rank(item: tuple[object, float]) -> tuple[float, bool]:
        return -game.strength(figure.profile, item[0]), item[0] != figure.state

    ranked = dict(sorted(odds.items(), key=rank))
    return list(merged(ranked, lambda state: game.odds_row(figure.profile, state)).items())
