"""A campaign as one file, to carry to another server."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct, json

from umpire.campaign import tables
from umpire.campaign.ledger import Ledger
from umpire.campaign.state import OUTSIDER, Amended, Awarded, Campaign, Change, Fought, Noted, Rescored
from umpire.errors import Refusal
from umpire.games.game import Game
from umpire.games.registry import GAMES
from umpire.roster import forces
from umpire.words import clip, fold, tidy

FORMAT, VERSION = "umpire campaign", 1


class _File(Struct):
    format: str
    version: int
    campaign: msgspec.Raw


def export(campaign: Campaign) -> bytes:
    return json.encode(_File(FORMAT, VERSION, msgspec.Raw(json.encode(campaign))))


def read(text: str) -> Campaign:
    """Everything is checked before anything is kept."""
    try:
        file = json.decode(text, type=_File)
        if file.format != FORMAT or file.version < 1:
            raise Refusal("That is not a campaign file. Use the one that /campaign export gives.")
        if file.version > VERSION:
            raise Refusal("That file is from a newer release of Umpire. Ask the host to upgrade.")
        campaign = json.decode(file.campaign, type=Campaign)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise _damaged(clip(str(error), 200)) from None
    if not (game := GAMES.get(campaign.game)):
        raise Refusal(f"That campaign is for “{clip(campaign.game, 40)}”, which this Umpire does not play.")
    campaign.check_size()
    tables.read(game, campaign.tables)
    if fault := next(_faults(game, campaign), None):
        raise _damaged(fault)
    # An import runs off the event loop, so this spares the first roster the work.
    for veteran in Ledger(campaign).veterans:
        veteran.as_fielded(game)
    return campaign


def _damaged(how: str) -> Refusal:
    return Refusal(f"That file is damaged, and nothing was imported: {how}. Export the campaign again.")


def _faults(game: Game, campaign: Campaign) -> Iterator[str]:
    members, history = campaign.members, campaign.history
    users = [member.user for member in members if member.user]
    if len(users) != len(set(users)) or len({fold(f.name) for f in campaign.fighters}) != len(
        campaign.fighters
    ):
        yield "a member or a fighter is in it twice"
    if any(member.removed and member.playing for member in members):
        yield "a member is both removed and playing"
    if any(name != tidy(name) for name in (campaign.name, *(fighter.name for fighter in campaign.fighters))):
        yield "a name has stray spaces or invisible characters in it"
    if _outside(members, campaign.organiser, *(fighter.owner for fighter in campaign.fighters)):
        yield "its organiser, or a fighter’s owner, is not a member"
    for fighter in campaign.fighters:
        yield from _unreadable(game, fighter.name, fighter.details)
    for number, entry in enumerate(history):
        changes: Sequence[Change] = ()
        broken = _outside(members, entry.by)
        if isinstance(entry, Fought):
            changes = entry.changes
            broken |= _outside(members, *(member for side in entry.sides for member in side))
            broken |= not OUTSIDER <= (entry.winner or 0) < len(entry.sides)
        elif isinstance(entry, Rescored):
            past = history[entry.entry] if entry.entry < number else None
            broken |= not isinstance(past, Fought) or _outside(past.sides, entry.winner or 0)
        elif isinstance(entry, Amended):
            changes = [entry.change]
        elif isinstance(entry, Awarded | Noted):
            broken |= _outside(members, entry.member or 0)
        for change in changes:
            broken |= _outside(campaign.fighters, change.fighter)
            broken |= any(mark.statistic not in game.statistics for mark in change.gains)
            yield from _unreadable(game, f"#{number + 1}", change.details) if change.details else ()
        if broken:
            yield f"#{number + 1} of its history names something that is not there"


def _outside(things: Sequence[object], *indexes: int) -> bool:
    return max(indexes) >= len(things)


def _unreadable(game: Game, whose: str, details: str) -> Iterator[str]:
    try:
        forces.check_length(details)
        profile = game.sheet(details).profile
        forces.check_reads_back(game, profile, game.write(profile))
    except Refusal as slip:
        yield f"the profile of {whose} cannot be read ({slip})"
