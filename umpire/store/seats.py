"""Who each battle is waiting for, and how they wish to be reminded."""

import logging
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec import DecodeError, json
from sqlite_utils import Database

from umpire.engine.state import BOT
from umpire.referee.reminders import DAY, MOST_NUDGES, ReminderSettings

log = logging.getLogger(__name__)

IDLE, WAITED_ON, WAITS_FOR_OTHERS = 0, 1, 2


class Seat(NamedTuple):
    battle: int
    user: int


class Seats:
    def __init__(self, db: Database) -> None:
        self.db = db
        self._logged: set[int] = set()

    def waiting_on(self, user: int, guild: int | None = None, overdue_at: int = 0) -> list[int]:
        """Battles in which it is their move, or another's overdue one; the longest waiting first."""
        query = """select id from seats join battles on id = battle
            where user = ? and waiting and (waiting = ? or due <= ?) and guild = coalesce(?, guild)
            and not set_aside order by since"""
        return [battle for (battle,) in self.db.execute(query, [user, WAITED_ON, overdue_at, guild])]

    def due_a_nudge(self, now: int) -> list[Seat]:
        """A day after the turn began or the last nudge, however long the bot has been down.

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
        """Those of an earlier turn are forgotten."""
        self.db.execute(
            """update seats set nudged = :now,
            nudges = 1 + nudges * (nudged >= (select since from battles where id = battle))
            where battle = :battle and user = :user""",
            {"now": now, **seat._asdict()},
        )

    def stop_nudging(self, battle: int, now: int) -> None:
        """For the rest of this turn."""
        self.db.execute(
            "update seats set nudged = ?, nudges = ? where battle = ?", [now, MOST_NUDGES, battle]
        )

    def reminder_settings(self, user: int) -> ReminderSettings | None:
        """Return the member's wishes, or None if they cannot be decoded, which is logged once."""
        row = self.db.execute("select cast(wishes as blob) from reminders where user = ?", [user]).fetchone()
        try:
            reminder_settings = json.decode(row[0], type=ReminderSettings) if row else ReminderSettings()
            if reminder_settings.zone:
                ZoneInfo(reminder_settings.zone)
        except (DecodeError, ValueError, LookupError, OSError) as error:
            if user not in self._logged:
                self._logged.add(user)
                log.warning(
                    "The reminder settings of user %s cannot be decoded, and are kept: %s", user, error
                )
            return None
        return reminder_settings

    def set_reminder_settings(self, user: int, reminder_settings: ReminderSettings) -> None:
        self.db.execute(
            "insert or replace into reminders values (?, ?)", [user, json.encode(reminder_settings).decode()]
        )
