"""How HAVOC's facts and conditions are worded."""

from umpire.engine.attacks import Matchup, Outcome
from umpire.games.havoc.combat import ASSAULT, DECLARED, TARGET, Blow, blows
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.state import State
from umpire.text.words import count

TEMPLATES = {
    "round": "Turn {round}: Momentum to {side}",
    "assault": "{actor} moves {where}",
    "buy move": "{actor} moves {where}",
    "prepare": "{actor} prepares {tokens} Augmentation tokens",
    "foe": "{actor} has a new standing order. Strike first at {target}",
    "swing": "{actor} and the rest have a new standing order. Stop for the Swing: {choice}",
    "fight on": "The melee goes on",
    "assault begins": "The Assault: {models} models fight",
    "wound": "{target} now has {condition}",
    "eliminated": "{target} is eliminated",
}


def condition(profile: Profile, state: State) -> str:
    if state.out:
        return "eliminated"
    return count(state.wounds, "Wound") if state.wounds else "unhurt"


def _after_blow(name: str, state: State, blow: Blow) -> str:
    if state.out or not state.wounds:
        return f"{name} is {'eliminated' if state.out else 'unhurt'}"
    return f"{name} {'now' if blow is Blow.WOUNDED else 'still'} has {count(state.wounds, 'Wound')}"


def verdict(matchup: Matchup[Profile, State], outcome: Outcome[State]) -> str:
    attacker, (struck, back) = matchup.attacker.name, blows(outcome)
    target = _after_blow(matchup.target.name, outcome.target, struck)
    if matchup.action != ASSAULT or outcome.target.out or TARGET + DECLARED in dict(matchup.modifiers):
        did = {Blow.WOUNDED: "hits", Blow.NO_DAMAGE: "hits, but does no damage"}.get(struck, "misses")
        return f"{attacker} {did}: {target}"
    return f"{target}, and {_after_blow(attacker, outcome.attacker, back)}"
