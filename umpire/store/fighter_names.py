"""Who is in each campaign, read without its history, which may run to megabytes."""

from functools import lru_cache

from msgspec import DecodeError, Struct, json
from sqlite_utils import Database

from umpire.campaign import fighter_labels
from umpire.text.lookup import unaccented

_HISTORY = b',"history":['
_CHUNK = 1 << 16


class _Member(Struct):
    name: str
    user: int | None
    playing: bool = True


class FighterName(Struct):
    name: str
    owner: int
    key: str = ""
    """The name as it is searched."""
    whose: str = ""
    """Its owner's name, if another player has a fighter of that name."""


class CampaignNames(Struct):
    """A view of the fields that a stored campaign has before its history. It ignores the others."""

    name: str
    game: str
    members: list[_Member]
    fighters: list[FighterName] = []


def read_names(db: Database, campaign: int) -> CampaignNames | None:
    """Return a campaign's members and the names of its fighters, or None if it cannot be decoded."""
    start = b""
    with db.conn.blobopen("campaigns", "body", campaign, readonly=True) as body:
        while _HISTORY not in start[-2 * _CHUNK :] and (more := body.read(_CHUNK)):
            start += more
    before, history, _ = start.partition(_HISTORY)
    return _decoded(before + b"}" if history else before)


# Autocomplete reads every running campaign of the server at each keystroke.
@lru_cache(32)
def _decoded(text: bytes) -> CampaignNames | None:
    try:
        found = json.decode(text, type=CampaignNames)
    except (DecodeError, UnicodeDecodeError):
        return None
    owners = fighter_labels.owner_names(member.name for member in found.members)
    for fighter, shared in zip(found.fighters, fighter_labels.have_namesakes(found.fighters), strict=True):
        fighter.whose = owners[fighter.owner] if shared and fighter.owner < len(owners) else ""
        fighter.key = fighter.name.lower() if fighter.name.isascii() else unaccented(fighter.name)
    return found
