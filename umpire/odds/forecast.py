"""The exact odds of an attack, from the rule that resolves it."""

import math
from collections.abc import Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec.structs import astuple, replace

from umpire.dice.odds import chances, merged
from umpire.engine.attacks import Combatant, Duel, Matchup, Outcome
from umpire.engine.chances import summed_up
from umpire.engine.game import Game
from umpire.engine.report import AttackChances
from umpire.text.words import percent

Ends = Mapping[Any, float]
"""The chance of each condition that one model can end in."""


def outcomes(game: Game, matchup: Matchup) -> dict[Outcome, float]:
    return chances(game.build_attack(matchup))


class Forecast(NamedTuple):
    answer: list[str]
    """A line on what the attack may do to the target, and one on what it may cost the attacker."""
    summary: str
    target: list[tuple[str, float]]
    """Each condition that it can end in, the best for it first."""
    attacker: list[tuple[str, float]]
    """Empty if it cannot be hurt."""
    duel: Duel | None
    house: list[str]


def forecast(game: Game, matchup: Matchup) -> Forecast:
    """Work out an attack. If a game's summary has several lines, all but the last are its own answer."""
    house: list[str] = []
    odds = chances(game.build_attack(matchup), house)
    mine, theirs = merged(odds, attrgetter("attacker")), merged(odds, attrgetter("target"))
    *answer, summary = game.odds_summary(matchup, odds).split("\n")
    attacker = _rows(game, matchup.attacker, mine)
    return Forecast(
        answer or _answer(game, matchup, mine, theirs),
        summary,
        _rows(game, matchup.target, theirs),
        attacker if len(attacker) > 1 else [],
        game.duel(matchup),
        house,
    )


def _answer(game: Game, matchup: Matchup, mine: Ends, theirs: Ends) -> list[str]:
    attacker, target = matchup.attacker.name, matchup.target.name
    swapped = replace(matchup, attacker=matchup.target, target=matchup.attacker)
    deals, takes = _harm(game, matchup, theirs), _harm(game, swapped, mine)
    gain = f"{percent(deals.hurts)} to hurt {target}, {percent(deals.fells)} to put {target} out"
    risk = f"{percent(takes.hurts)} to be hurt, {percent(takes.fells)} to be put out"
    return [
        f"{attacker}: {gain}" if deals.hurts else f"{attacker}: no chance to hurt {target}",
        f"Risk to {attacker}: {risk if takes.hurts else 'none'}",
    ]


def _harm(game: Game, matchup: Matchup, ends: Ends) -> AttackChances:
    """Sum up what becomes of the target, as the menus do."""
    return summed_up(game, matchup, {Outcome(matchup.attacker.state, end): ends[end] for end in ends})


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


def _rows(game: Game, combatant: Combatant, odds: Ends) -> list[tuple[str, float]]:
    def rank(item: tuple[object, float]) -> tuple[float, bool]:
        return -game.strength(combatant.profile, item[0]), item[0] != combatant.state

    ranked = dict(sorted(odds.items(), key=rank))
    return list(merged(ranked, lambda state: game.odds_row(combatant.profile, state)).items())
