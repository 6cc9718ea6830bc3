"""Unfinished input, kept so that a button can pick it up after a restart."""

from typing import TypeVar

from msgspec import ValidationError, json
from sqlite_utils import Database

from umpire.errors import Refusal
from umpire.reminders import DAY
from umpire.store.roster import Owner

T = TypeVar("T")
DAYS_KEPT = 30


class Drafts:
    def __init__(self, db: Database) -> None:
        self.db = db

    def put(self, owner: Owner, body: object, now: int) -> int:
        row = [*owner, now + DAYS_KEPT * DAY, json.encode(body).decode()]
        return self.db.execute("insert into drafts values (null, ?, ?, ?, ?)", row).lastrowid or 0

    def expire(self, now: int) -> None:
        self.db.execute("delete from drafts where expires <= ?", [now])

    def get(self, id: int, kind: type[T], now: int) -> T:
        row = self.db.execute("select body from drafts where id = ? and expires > ?", [id, now]).fetchone()
        try:
            return json.decode(row[0] if row else "null", type=kind)
        except ValidationError:
            raise Refusal("That has been dealt with, or has expired. Start it again.") from None

    def update(self, id: int, body: object) -> None:
        self.db.execute("update drafts set body = ? where id = ?", [json.encode(body).decode(), id])

    def drop(self, id: int) -> None:
        self.db.execute("delete from drafts where id = ?", [id])
