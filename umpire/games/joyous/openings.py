"""Which Combat Effects two figures' kit and condition allow. Each test gives the reason against, if any."""

from collections.abc import Callable

from umpire.games.joyous.profile import Item
from umpire.games.joyous.state import impact, off_hand, shield, weapon, wields
from umpire.games.joyous.wounds import Combatant

BREAKING_IMPACT = 4
BIGGER_BY = 2


def breakable(foe: Combatant) -> Item | None:
    return shield(foe.profile, foe.state) or weapon(foe.profile, foe.state)


def _knock_down(winner: Combatant, foe: Combatant) -> str | None:
    if foe.state.down:
        return f"{foe.name} is already down, and goes down only once (house rule)."
    towers = winner.profile.size - foe.profile.size >= BIGGER_BY
    if towers or wields(winner.profile, winner.state, "two-handed"):
        return None
    return f"Knock Down needs a two-handed weapon, or a Size at least two above {foe.name}’s."


def _disarm(winner: Combatant, foe: Combatant) -> str | None:
    if "Disarm" not in winner.profile.traits:
        return f"{winner.name} lacks the Disarm skill."
    unarmed = [figure.name for figure in (winner, foe) if not weapon(figure.profile, figure.state)]
    return f"Disarm needs a weapon on each side, and {unarmed[0]} is unarmed." if unarmed else None


def _counterstrike(winner: Combatant, foe: Combatant) -> str | None:
    if "Counterstrike" not in winner.profile.traits:
        return f"{winner.name} lacks the Counterstrike skill."
    held = off_hand(winner.profile, winner.state)
    return None if held and held.name != "Shield" else "Counterstrike needs a buckler or an off-hand dagger."


def _break(winner: Combatant, foe: Combatant) -> str | None:
    if impact(winner.profile, winner.state) < BREAKING_IMPACT:
        return f"Break needs a weapon of Impact {BREAKING_IMPACT} or more."
    if not (item := breakable(foe)):
        return f"{foe.name} holds nothing to break."
    return f"{foe.name}’s {item.name} is magical, and never breaks." if "magical" in item.qualities else None


def _always(winner: Combatant, foe: Combatant) -> None:
    return None


WHY_NOT: dict[str, Callable[[Combatant, Combatant], str | None]] = {
    "Knock Down": _knock_down,
    "Push Back": _always,
    "Maneuver": _always,
    "Fall Back": _always,
    "Disarm": _disarm,
    "Counterstrike": _counterstrike,
    "Break": _break,
}


def on_offer(winner: Combatant, foe: Combatant) -> list[str]:
    return [effect for effect, why_not in WHY_NOT.items() if not why_not(winner, foe)]
