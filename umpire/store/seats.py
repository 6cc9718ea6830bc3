"""Who each battle is waiting for, and how they wish to be reminded."""

from typing import NamedTuple

from msgspec import json
from sqlite_utils import Database

from umpire.battle.state import BOT
from umpire.reminders import DAY, MOST_NUDGES, Wishes


class Seat(NamedTuple):
    battle: int
    user: int


class Seats:
    def __init__(self, db: Database) -> None:
        self.db = db

    def waiting_on(self, user: int, guild: int | None = None) -> list[int]:
        """Battles, the longest waiting first."""
        query = """select id from seats join battles on id = battle
            where user = ? and waiting and guild = coalesce(?, guild) order by since"""
        return [battle for (battle,) in self.db.execute(query, [user, guild])]

    def due_a_nudge(self, now: int) -> list[Seat]:
        """A day after the turn began or the last nudge, however long the bot has been down."""
        query = """select battle, user from seats join battles on id = battle
            where waiting and user != ? and max(since, nudged) <= ? and (nudged < since or nudges < ?)
            order by since"""
        return [Seat(*row) for row in self.db.execute(query, [BOT, now - DAY, MOST_NUDGES])]

    def count_nudges(self, seat: Seat, now: int, nudges: int = 1) -> None:
        """Those of an earlier turn are forgotten."""
        self.db.execute(
            """update seats set nudged = :now,
            nudges = :nudges + nudges * (nudged >= (select since from battles where id = battle))
            where battle = :battle and user = :user""",
            {"now": now, "nudges": nudges, **seat._asdict()},
        )

    def wishes(self, user: int) -> Wishes:
        row = self.db.execute("select wishes from reminders where user = ?", [user]).fetchone()
        return json.decode(row[0], type=Wishes) if row else Wishes()

    def set_wishes(self, user: int, wishes: Wishes) -> None:
        self.db.execute(
            "insert or replace into reminders values (?, ?)", [user, json.encode(wishes).decode()]
        )
