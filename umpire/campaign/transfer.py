"""A campaign as one file, to carry to another server."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct, json

from umpire.board import scenario
from umpire.campaign import state, tables
from umpire.campaign.ledger import Ledger
from umpire.campaign.size import check_size
from umpire.campaign.state import OUTSIDER, Campaign, Change
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import CAMPAIGN_FIGHTERS, MODELS
from umpire.roster import forces
from umpire.text.structured import unfenced, why_unreadable
from umpire.text.words import clip, fold, tidy, visible

FORMAT, VERSION = "umpire campaign", 3
"""Later versions only added fields, so one reader takes them all."""

_MOST_TOLD = 5
_LINE_BREAKS = re.compile(r"[\x00-\x1f\x85\u2028\u2029]")


class _File(Struct):
    """The wrapper. It allows unknown fields, so that a newer release's file is refused as newer."""

    format: str
    version: int
    campaign: msgspec.Raw


def forget_local_ids(campaign: Campaign) -> None:
    """Clear the ids of channels, battles and buttons, which mean something else on another server."""
    for entry in campaign.history:
        entry.battle = None
    for result in campaign.waiting:
        result.id = 0
    for pairing in (pairing for round in campaign.rounds for pairing in round.pairings):
        pairing.id, pairing.battle = 0, None
    campaign.home, campaign.home_lost, campaign.posts = None, False, []


def export(campaign: Campaign) -> bytes:
    return json.encode(_File(FORMAT, VERSION, msgspec.Raw(json.encode(campaign))))


def read(text: str) -> Campaign:
    """Read an exported campaign, and refuse it whole if any part is wrong."""
    try:
        file = json.decode(unfenced(text), type=_File)
        if file.format != FORMAT or file.version < 1:
            raise Refusal("That is not a campaign file. Use the one that /campaign export gives.")
        if file.version > VERSION:
            raise Refusal("That file is from a newer release of Umpire. Ask the host to upgrade.")
        # Cleaned before it is checked: with its accents decomposed, a name can be over its length.
        campaign = msgspec.convert(_cleaned(json.decode(file.campaign)), Campaign, str_keys=True)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise _damaged(why_unreadable(error, text)) from None
    if not (game := GAMES.get(campaign.game)):
        raise Refusal(f"That campaign is for “{clip(campaign.game, 40)}”, which this Umpire does not play.")
    if _outside(campaign.members, campaign.organiser, *(fighter.owner for fighter in campaign.fighters)):
        raise _damaged("its organiser, or a fighter’s owner, is not a member")
    check_size(campaign)
    tables.read(game, campaign.tables)
    if fault := next(_faults(game, campaign), None):
        raise _damaged(fault)
    # An import runs off the event loop, so this spares the first roster the work.
    for fighter in Ledger(campaign).kept:
        fighter.as_fielded(game)
    return campaign


def _cleaned(value: Any, key: str = "") -> Any:
    """Return the value with every text on one line, and without characters that hide or reorder others."""
    if isinstance(value, dict):
        return {key: _cleaned(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item, key) for item in value]
    if not isinstance(value, str) or key in ("tables", "scenario"):
        return value
    if key in ("name", "copy_of", "loses"):
        return tidy(value) or "Unnamed"
    return unicodedata.normalize("NFC", _LINE_BREAKS.sub(" ", visible(value)))


def _damaged(how: str) -> Refusal:
    return Refusal(f"That file is damaged, and nothing was imported: {how}. Export the campaign again.")


def _faults(game: Game, campaign: Campaign) -> Iterator[str]:
    members, history = campaign.members, campaign.history
    users = [member.user for member in members if member.user]
    names = [(fighter.owner, fold(fighter.name)) for fighter in campaign.kept_fighters()]
    if len(users) != len(set(users)) or len(names) != len(set(names)):
        yield "a member or a fighter is in it twice"
    if any(member.removed and member.playing for member in members):
        yield "a member is both removed and playing"
    for result in campaign.waiting:
        fighters, sides = {part.fighter for part in result.parts}, [part.side for part in result.parts]
        if (
            not 0 < len(fighters) == len(result.parts) <= CAMPAIGN_FIGHTERS
            or _outside(campaign.fighters, *fighters)
            or _outside(members, result.by or 0)
            or sides != sorted(sides)
            or set(sides) != {0, 1}
            or any(campaign.fighters[p.fighter].owner != result.players[p.side] for p in result.parts)
        ):
            yield "a waiting result does not match its players and their fighters"
    yield from _round_faults(campaign)
    for fighter in campaign.fighters:
        yield from _unreadable(game, fighter.name, fighter.details)
    for number, entry in enumerate(history):
        changes: Sequence[Change] = ()
        broken = _outside(members, entry.by)
        if isinstance(entry, state.GameEntry):
            changes = entry.changes
            broken |= _outside(members, *(member for side in entry.sides for member in side))
            broken |= any(len(side) != len(set(side)) for side in entry.sides)
            broken |= sum(map(len, entry.sides)) > MODELS
            named = [it for fall in entry.falls for it in (fall.who, fall.by) if isinstance(it, int)]
            broken |= bool(named) and _outside(campaign.fighters, *named)
            broken |= _outside(members, 0, *(account.member for account in entry.accounts))
            broken |= _outside(members, entry.underdog or 0)
            broken |= entry.round is not None and _outside(campaign.rounds, entry.round)
            broken |= not OUTSIDER <= (entry.winner or 0) < len(entry.sides)
        elif isinstance(entry, state.ResultCorrection):
            past = history[entry.entry] if entry.entry < number else None
            broken |= not isinstance(past, state.GameEntry) or _outside(past.sides, entry.winner or 0)
        elif isinstance(entry, state.FighterAdjustment):
            changes = [entry.change]
        elif isinstance(entry, state.PointsAdjustment | state.NoteEntry):
            broken |= _outside(members, entry.member or 0)
        for change in changes:
            broken |= _outside(campaign.fighters, change.fighter) or len(change.told) > _MOST_TOLD
            marks = [*change.gains, *filter(None, [change.other_advance])]
            broken |= any(mark.statistic not in game.statistics for mark in marks)
            yield from _unreadable(game, f"#{number + 1}", change.details) if change.details else ()
        if broken:
            yield f"#{number + 1} of its history names something that is not there"


def _round_faults(campaign: Campaign) -> Iterator[str]:
    history = campaign.history
    for number, round in enumerate(campaign.rounds, 1):
        seated = [member for it in round.pairings for member in it.members]
        games = [it.game for it in round.pairings if it.game is not None]
        if (
            len(seated) != len(set(seated))
            or _outside(campaign.members, 0, *seated)
            or max(round.entries, round.closed or 0) > len(history)
            or (round.closed is None and number < len(campaign.rounds))
            or not all(it < len(history) and isinstance(history[it], state.GameEntry) for it in games)
        ):
            yield f"round {number} does not match its players and their games"
        try:
            if round.scenario:
                scenario.check(round.scenario)
        except Refusal as slip:
            yield f"the scenario of round {number} cannot be read ({slip})"


def _outside(things: Sequence[object], *indexes: int) -> bool:
    return max(indexes) >= len(things)


def _unreadable(game: Game, whose: str, details: str) -> Iterator[str]:
    try:
        forces.check_length(details)
        profile = game.sheet(details).profile
        forces.check_reads_back(game, profile, game.write(profile))
    except Refusal as slip:
        yield f"the profile of {whose} cannot be read ({slip})"
