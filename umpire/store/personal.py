"""The queries that cut across every table: finding one member's data, and erasing it."""

import logging
import re
import zlib
from contextlib import suppress
from typing import NamedTuple

from msgspec import DecodeError, json

from umpire.engine import wording
from umpire.engine.report import Event, Report, mention
from umpire.engine.state import ERASED_PLAYER
from umpire.store import codec
from umpire.store.queries import Queries
from umpire.store.servers import ROWS_AT_A_TIME

log = logging.getLogger(__name__)

STEPS_AT_A_TIME = 100
_UNDECODABLE = (DecodeError, UnicodeError, zlib.error, TypeError)

_THEIRS = "user = :user and guild = coalesce(:guild, guild)"
_NAMED_IN = "(user = :user or instr(body, :user)) and guild = coalesce(:guild, guild)"
_STEPS = """select step, user, at, kind, report from events
    where battle = ? and step > ? and step <= ? order by step"""
_STRING = rb'"(?:[^"\\]|\\.)*"'


class Holding(NamedTuple):
    """How many of a thing are kept, and the row id of the newest, which shows when one has been added."""

    number: int
    newest: int | None


def _mention(user: int) -> bytes:
    return json.encode(mention(user))[1:-1]


def _id(user: int) -> bytes:
    return rb"(?<!\d)%d(?!\d)" % user


class PersonalData(Queries):
    def holdings(self, user: int | None, guild: int | None) -> dict[str, Holding]:
        """Count what is kept about a member or, with no user, about a whole server."""
        if user is None:
            tables = ("characters", "forces", "battles", "campaigns", "house_rules")
            sources = {table: f"{table} where guild = :guild" for table in tables}
        else:
            sources = {
                "characters": f"characters where {_THEIRS}",
                "forces": f"forces where {_THEIRS}",
                "battles": f"seats join battles on id = battle where {_THEIRS}",
                "campaigns": f"campaign_members join campaigns on id = campaign where {_THEIRS}",
            }
        held, values = {}, {"user": user, "guild": guild}
        for table, source in sources.items():
            row = self.db.execute(f"select count(*), max({table}.rowid) from {source}", values).fetchone()
            held[table.removesuffix("s").replace("_", " ")] = Holding(*row)
        return held

    def guilds(self) -> set[int]:
        query = " union ".join(f"select guild from {table}" for table in ROWS_AT_A_TIME)
        return {guild for (guild,) in self.db.execute(query)} - {0}

    def characters(self, user: int, guild: int | None) -> list[dict[str, str]]:
        query = f"select cast(guild as text) server, game, name, details from characters where {_THEIRS}"
        return list(self.db.query(query, {"user": user, "guild": guild}))

    def forces(self, user: int, guild: int | None) -> list[tuple[int, str, str]]:
        """Return the server, game and name of each of the member's forces."""
        query = f"select guild, game, name from forces where {_THEIRS}"
        return self.db.execute(query, {"user": user, "guild": guild}).fetchall()

    def battles(self, user: int, guild: int | None) -> list[tuple[int, int, int]]:
        """Return the id, server and channel of each battle in which the member has had a part."""
        query = f"select id, guild, channel from seats join battles on id = battle where {_THEIRS}"
        return self.db.execute(query, {"user": user, "guild": guild}).fetchall()

    def drafts(self, user: int, guild: int | None) -> list[str]:
        """Return the member's drafts, and others' that name them."""
        query = f"select cast(body as blob) from drafts where {_NAMED_IN}"
        rows = self.db.execute(query, {"user": user, "guild": guild})
        return [body.decode(errors="replace") for (body,) in rows]

    def reminder_settings(self, user: int) -> str | None:
        """Return the reminder settings as they are stored, whether or not they can be decoded."""
        row = self.db.execute("select cast(wishes as blob) from reminders where user = ?", [user]).fetchone()
        return row[0].decode(errors="replace") if row else None

    def steps(self, battle: int, user: int, after: int) -> list[Event]:
        """Return those of the next `STEPS_AT_A_TIME` steps that the member took or is named in."""
        found, named = [], _mention(user)
        rows = self.db.execute(_STEPS, [battle, after, after + STEPS_AT_A_TIME])
        for step, author, at, kind, stored in rows:
            try:
                if author == user or named in zlib.decompress(stored):
                    found.append(Event(step, author, at, kind, codec.unpack_report(stored)))
            except _UNDECODABLE:
                log.warning("Step %s of battle %s cannot be decoded, and is kept", step, battle)
                if author == user:
                    found.append(Event(step, author, at, kind, Report([wording.notice("damaged")])))
        return found

    def scrub_steps(self, battle: int, user: int, after: int, until: int) -> bool:
        """Take a member's notes and mentions out of these steps. Return whether every one could be read."""
        named, former, whole = _mention(user), _mention(ERASED_PLAYER), True
        with self.db.atomic():
            for step, author, _, _, stored in self.db.execute(_STEPS, [battle, after, until]).fetchall():
                before = told = b""
                try:
                    before = zlib.decompress(stored)
                    told = before.replace(named, former)
                    if author == user:
                        told = re.sub(rb'"narration":\s*' + _STRING, b'"narration":""', told)
                        json.decode(told)
                except _UNDECODABLE:
                    log.warning("Step %s of battle %s cannot be decoded, and is kept", step, battle)
                    whole = False
                if told != before:
                    query = "update events set report = ? where battle = ? and step = ?"
                    self.db.execute(query, [zlib.compress(told), battle, step])
        return whole

    def forget_in_battle(self, battle: int, user: int) -> None:
        """Cut a member's last ties to a battle. Their steps stay, as the others' game rests on them."""
        query = "update events set user = ?, interaction = null where battle = ? and user = ?"
        self.db.execute(query, [ERASED_PLAYER, battle, user])
        self.db.table("seats").delete_where("battle = ? and user = ?", [battle, user])

    def scrub_damaged_battle(self, battle: int, user: int) -> None:
        """Replace a member's id and name in the text of states that cannot be decoded."""
        query = "select depth, state from states where battle = ?"
        for depth, stored in self.db.execute(query, [battle]).fetchall():
            with suppress(*_UNDECODABLE):
                name = rb'("%d":\s*)%s' % (user, _STRING)
                state = re.sub(name, rb'\1"a former player"', zlib.decompress(stored))
                row = [zlib.compress(re.sub(_id(user), b"%d" % ERASED_PLAYER, state)), battle, depth]
                self.db.execute("update states set state = ? where battle = ? and depth = ?", row)

    def scrub_damaged_campaign(self, campaign: int, user: int) -> None:
        """Replace a member's id, name and own words in the text of a campaign that cannot be decoded."""
        query = "select cast(body as blob) from campaigns where id = ?"
        [body] = self.db.execute(query, [campaign]).fetchone()
        with suppress(*_UNDECODABLE, LookupError, ValueError, AttributeError):
            document = json.decode(body)
            me = [member.get("user") for member in document["members"]].index(user)
            for entry in document["history"]:
                if entry.get("by") == me:
                    entry.pop("reason", None)
                if "accounts" in entry:
                    entry["accounts"] = [it for it in entry["accounts"] if it.get("member") != me]
            body = json.encode(document)
        member = rb'"name":\s*%s,\s*"user":\s*%s' % (_STRING, _id(user))
        body = re.sub(member, b'"name":"Former player","user":null', body).replace(b"%d" % user, b"null")
        self.db.execute("update campaigns set body = cast(? as text) where id = ?", [body, campaign])
        self.db.table("campaign_members").delete_where("campaign = ? and user = ?", [campaign, user])

    def erase(self, user: int, guild: int | None) -> None:
        """Delete what is the member's alone."""
        with self.db.atomic():
            self.db.table("characters").delete_where(_THEIRS, {"user": user, "guild": guild})
            self.db.table("forces").delete_where(_THEIRS, {"user": user, "guild": guild})
            self.db.table("tips").delete_where(_THEIRS, {"user": user, "guild": guild})
            self.db.table("drafts").delete_where(_NAMED_IN, {"user": user, "guild": guild})
            if guild is None:
                self.db.table("reminders").delete_where("user = ?", [user])
        self._overwrite_deleted()
