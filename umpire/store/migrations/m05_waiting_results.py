"""Move recorded results from drafts into their campaigns, and clean the names of imported members."""

import re
import unicodedata
from contextlib import suppress
from typing import Any

from msgspec import DecodeError, json
from sqlite_utils import Database

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_DRAFT_LIFE = 30 * 24 * 3600
_DAMAGED = (DecodeError, UnicodeError, LookupError, TypeError, AttributeError)


def upgrade(db: Database) -> None:
    db.execute(
        """create table waiting_results (
            id integer primary key, campaign integer not null references campaigns on delete cascade)"""
    )
    db.execute("create index waiting_results_by_campaign on waiting_results (campaign)")
    claims: dict[tuple[int, int], list[Any]] = {}
    for id, guild, expires, body in db.execute(
        "select id, guild, expires, cast(body as blob) from drafts order by id"
    ).fetchall():
        with suppress(*_DAMAGED):
            if "claimant" in (claim := json.decode(body)):
                claims.setdefault((claim["campaign"], guild), []).append((id, expires, claim))
    for id, guild in db.execute("select id, guild from campaigns").fetchall():
        with suppress(*_DAMAGED):
            _upgrade_campaign(db, id, claims.get((id, guild), []))


def _upgrade_campaign(db: Database, id: int, claims: list[Any]) -> None:
    [body] = db.execute("select cast(body as blob) from campaigns where id = ?", [id]).fetchone()
    campaign, waiting = json.decode(body), []
    for member in campaign["members"]:
        name = unicodedata.normalize("NFC", _INVISIBLE.sub("", member["name"]))
        member["name"] = " ".join(name.split()) or "Unnamed"
    places = {member["user"]: index for index, member in enumerate(campaign["members"])}
    for draft, expires, claim in claims:
        with suppress(*_DAMAGED):
            # The draft's id is kept, as its posted buttons hold it.
            waiting.append(
                {
                    "players": claim["players"],
                    "parts": claim["outcome"]["parts"],
                    "winner": claim["outcome"]["winner"],
                    "by": places.get(claim["claimant"]),
                    "at": max(0, expires - _DRAFT_LIFE),
                    "entries": claim["entries"],
                    "id": draft,
                }
            )
    if waiting:
        campaign["waiting"] = waiting
    db.execute("update campaigns set body = ? where id = ?", [json.encode(campaign).decode(), id])
    for result in waiting:
        db.execute("insert into waiting_results values (?, ?)", [result["id"], id])
        db.execute("delete from drafts where id = ?", [result["id"]])
