"""Putting a model's `/roll` in its battle's log. It changes no state, so undo passes over it."""

from umpire.engine.report import ROLL, Event, Report
from umpire.referee.rights import Member
from umpire.store import Store
from umpire.store.battles import StoredBattle


def record(
    store: Store, stored: StoredBattle, by: Member, report: Report, now: int, interaction: int | None
) -> None:
    stored.battle.names[by.id] = by.name
    # Taking back no steps logs the event and keeps the present state, with the member's name.
    store.battles.take_back(stored, 0, Event(stored.step + 1, by.id, now, ROLL, report), interaction)
