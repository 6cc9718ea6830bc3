"""Noting that a member has been shown a tip."""

import sqlite3
from contextlib import suppress

from umpire.store import Store
from umpire.store.battles import StoredBattle
from umpire.store.roster import Owner


def note_shown(store: Store, stored: StoredBattle, user: int, tip: str) -> None:
    # The card has been sent, so a locked database is no reason to report a failure.
    with suppress(sqlite3.OperationalError):
        # They may have erased their data while it was on its way.
        if store.battles.has_seat(stored.id, user):
            store.tips.add(Owner(stored.guild, user), tip)
