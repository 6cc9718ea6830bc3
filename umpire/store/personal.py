"""The queries that cut across every table: one member's data, and one server's."""

from collections.abc import Collection, Iterator

from msgspec import json
from sqlite_utils import Database

from umpire.battle.state import FORMER
from umpire.report import Report, mention
from umpire.store import codec

_THEIRS = "user = ? and guild = coalesce(?, guild)"
_KEPT_BY_GUILD = ("battles", "campaigns", "characters", "drafts", "house_rules")


class Personal:
    def __init__(self, db: Database) -> None:
        self.db = db

    def characters(self, user: int, guild: int | None) -> list[dict[str, str]]:
        query = f"select cast(guild as text) server, game, name, details from characters where {_THEIRS}"
        return list(self.db.query(query, [user, guild]))

    def battles(self, user: int, guild: int | None) -> list[int]:
        query = f"select id from seats join battles on id = battle where {_THEIRS}"
        return [id for (id,) in self.db.execute(query, [user, guild])]

    def drafts(self, user: int, guild: int | None) -> list[str]:
        return [
            body for (body,) in self.db.execute(f"select body from drafts where {_THEIRS}", [user, guild])
        ]

    def has_wishes(self, user: int) -> bool:
        return bool(self.db.execute("select 1 from reminders where user = ?", [user]).fetchone())

    def scrub_log(self, battle: int, user: int) -> None:
        """Their steps stay, as the others' game rests on them, but not their narration or their id."""
        named, former = (json.encode(mention(id))[1:-1] for id in (user, FORMER))
        query = "select step, user, report from events where battle = ?"
        for step, author, stored in self.db.execute(query, [battle]).fetchall():
            told = json.encode(codec.unpack_report(stored))
            if author == user or named in told:
                report = json.decode(told.replace(named, former), type=Report)
                report.narration = "" if author == user else report.narration
                row = [codec.pack_report(report), battle, step]
                self.db.execute("update events set report = ? where battle = ? and step = ?", row)
        query = "update events set user = ?, interaction = null where battle = ? and user = ?"
        self.db.execute(query, [FORMER, battle, user])

    def erase(self, user: int, guild: int | None) -> None:
        with self.db.atomic():
            self.db.execute(f"delete from characters where {_THEIRS}", [user, guild])
            named_in = "(user = :user or instr(body, :user)) and guild = coalesce(:guild, guild)"
            self.db.execute(f"delete from drafts where {named_in}", {"user": user, "guild": guild})
            if guild is None:
                self.db.execute("delete from reminders where user = ?", [user])
        # Otherwise the write-ahead log would hold the old pages for a while yet.
        self.db.execute("pragma wal_checkpoint(truncate)")

    def guilds(self) -> set[int]:
        query = " union ".join(f"select guild from {table}" for table in _KEPT_BY_GUILD)
        return {guild for (guild,) in self.db.execute(query)} - {0}

    def note_removals(self, guilds: Collection[int], now: int) -> None:
        with self.db.atomic():
            for guild in guilds:
                self.db.execute("insert or ignore into removals values (?, ?)", [guild, now])

    def note_return(self, guild: int) -> None:
        self.db.execute("delete from removals where guild = ?", [guild])

    def postpone_removals(self, seconds: int, before: int) -> None:
        self.db.execute("update removals set at = at + ? where at <= ?", [seconds, before])

    def removals(self) -> dict[int, int]:
        """Each server that has removed the bot, and when."""
        return dict(self.db.execute("select guild, at from removals").fetchall())

    def purge(self, guild: int) -> Iterator[None]:
        """A battle at a time, so that the caller can let others play between."""
        for (battle,) in self.db.execute("select id from battles where guild = ?", [guild]).fetchall():
            self.db.execute("delete from battles where id = ?", [battle])
            yield
        with self.db.atomic():
            for table in (*_KEPT_BY_GUILD, "removals"):
                self.db.execute(f"delete from {table} where guild = ?", [guild])
