"""Unfinished input, kept so that a button can pick it up after a restart."""

import secrets
from typing import TypeVar

from msgspec import DecodeError, json
from sqlite_utils import Database

from umpire.errors import Refusal
from umpire.referee.reminders import DAY
from umpire.store.roster import Owner

T = TypeVar("T")
DAYS_KEPT = 30


class Drafts:
    def __init__(self, db: Database) -> None:
        self.db = db

    def put(self, owner: Owner, channel: int, body: object, now: int) -> int:
        # Random, because a counter would give the same ids again after a backup is restored.
        id = secrets.randbits(62)
        row = [id, *owner, now + DAYS_KEPT * DAY, json.encode(body).decode(), channel]
        self.db.execute("insert into drafts values (?, ?, ?, ?, ?, ?)", row)
        return id

    def expire(self, now: int) -> None:
        self.db.execute("delete from drafts where expires <= ?", [now])

    def get(self, id: int, channel: int, kind: type[T], now: int) -> T:
        query = "select body from drafts where id = :id and expires > :now and coalesce(channel, :in) = :in"
        row = self.db.execute(query, {"id": id, "now": now, "in": channel}).fetchone()
        try:
            return json.decode(row[0] if row else "null", type=kind)
        except DecodeError:
            raise Refusal("That has been dealt with, or has expired. Start it again.") from None

    def update(self, id: int, body: object) -> None:
        self.db.execute("update drafts set body = ? where id = ?", [json.encode(body).decode(), id])

    def drop(self, id: int) -> None:
        self.db.execute("delete from drafts where id = ?", [id])
