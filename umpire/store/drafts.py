"""Unfinished input, kept so that a button can pick it up after a restart."""

import secrets
from hashlib import blake2b
from typing import TypeVar

from msgspec import DecodeError, json

from umpire.errors import Refusal
from umpire.referee.reminders import DAY
from umpire.store.queries import Queries
from umpire.store.roster import Owner

T = TypeVar("T")
DAYS_KEPT = 30


def id_for(key: str) -> int:
    """Return the id of a draft that is found by a key. It is negative, so no random id is the same."""
    return -1 - int.from_bytes(blake2b(key.encode(), digest_size=7).digest())


class Drafts(Queries):
    def put(self, owner: Owner, channel: int, body: object, now: int, id: int = 0) -> int:
        """Store a draft under a new id, or in place of whatever has the `id` given."""
        # Random, because a counter would give the same ids again after a backup is restored.
        id = id or secrets.randbits(62)
        row = {"id": id, "channel": channel, "expires": now + DAYS_KEPT * DAY, **owner._asdict()}
        self.db.table("drafts").insert(row | {"body": json.encode(body).decode()}, replace=True)
        return id

    def expire(self, now: int) -> None:
        self.db.table("drafts").delete_where("expires <= ?", [now])

    def find(self, id: int, channel: int, kind: type[T], now: int) -> T | None:
        """Return a draft, or None if it is gone, has expired, or is of another channel or kind."""
        query = "select body from drafts where id = ? and expires > ? and (channel is null or channel = ?)"
        try:
            return json.decode(self._value(query, id, now, channel) or "null", type=kind)
        except DecodeError:
            return None

    def get(self, id: int, channel: int, kind: type[T], now: int) -> T:
        if (body := self.find(id, channel, kind, now)) is None:
            raise Refusal("That has been dealt with, or has expired. Start it again.")
        return body

    def update(self, id: int, body: object) -> None:
        self.db.execute("update drafts set body = ? where id = ?", [json.encode(body).decode(), id])

    def drop(self, id: int) -> None:
        self.db.table("drafts").delete_where("id = ?", [id])
