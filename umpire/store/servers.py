"""Which servers the bot has been a member of, how long each has been gone, and deleting one's data."""

from collections.abc import Collection, Iterator

from sqlite_utils import Database

ROWS_AT_A_TIME = {"battles": 1, "campaigns": 1, "characters": 500, "drafts": 100, "house_rules": 500}
"""Each table that is kept by server."""


class Servers:
    def __init__(self, db: Database) -> None:
        self.db = db

    def absences(self) -> dict[int, int | None]:
        """Return each server that had the bot, with the running seconds since it went, if it has gone."""
        return dict(self.db.execute("select guild, absent from memberships").fetchall())

    def note_members(self, guilds: Collection[int]) -> None:
        """Record that the bot is in these servers, which ends any absence."""
        with self.db.atomic():
            for guild in guilds:
                self.db.execute(
                    "insert into memberships values (?, null) "
                    "on conflict (guild) do update set absent = null where absent is not null",
                    [guild],
                )

    def count_absence(self, guilds: Collection[int], seconds: int) -> None:
        """Add to each server's absence. One that has only now been missed starts from nothing."""
        query = "update memberships set absent = coalesce(absent + ?, 0) where guild = ?"
        with self.db.atomic():
            for guild in guilds:
                self.db.execute(query, [seconds, guild])

    def forget(self, guild: int) -> None:
        self.db.execute("delete from memberships where guild = ?", [guild])

    def purge(self, guild: int) -> Iterator[None]:
        """Delete all of a server's data, a little at a time, so that the caller can let others play."""
        for table, rows in ROWS_AT_A_TIME.items():
            query = f"delete from {table} where rowid in (select rowid from {table} where guild = ? limit ?)"
            while self.db.execute(query, [guild, rows]).rowcount:
                yield
        # Otherwise the write-ahead log would hold the old pages for a while yet.
        self.db.execute("pragma wal_checkpoint(truncate)")
