"""Who each battle is waiting for, and how they wish to be reminded."""

import logging
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec import DecodeError, json

from umpire.engine.state import BOT
from umpire.referee.reminders import DAY, MOST_NUDGES, ReminderSettings
from umpire.store.queries import Queries

IDLE, WAITED_ON, WAITS_FOR_OTHERS = 0, 1, 2


class Seat(NamedTuple):
    """One member's part in one battle."""

    battle: int
    user: int


class Reminders(Queries):
    def waiting_on(self, user: int, guild: int | None = None, overdue_at: int = 0) -> list[int]:
        """Return the battles in which it is their turn, or another's is overdue, the oldest turn first."""
        query = """select id from seats join battles on id = battle
            where user = ? and waiting and (waiting = ? or due <= ?) and guild = coalesce(?, guild)
            and not set_aside order by since"""
        return [battle for (battle,) in self.db.execute(query, [user, WAITED_ON, overdue_at, guild])]

    def due_a_nudge(self, now: int) -> list[Seat]:
        """Return those who have had the turn for a day since it began, or since they were last reminded.

        The other players hear once, when the turn is overdue.
        """
        query = """select battle, user from seats join battles on id = battle
            where waiting and user != :bot and (nudged < since or nudges < :most) and case waiting
                when :waited_on then max(since, nudged) <= :now - :day
                else due <= :now and nudged < due end
            and not set_aside order by since"""
        values = {"bot": BOT, "waited_on": WAITED_ON, "now": now, "day": DAY, "most": MOST_NUDGES}
        return [Seat(*row) for row in self.db.execute(query, values)]

    def count_nudge(self, seat: Seat, now: int) -> None:
        """Count a reminder, starting again from 1 in each new turn."""
        self.db.execute(
            """update seats set nudged = :now,
            nudges = 1 + nudges * (nudged >= (select since from battles where id = battle))
            where battle = :battle and user = :user""",
            {"now": now, **seat._asdict()},
        )

    def stop_nudging(self, battle: int, now: int) -> None:
        """Send no more reminders for the rest of this turn."""
        self.db.execute(
            "update seats set nudged = ?, nudges = ? where battle = ?", [now, MOST_NUDGES, battle]
        )

    def reminder_settings(self, user: int) -> ReminderSettings | None:
        """Return the member's settings, or None if they cannot be decoded, which is logged once."""
        stored: bytes | None = self._value("select cast(wishes as blob) from reminders where user = ?", user)
        try:
            settings = ReminderSettings() if stored is None else json.decode(stored, type=ReminderSettings)
            if settings.zone:
                ZoneInfo(settings.zone)
        except (DecodeError, ValueError, LookupError, OSError):
            message = "The reminder settings of user %s cannot be decoded, and are kept"
            self._log_damage(message, user, logging.WARNING)
            return None
        return settings

    def set_reminder_settings(self, user: int, settings: ReminderSettings) -> None:
        self.db.table("reminders").insert(
            {"user": user, "wishes": json.encode(settings).decode()}, replace=True
        )
