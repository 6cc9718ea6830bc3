"""Which servers the bot has been a member of, how long each has been gone, and deleting one's data."""

from collections.abc import Collection, Iterator

from umpire.store.queries import Queries

ROWS_AT_A_TIME = {
    "battles": 1,
    "campaigns": 1,
    "characters": 500,
    "forces": 20,
    "drafts": 100,
    "tips": 500,
    "house_rules": 500,
}
"""Each table that has a `guild`, and how many of its rows one step of a purge deletes."""

_TEXTS_WITH_A_SLASH = """
    select text from (
        select name || ' ' || details as text from characters where guild = :guild and (guild or user = :user)
        union all select name || ' ' || characters from forces
            where guild = :guild and (guild or user = :user)
        union all select body from drafts where guild = :guild and user = :user
        union all select body from campaigns where guild = :guild
            and (guild or id in (select campaign from campaign_members where user = :user))
    ) where instr(text, '/')
"""


class Servers(Queries):
    def texts_with_a_slash(self, guild: int, user: int) -> list[str]:
        """Return the characters, forces, drafts and campaigns that a member can meet, and that hold a "/"."""
        return [str(text) for (text,) in self.db.execute(_TEXTS_WITH_A_SLASH, {"guild": guild, "user": user})]

    def absences(self) -> dict[int, int | None]:
        """Return each server that had the bot, with the running seconds since it went, if it has gone."""
        return {row["guild"]: row["absent"] for row in self.db.table("memberships").rows}

    def note_members(self, guilds: Collection[int]) -> None:
        """Record that the bot is in these servers, which ends any absence."""
        known = self.absences()
        if changed := [guild for guild in guilds if known.get(guild, 0) is not None]:
            with self.db.atomic():
                self.db.table("memberships").insert_all(({"guild": it} for it in changed), replace=True)

    def count_absence(self, guilds: Collection[int], seconds: int) -> None:
        """Add to each server's absence. One that has only now been missed starts from nothing."""
        query = "update memberships set absent = coalesce(absent + ?, 0) where guild = ?"
        with self.db.atomic():
            for guild in guilds:
                self.db.execute(query, [seconds, guild])

    def forget(self, guild: int) -> None:
        self.db.table("memberships").delete_where("guild = ?", [guild])

    def purge(self, guild: int) -> Iterator[None]:
        """Delete all of a server's data, a little at a time, so that the caller can let others play."""
        for table, rows in ROWS_AT_A_TIME.items():
            query = f"delete from {table} where rowid in (select rowid from {table} where guild = ? limit ?)"
            while self.db.execute(query, [guild, rows]).rowcount:
                yield
        self._overwrite_deleted()
