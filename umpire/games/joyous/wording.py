"""The sentences for the facts and odds of Joyous Heroes."""

from collections.abc import Mapping

from umpire.dice.odds import chance_that
from umpire.engine.attacks import Matchup, Outcome
from umpire.games.joyous.combat import Winner, earns_effect
from umpire.games.joyous.profile import Profile
from umpire.games.joyous.state import State, condition
from umpire.text.words import percent

TEMPLATES = {
    "round": "Round {round}: {side} to act",
    "idle round": "Round {round}: nobody can act",
    "wound": "{target} is {condition}",
    "stand up": "{actor} stands up",
    "pick up": "{actor} is armed again",
    "knock down": "{target} is knocked down",
    "push back": "{actor} pushes {target} back {where}, and follows",
    "obstacle": "{actor} pushes {target} back against an obstacle, and has Reach Advantage",
    "push to obstacle": "{actor} pushes {target} back {where}, against an obstacle, and has Reach Advantage",
    "hazard": "{actor} pushes {target} back into a hazard: {target} is {condition}",
    "push to hazard": "{actor} pushes {target} back {where}, into a hazard: {target} is {condition}",
    "maneuver": "{actor} maneuvers round {target}",
    "maneuver to": "{actor} maneuvers round {target} to {square}",
    "fall back": "{actor} falls back {where}, and {target} follows",
    "disarm": "{actor} disarms {target}",
    "disarm failed": "{actor} fails to disarm {target}",
    "counterstrike": "{actor} counterstrikes: {target} is {condition}",
    "counterstrike saved": "{actor} counterstrikes: Evenly Matched",
    "counterstrike failed": "{actor}’s counterstrike misses",
    "break": "{actor} breaks {target}’s {item}",
    "break failed": "{target}’s {item} holds",
}


def verdict(matchup: Matchup[Profile, State], outcome: Outcome[State]) -> str:
    attacker, target = matchup.attacker, matchup.target
    if outcome.detail is None:
        return f"{attacker.name} and {target.name} are Evenly Matched"
    won = outcome.detail is Winner.ATTACKER
    if earns_effect(outcome):
        return f"Evenly Matched, with a Combat Effect for {(attacker if won else target).name}"
    loser, state = (target, outcome.target) if won else (attacker, outcome.attacker)
    return f"{loser.name} is {condition(loser.profile, state)}"


def odds_summary(matchup: Matchup[Profile, State], odds: Mapping[Outcome[State], float]) -> str:
    wins = chance_that(odds, lambda outcome: outcome.detail is Winner.ATTACKER)
    ties = chance_that(odds, lambda outcome: outcome.detail is None)
    results = f"Win {percent(wins)} · tie {percent(ties)} · lose {percent(1 - wins - ties)}"
    return f"{results} · Combat Effect {percent(chance_that(odds, earns_effect))}"
