"""The exact odds of an attack, from the rule that resolves it."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import astuple, replace

from umpire.dice.odds import chances, merged
from umpire.engine.attacks import Combatant, Duel, Matchup, Outcome
from umpire.engine.chances import summed_up
from umpire.engine.game import Game


def outcomes(game: Game, matchup: Matchup) -> dict[Outcome, float]:
    return chances(game.build_attack(matchup))


class Forecast(NamedTuple):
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
        summed_up(game, matchup, odds).hurts,
        game.odds_summary(matchup, odds),
        _rows(game, matchup.target, merged(odds, lambda outcome: outcome.target)),
        attacker if len(attacker) > 1 else [],
        game.duel(matchup),
        house,
    )


def idle_in_duel(game: Game, matchup: Matchup, duel: Duel) -> dict[str, int]:
    """Return the modifiers that make no difference to the duel, found by fighting it without them."""
    # One that stands in for a model's condition is already part of that model.
    named = {modifier.name for modifier in game.modifiers if not modifier.ruling_only}
    stated = {name: n for name, n in matchup.modifiers if n and name in named}

    def idle(name: str) -> bool:
        kept = tuple(item for item in matchup.modifiers if item[0] != name)
        other = game.duel(replace(matchup, modifiers=kept))
        return other is not None and all(map(math.isclose, astuple(other), astuple(duel)))

    return {name: n for name, n in stated.items() if idle(name)}


def _rows(game: Game, combatant: Combatant, odds: Mapping[object, float]) -> list[tuple[str, float]]:
    def rank(item: tuple[object, float]) -> tuple[float, bool]:
        return -game.strength(combatant.profile, item[0]), item[0] != combatant.state

    ranked = dict(sorted(odds.items(), key=rank))
    return list(merged(ranked, lambda state: game.odds_row(combatant.profile, state)).items())
