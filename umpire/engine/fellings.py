"""Who felled whom, from a battle's log."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from umpire.engine import turn_story
from umpire.engine.report import ROLL, Event, Fact
from umpire.engine.state import Battle


class Felling(NamedTuple):
    """One model put out. Both are ids of models that are still among the battle's."""

    victim: int
    by: int | None
    """None if no model did it, as with a fall, poison or `/wound`, or if that model has been removed."""
    step: int


def played(events: Sequence[Event]) -> list[Event]:
    """Return the steps that made the battle what it is: no undos, nothing undone and no logged rolls."""
    return [it for it in turn_story.standing(events) if not turn_story.is_undo(it) and it.kind != ROLL]


def felled_in(fact: Fact) -> Iterator[tuple[int, int | None]]:
    """Yield each model that a fact puts out, with the other model of the fact, if there is one."""
    for change in fact.changes:
        if change.after <= 0 < change.before:
            other = fact.target if change.model == fact.actor else fact.actor
            yield change.model, None if other == change.model else other


def fellings(battle: Battle, events: Sequence[Event]) -> list[Felling]:
    """List every felling of a whole log, oldest first. Doors and undone steps are left out.

    A model that was healed and fell again is there twice. One that routed with its army is not there.
    """
    troops = {model.id for model in battle.models if not model.sheet.fixture}
    return [
        Felling(victim, by if by in troops else None, event.step)
        for event in played(events)
        for entry in event.report.entries
        for fact in entry.facts
        for victim, by in felled_in(fact)
        if victim in troops
    ]


def felled_by(battle: Battle, events: Sequence[Event]) -> dict[int, int | None]:
    """Map each model that is out now to the model that felled it, or to None if the log names none."""
    last = {it.victim: it.by for it in fellings(battle, events)}
    return {it.id: last.get(it.id) for it in battle.models if it.state.out and not it.sheet.fixture}
