"""A table game's result, entered by one player and waiting for another's word."""

from collections.abc import Sequence

from msgspec import Struct

from umpire import lookup
from umpire.campaign import results, telling
from umpire.campaign.aftermath import GameResult, Part
from umpire.campaign.enlisting import answers_to
from umpire.campaign.ledger import Ledger, Veteran
from umpire.campaign.office import ALL_FIT, Office
from umpire.campaign.state import Fought
from umpire.dice.sources import Face
from umpire.errors import Refusal
from umpire.referee.rights import Member
from umpire.roster import recruits
from umpire.words import fold, listing

_NOBODY = ("none", "nobody", "no one", "no-one", "nil", "n/a", "0", "-", "")


class Claimed(Struct):
    campaign: int
    outcome: GameResult
    claimant: int
    players: list[int]
    """The member on each side."""
    entries: int
    """How long the history was when it was made."""


def claim(
    office: Office,
    players: tuple[Member, Member],
    forces: tuple[str | None, str | None],
    fallen: str | None,
    winner: int | None,
) -> Claimed:
    campaign, ledger = office.campaign, office.ledger
    campaign.check_running()
    if players[0].id == players[1].id:
        raise Refusal("A game takes two. Name your opponent.")
    if players[0].id != office.caller.id:
        office.as_organiser()
    members = [campaign.player(player.id, f"{player.name} is") for player in players]
    fielded = [
        ledger.veterans[character.fighter or 0]
        for member, force in zip(members, forces, strict=True)
        for character in results.field(office, force or ALL_FIT, office.picks(member), member)
    ]
    fell = _fallen(ledger, fielded, fallen or "")
    parts = [Part(it.id, members.index(it.owner), it.id in fell) for it in fielded]
    return Claimed(office.id, GameResult(parts, winner), office.caller.id, members, len(campaign.history))


def _with_owner(ledger: Ledger, veteran: Veteran) -> str:
    owner = " ".join(ledger.campaign.members[veteran.owner].name.replace(";", ",").replace(",", " ").split())
    return f"{veteran.name} ({owner})"


def _namesakes(ledger: Ledger, fielded: Sequence[Veteran], name: str) -> list[Veteran]:
    """Two players who enlist one character each call it by that name, whatever the campaign calls it."""
    found = [it for it in fielded if answers_to(ledger, it, name)]
    return found if len({it.owner for it in found}) > 1 else []


def labels(ledger: Ledger, fielded: Sequence[Veteran]) -> list[str]:
    """What to type for each among the fallen."""
    owners: dict[str, set[int]] = {}
    for it in fielded:
        owners.setdefault(fold(ledger.campaign.fighters[it.id].copy_of or it.name), set()).add(it.owner)
    shared = (owners.get(fold(it.name), set()) - {it.owner} for it in fielded)
    return [
        _with_owner(ledger, it) if others else it.name for it, others in zip(fielded, shared, strict=True)
    ]


def _fallen(ledger: Ledger, fielded: Sequence[Veteran], typed: str) -> set[int]:
    def meant(name: str) -> Veteran:
        if owned := lookup.exactly(name, fielded, lambda it: _with_owner(ledger, it)):
            return owned[0]
        found = lookup.find(name, fielded, "fighter in this game", lambda it: it.name)
        if namesakes := _namesakes(ledger, fielded, found.name):
            choices = listing((_with_owner(ledger, it) for it in namesakes), "or")
            raise Refusal(f"Both players have a {found.name}. Which fell? Write {choices}.")
        return found

    if fold(typed).rstrip(".") in _NOBODY and not lookup.exactly(typed, fielded, lambda it: it.name):
        return set()
    return {meant(name).id for name in recruits.names_in(typed)}


def question(office: Office, claimed: Claimed) -> list[str]:
    campaign, outcome = office.campaign, claimed.outcome
    lines = [f"{telling.result(campaign, [[member] for member in claimed.players], outcome.winner)}?"]
    for side, member in enumerate(claimed.players):
        parts = [
            (campaign.fighters[part.fighter].name, part.fell) for part in outcome.parts if part.side == side
        ]
        fielded = listing((name for name, _ in parts), most=20)
        fallen = listing((name for name, fell in parts if fell), most=50) or "none"
        lines += [f"{campaign.members[member].name} fielded {fielded}. Fallen: {fallen}"]
    return lines


def confirmers(office: Office, claimed: Claimed) -> list[int]:
    seats = ((office.campaign.members[member].user, side) for side, member in enumerate(claimed.players))
    return results.opponents(seats, of=claimed.claimant)


def _check_current(office: Office, claimed: Claimed) -> None:
    """Both players may enter the same game, and it must count once."""
    campaign = office.campaign
    for number, entry in enumerate(campaign.history[claimed.entries :], claimed.entries + 1):
        if isinstance(entry, Fought) and any(m in claimed.players for side in entry.sides for m in side):
            raise Refusal(
                f"That result has lapsed, as #{number} was confirmed after it was entered: "
                f"{telling.result(campaign, entry.sides, entry.winner)}. "
                "If it is another game, record it again."
            )
    for member in (campaign.members[player] for player in claimed.players):
        if not member.playing:
            raise Refusal(f"That result has lapsed, as {member.name} has left {campaign.name}.")
    office.check_fit([part.fighter for part in claimed.outcome.parts])


def confirm(office: Office, claimed: Claimed, draft: int, face: Face) -> list[str]:
    results.check_confirmer(office, confirmers(office, claimed))
    _check_current(office, claimed)
    with office.store.db.atomic():
        office.store.drafts.drop(draft)
        return results.settle(office, claimed.outcome, face)


def dispute(office: Office, claimed: Claimed, draft: int) -> None:
    if office.caller.id != claimed.claimant:
        results.check_confirmer(office, confirmers(office, claimed))
    office.store.drafts.drop(draft)
