"""The sentences for this game's facts, conditions, attacks and odds."""

from collections.abc import Mapping

from umpire.dice.odds import chance_that
from umpire.engine.attacks import Outcome
from umpire.games.samurai.combat import FELL_SHORT
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.state import LOADS, Ground, Matchup, Model, State, wound_limit
from umpire.text.words import count, percent

TEMPLATES = {
    "card": "Card {number} is {colour}: {side} to act",
    "run": "{actor} runs {where}",
    "sprint": "{actor} sprints {where}",
    "move with ram": "{actor} moves {where}, carrying the ram with {others}",
    "run with ram": "{actor} runs {where}, carrying the ram with {others}",
    "climb": "{actor} climbs {inches}″, and is {height}″ up the wall",
    "climb to top": "{actor} climbs {inches}″, to the top of the wall",
    "climb over": "{actor} climbs over the wall, to {square}",
    "fall": "{actor} falls from the wall and is killed",
    "leap clear": "{actor} leaps clear",
    "leap clear to square": "{actor} leaps clear, to {square}",
    "leap failed": "{actor} fails to leap clear",
    "nock": "{actor} nocks an arrow",
    "load": "{actor} loads: {done} of {needed}",
    "loaded": "{actor} loads: the musket is ready",
    "carry": "{actor}, {others} take up the ram",
    "join carriers": "{actor} joins the ram’s carriers",
    "drop": "{actor} lets go of the ram",
    "drop to fight": "{actor} lets go of the ram to fight",
    "too few carriers": "The ram is dropped: it takes {needed} to carry",
    "ram not needed": "The ram is dropped: its work is done",
    "wounded": "{target} is on {condition}",
    "stunned": "{target} is {condition}",
    "out": "{target} is {condition}",
    "door damaged": "{target} takes {amount} and is on {condition}",
    "door broken": "{target} takes {amount} and is broken",
    "door on fire": "{target} takes {amount} and is broken, and the building is on fire: everyone must run",
    "building on fire": (
        "The fire takes {area}, which can no longer be held. Those inside will spend their next card leaving"
    ),
    "flee": "{actor} spends the card fleeing the fire, to {square}",
}


def condition(profile: Profile, state: State) -> str:
    if profile.door:
        broken = "broken, building on fire" if state.burning else "broken"
        return broken if state.out else f"{state.points - state.wounds}/{state.points} points"
    if state.out:
        return "killed" if state.killed else "out of action"
    harms = [f"{state.wounds}/{wound_limit(profile, state)} wounds"] if state.wounds else []
    if state.stuns:
        harms.append(f"stunned ×{state.stuns}" if state.stuns > 1 else "stunned")
    return ", ".join(harms) or "unhurt"


def harm_kind(profile: Profile, state: State) -> str:
    """Return the kind of fact for harm that has left a figure or a door in this state."""
    if profile.door:
        return "door on fire" if state.burning else "door broken" if state.out else "door damaged"
    return "out" if state.out else "wounded" if state.wounds else "stunned"


def verdict(matchup: Matchup, outcome: Outcome[State]) -> str:
    attacker, target = matchup.attacker, matchup.target
    if outcome.detail == FELL_SHORT:
        return f"{attacker.name} lands beside {target.name}, with no free attack"
    melee = matchup.action == "attack" and not target.profile.door
    harms = [
        TEMPLATES[harm_kind(who.profile, after)].format(
            target=who.name, condition=condition(who.profile, after), amount=outcome.detail or "no damage"
        )
        for who, after in [(target, outcome.target)] + [(attacker, outcome.attacker)] * melee
        if after != who.state or who.profile.door
    ]
    if harms:
        return "; ".join(harms)
    if melee:
        return f"Neither {attacker.name} nor {target.name} is hit"
    return f"{attacker.name} misses {target.name}: {condition(target.profile, target.state)}"


def model_notes(ground: Ground, model: Model) -> list[str]:
    state, loads = model.state, LOADS - model.state.to_load
    notes = {
        "nocked": state.nocked,
        "loaded" if loads == LOADS else f"loading {loads}/{LOADS}": "musket" in model.profile.kit,
        "on watch": model.standing_orders.get("watch") == "on",
        f"owes {count(state.owed, 'action')}": state.owed,
        "carrying the ram": state.carrying,
        f"{state.climbed}″ up a wall": state.climbed,
    }
    return [note for note, applies in notes.items() if applies]


def odds_summary(matchup: Matchup, odds: Mapping[Outcome[State], float]) -> str:
    before = matchup.target.state
    out = percent(chance_that(odds, lambda outcome: outcome.target.out))
    if matchup.target.profile.door:
        mean = sum(chance * (outcome.target.wounds - before.wounds) for outcome, chance in odds.items())
        return f"Broken {out} · mean damage {mean:.1f}"
    hit = percent(chance_that(odds, lambda outcome: outcome.target != before))
    harmed = percent(chance_that(odds, lambda it: it.target.out or it.target.wounds > before.wounds))
    risk = chance_that(odds, lambda outcome: outcome.attacker.out)
    summary = f"Hit {hit} · hurt {harmed} · out {out}"
    return f"{summary} · attacker out {percent(risk)}" if risk else summary
