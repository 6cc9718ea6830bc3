"""Who is in each campaign, read without its history, which may run to megabytes."""

from functools import lru_cache

from msgspec import DecodeError, Struct, json
from sqlite_utils import Database

from umpire.text.lookup import loose

_HISTORY = b',"history":['
_CHUNK = 1 << 16


class _Member(Struct):
    user: int | None


class FighterName(Struct):
    name: str
    owner: int
    key: str = ""
    """The name as it is searched."""


class Enlisted(Struct):
    """The part of a stored campaign that comes before its history."""

    name: str
    game: str
    members: list[_Member]
    fighters: list[FighterName] = []


def enlisted(db: Database, campaign: int) -> Enlisted | None:
    """Return a campaign's members and the names of its fighters, or None if it cannot be decoded."""
    start = b""
    with db.conn.blobopen("campaigns", "body", campaign, readonly=True) as body:
        while _HISTORY not in start[-2 * _CHUNK :] and (more := body.read(_CHUNK)):
            start += more
    before, history, _ = start.partition(_HISTORY)
    return _decoded(before + b"}" if history else before)


@lru_cache(32)
def _decoded(text: bytes) -> Enlisted | None:
    try:
        found = json.decode(text, type=Enlisted)
    except (DecodeError, UnicodeDecodeError):
        return None
    for fighter in found.fighters:
        fighter.key = fighter.name.lower() if fighter.name.isascii() else loose(fighter.name)
    return found
