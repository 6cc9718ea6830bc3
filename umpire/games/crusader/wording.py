"""Crusader's words for facts, conditions and odds. A unit's name may be plural, so a colon follows it."""

from collections.abc import Mapping

from umpire.engine.attacks import Matchup, Outcome
from umpire.games.crusader.profile import Profile
from umpire.games.crusader.state import State, Unit
from umpire.text.words import count, percent

TEMPLATES = {
    "move": "{actor}: moved {where}",
    "march": "{actor}: marched {where}",
    "no nearer": "{actor}: can get no nearer, so still to act",
    "flee": "{actor}: fled {inches}″",
    "failed charge": "The charge of {actor} falls short of {target}",
    "rally": "{actor}: rallied, and no longer shaken",
    "failed rally": "{actor}: failed to rally, and still shaken",
    "steady": "{actor}: no longer shaken",
    "reform": "{actor}: reformed to {formation}",
    "failed reform": "{actor}: failed to reform, and still {formation}",
    "form": "{actor}: {formation}",
    "column shaken": "{target}: met the enemy in March Column, so shaken",
    "army breaks": "The army of {side} breaks",
    "wound": "{target}: {condition}",
    "heal": "{target}: healed, {condition}",
}


def condition(profile: Profile, state: State) -> str:
    odd_wounds = state.wounds % profile.wnd
    return _condition(profile, state, count(odd_wounds, "wound") if odd_wounds else "")


def odds_row(profile: Profile, state: State) -> str:
    """Return one row for each number of stands, showing that a unit can be hurt and yet lose none."""
    return _condition(profile, state, f"0–{profile.wnd - 1} wounds" if profile.wnd > 1 else "")


def _condition(profile: Profile, state: State, wounds: str) -> str:
    stands = Unit(profile, state).stands
    if state.out:
        return "routed" if stands else "destroyed"
    shaken = "shaken" if state.shaken else ""
    return ", ".join(filter(None, (f"{stands}/{profile.stands} stands", wounds, shaken)))


def about(profile: Profile) -> list[str]:
    assumed = " (the width is our default)" if profile.wide is None else ""
    lines = [
        f"Formation: {Unit(profile, State()).formation}{assumed}",
        f"Move {profile.move}″; charge, march or rout {profile.double_move}″",
    ]
    if profile.cost is not None:
        lines.append(f"{profile.cost} points: {count(profile.stands, 'stand')} at {profile.points}")
    return lines


def verdict(matchup: Matchup[Profile, State], outcome: Outcome[State]) -> str:
    attacker, target = matchup.attacker, matchup.target
    mine = f"{attacker.name}: {condition(attacker.profile, outcome.attacker)}"
    theirs = f"{target.name}: {condition(target.profile, outcome.target)}"
    if matchup.action == "shoot":
        wounds = outcome.target.wounds - target.state.wounds
        return f"{count(wounds, 'wound') if wounds else 'No wounds'} from the shot. {theirs}"
    if outcome.detail == -1:
        return f"Melee to {target.name}. {mine}. {theirs}"
    return f"{f'Melee to {attacker.name}' if outcome.detail else 'A drawn melee'}. {theirs}. {mine}"


def odds_summary(matchup: Matchup[Profile, State], odds: Mapping[Outcome[State], float]) -> str:
    before = matchup.target.state.wounds
    mean = sum(chance * (outcome.target.wounds - before) for outcome, chance in odds.items())
    if matchup.action == "shoot":
        return f"Mean wounds {mean:.1f}"
    win, tie, lose = (
        percent(sum(chance for outcome, chance in odds.items() if outcome.detail == result))
        for result in (1, 0, -1)
    )
    return f"Win {win} · tie {tie} · lose {lose} · mean wounds {mean:.1f}"
