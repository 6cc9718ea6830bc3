"""Who each battle is waiting for, and how they wish to be reminded."""

import logging
from zoneinfo import ZoneInfo

from msgspec import DecodeError, json

from umpire.engine.state import BOT
from umpire.referee.reminders import DAY, MOST_NUDGES, ReminderSettings
from umpire.store.queries import Queries

IDLE, WAITED_ON, WAITS_FOR_OTHERS = 0, 1, 2


class Reminders(Queries):
    def waiting_on(self, user: int, guild: int | None = None, overdue_at: int = 0) -> list[int]:
        """Return the battles in which it is their turn, or another's is overdue, the oldest turn first."""
        query = """select id from seats join battles on id = battle
            where user = ? and waiting and (waiting = ? or due <= ?) and guild = coalesce(?, guild)
            and not set_aside order by since"""
        return [battle for (battle,) in self.db.execute(query, [user, WAITED_ON, overdue_at, guild])]

    def unfinished(self, guild: int | None = None, channel: int | None = None) -> dict[int, int]:
        """Return the channel of each battle that holds a player or a fighter, on a server or in a channel.

        A channel's latest battle is always among them, as a lobby that nobody has joined may hold a pairing.
        """
        query = f"""select id, channel from battles where {"channel" if channel else "guild"} = ?
            and not set_aside and (exists (select 1 from seats where battle = id and waiting)
                or exists (select 1 from engagements where battle = id)
                or id = (select max(id) from battles where channel = ?))"""
        return dict(self.db.execute(query, [channel or guild, channel]).fetchall())

    def channels_with_fighters(self, guild: int) -> list[int]:
        """Return the channel of each battle on a server that holds a campaign's fighter."""
        query = "select channel from battles where guild = ? and id in (select battle from engagements)"
        return [channel for (channel,) in self.db.execute(query, [guild])]

    def channels_of(self, battles: list[int]) -> list[int]:
        query = f"select channel from battles where id in ({', '.join('?' * len(battles))})"
        return [channel for (channel,) in self.db.execute(query, battles)]

    def ahead_of_their_cards(self, since: int) -> list[int]:
        """Return each channel's latest battle whose live card is older than a step made since then."""
        query = """select id from battles b where card and card_step < step and not set_aside
            and (select at from events e where e.battle = b.id and e.step = b.step) >= ?
            and id = (select max(id) from battles where channel = b.channel and not set_aside)"""
        return [battle for (battle,) in self.db.execute(query, [since])]

    def due_a_nudge(self, now: int) -> list[tuple[int, int]]:
        """Return each battle and user who has had the turn for a day since it began, or since a reminder.

        The other players hear once, when the turn is overdue.
        """
        query = """select battle, user from seats join battles on id = battle
            where waiting and user != :bot and (nudged < since or nudges < :most) and case waiting
                when :waited_on then max(since, nudged) <= :now - :day
                else due <= :now and nudged < due end
            and not set_aside order by since"""
        values = {"bot": BOT, "waited_on": WAITED_ON, "now": now, "day": DAY, "most": MOST_NUDGES}
        return self.db.execute(query, values).fetchall()

    def count_nudge(self, battle: int, user: int, now: int) -> None:
        """Count a reminder, starting again from 1 in each new turn."""
        query = """update seats set nudged = ?,
            nudges = 1 + nudges * (nudged >= (select since from battles where id = battle))
            where battle = ? and user = ?"""
        self.db.execute(query, [now, battle, user])

    def stop_nudging(self, battle: int, now: int) -> None:
        """Send no more reminders for the rest of this turn."""
        query = "update seats set nudged = ?, nudges = ? where battle = ?"
        self.db.execute(query, [now, MOST_NUDGES, battle])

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
        row = {"user": user, "wishes": json.encode(settings).decode()}
        self.db.table("reminders").insert(row, replace=True)
