"""Conditions in words."""

from collections.abc import Sequence

from umpire.engine import marks
from umpire.engine.condition_state import Condition
from umpire.text.words import count

ALL_ACTIONS = 20
"""A cost in actions that no model can pay in a round."""
_MOST_IN_FULL = 2


def effects(condition: Condition, round_word: str) -> list[str]:
    """List what a condition does, and how long it has left."""
    each = round_word.lower()
    parts = [marks.change(*it) for it in condition.changes.items()]
    if condition.actions >= ALL_ACTIONS:
        parts.append("no actions")
    elif condition.actions:
        parts.append(f"loses {count(condition.actions, 'action')} a {each}")
    if condition.harm:
        parts.append(f"{condition.harm} harm a {each}")
    if condition.rounds:
        parts.append(f"{count(condition.rounds, each)} left")
    return parts


def in_full(condition: Condition, round_word: str) -> str:
    """Write `Poisoned (−2 Agility, 1 harm a round, 2 rounds left)`."""
    does = ", ".join(effects(condition, round_word))
    return f"{condition.name} ({does})" if does else condition.name


def on_a_card(conditions: Sequence[Condition], round_word: str) -> list[str]:
    """List a model's conditions: in full if it has few, and otherwise by name."""
    return [in_full(it, round_word) if len(conditions) <= _MOST_IN_FULL else it.name for it in conditions]
