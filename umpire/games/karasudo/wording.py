"""The sentences for Karasudo's facts and odds."""

from collections.abc import Mapping

from umpire.dice.odds import chance_that
from umpire.engine.attacks import Matchup, Outcome
from umpire.games.karasudo.combat import damage_of
from umpire.games.karasudo.profile import Profile
from umpire.games.karasudo.state import State
from umpire.text.words import percent

TEMPLATES = {
    "wound": "{target} takes {damage} and is on {condition}",
    "down": "{target} takes {damage} and is down",
    "regenerate": "{target} regenerates {amount} and is on {condition}",
    "other": "{actor} spends an Action",
    "lead": "{actor} now leads {side}",
    "lose shield": "{actor} has lost the shield",
}


def condition(profile: Profile, state: State) -> str:
    return "down" if state.out else f"{profile.health - state.lost}/{profile.health} Health"


def verdict(matchup: Matchup[Profile, State], outcome: Outcome[State]) -> str:
    target, left = matchup.target.name, condition(matchup.target.profile, outcome.target)
    if damage := damage_of(outcome):
        template = TEMPLATES["down" if outcome.target.out else "wound"]
        return template.format(target=target, damage=damage, condition=left)
    result = "misses" if outcome.detail is None else "hits, but does no damage"
    return f"{matchup.attacker.name} {result}: {target} stays on {left}"


def odds_summary(matchup: Matchup[Profile, State], odds: Mapping[Outcome[State], float]) -> str:
    hit = chance_that(odds, lambda outcome: outcome.detail is not None)
    wound = chance_that(odds, lambda outcome: damage_of(outcome) > 0)
    down = chance_that(odds, lambda outcome: outcome.target.out)
    mean = sum(chance * damage_of(outcome) for outcome, chance in odds.items())
    return f"Hit {percent(hit)} · wound {percent(wound)} · down {percent(down)} · mean damage {mean:.1f}"
