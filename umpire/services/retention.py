"""Purging the data of servers that have removed the bot."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress

from umpire.referee.reminders import DAY
from umpire.services.privacy import DAYS_AFTER_REMOVAL
from umpire.store import Store

SWEEP_SECONDS = 3600


def purge_server(store: Store, guild: int) -> Iterator[None]:
    """Delete all of a server's data. Yield often, so that others can play."""
    yield from store.servers.purge(guild)


class Absences:
    """How long the bot has been gone from each server, counted only while it runs."""

    def __init__(self, store: Store, is_member: Callable[[int], object]) -> None:
        self._servers, self._is_member = store.servers, is_member
        self._joined = set(store.servers.absences())
        """The servers that have had the bot as a member, and so the only ones that can be purged."""
        self._swept: int | None = None
        """When this process last swept. It is not stored, so that time before a start never counts."""

    def note_members(self, guilds: list[int]) -> None:
        self._joined.update(guilds)
        self._servers.note_members(guilds)

    def is_gone(self, guild: int) -> bool:
        """Tell whether the bot was a member and is no longer. Discord still lists a server in an outage."""
        return guild in self._joined and not self._is_member(guild)

    def note_played(self, guild: int) -> None:
        """Keep a server that removed the bot but plays on: it has installed the commands alone."""
        if self.is_gone(guild):
            self._joined.discard(guild)
            # If the write fails, the next sweep makes it.
            with suppress(sqlite3.OperationalError):
                self._servers.forget(guild)

    def count(self, members: list[int], connected: bool, now: int) -> list[int]:
        """Count the time since the last sweep against each server that is gone, and return those now due."""
        # A machine that slept, or a clock that jumped, counts as one sweep at most.
        seconds = max(0, min(now - (self._swept or now), SWEEP_SECONDS))
        self._swept = now
        if not connected:
            return []
        self.note_members(members)
        for guild in self._servers.absences().keys() - self._joined:
            self._servers.forget(guild)
        self._servers.count_absence(list(filter(self.is_gone, self._joined)), seconds)
        absences = self._servers.absences().items()
        return [guild for guild, gone in absences if (gone or 0) >= DAYS_AFTER_REMOVAL * DAY]

    def forget_purged(self, guilds: list[int]) -> None:
        """Forget these servers, except any that the bot has joined again meanwhile."""
        self._joined -= {guild for guild in guilds if self.is_gone(guild)}
        for guild in set(guilds) - self._joined:
            self._servers.forget(guild)
