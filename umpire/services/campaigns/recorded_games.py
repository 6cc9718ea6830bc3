"""A table game's result, entered by one player and waiting for another's word."""

from collections.abc import Sequence

from umpire.campaign import campaign_text
from umpire.campaign.aftermath import GameResult
from umpire.campaign.enlisting import answers_to
from umpire.campaign.ledger import FighterStatus, Ledger
from umpire.campaign.state import Fought, Part, Rescored, Waiting
from umpire.errors import Refusal
from umpire.referee.rights import Member
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick
from umpire.services.campaigns import results
from umpire.services.campaigns.service import ALL_FIT, CampaignService, new_id
from umpire.store.battles import StoredBattle
from umpire.text import lookup
from umpire.text.words import fold, listing

_NOBODY = ("none", "nobody", "no one", "no-one", "nil", "n/a", "0", "-", "")


def claim(
    service: CampaignService,
    players: tuple[Member, Member],
    forces: tuple[str | None, str | None],
    fallen: str | None,
    winner: int | None,
) -> Waiting:
    """Enter a result, to wait in the campaign until it is confirmed or disputed."""
    campaign, ledger = service.campaign, service.ledger
    campaign.check_running()
    if players[0].id == players[1].id:
        raise Refusal("A game takes two. Name your opponent.")
    if players[0].id != service.caller.id:
        service.as_organiser()
    one, other = (campaign.player(player.id, f"{player.name} is") for player in players)
    members = one, other
    fielded = [
        ledger.veterans[character.fighter or 0]
        for member, force in zip(members, forces, strict=True)
        for character in results.field(service, force or ALL_FIT, _picks(service, member), member)
    ]
    fell = _fallen(ledger, fielded, fallen or "")
    parts = [Part(it.id, members.index(it.owner), it.id in fell) for it in fielded]
    waiting = Waiting(
        members, parts, winner, service.signature(), service.now, len(campaign.history), new_id()
    )
    campaign.waiting.append(waiting)
    service.store.campaigns.save(service.id, campaign, growing=True)
    return waiting


def _picks(service: CampaignService, member: int) -> list[Pick]:
    """Return what a player can field, without the profiles: a recorded game needs only the names."""
    own = {
        it.id: Character(it.name, it.details, fighter=it.id)
        for it in service.ledger.kept
        if it.owner == member
    }
    ready = Pick(ALL_FIT, tuple(own[it.id] for it in service.ready(member)), is_force=True)
    return [ready, *(Pick(character.name, (character,)) for character in own.values())]


def _with_owner(ledger: Ledger, veteran: FighterStatus) -> str:
    owner = " ".join(ledger.campaign.members[veteran.owner].name.replace(";", ",").replace(",", " ").split())
    return f"{veteran.name} ({owner})"


def _namesakes(ledger: Ledger, fielded: Sequence[FighterStatus], name: str) -> list[FighterStatus]:
    """Two players who enlist one character each call it by that name, whatever the campaign calls it."""
    found = [it for it in fielded if answers_to(ledger, it, name)]
    return found if len({it.owner for it in found}) > 1 else []


def labels(ledger: Ledger, fielded: Sequence[FighterStatus]) -> list[str]:
    """What to type for each among the fallen."""
    owners: dict[str, set[int]] = {}
    for it in fielded:
        owners.setdefault(fold(ledger.campaign.fighters[it.id].copy_of or it.name), set()).add(it.owner)
    shared = (owners.get(fold(it.name), set()) - {it.owner} for it in fielded)
    return [
        _with_owner(ledger, it) if others else it.name for it, others in zip(fielded, shared, strict=True)
    ]


def _fallen(ledger: Ledger, fielded: Sequence[FighterStatus], typed: str) -> set[int]:
    with_owners = {fold(_with_owner(ledger, it)): it for it in fielded}

    def meant(name: str) -> FighterStatus:
        if owned := with_owners.get(fold(name)):
            return owned
        found = lookup.find(name, fielded, "fighter in this game", lambda it: it.name)
        if namesakes := _namesakes(ledger, fielded, found.name):
            choices = listing((_with_owner(ledger, it) for it in namesakes), "or")
            raise Refusal(f"Both players have a {found.name}. Which fell? Write {choices}.")
        return found

    if fold(typed).rstrip(".") in _NOBODY and not lookup.exactly(typed, fielded, lambda it: it.name):
        return set()
    return {meant(name).id for name in dict.fromkeys(recruits.names_in(typed))}


def headline(service: CampaignService, waiting: Waiting) -> str:
    return campaign_text.result(service.campaign, [[member] for member in waiting.players], waiting.winner)


def question(service: CampaignService, waiting: Waiting) -> list[str]:
    campaign, lines = service.campaign, [f"{headline(service, waiting)}?"]
    for side, member in enumerate(waiting.players):
        parts = [
            (campaign.fighters[part.fighter].name, part.fell) for part in waiting.parts if part.side == side
        ]
        fielded = listing((name for name, _ in parts), most=20)
        fallen = listing((name for name, fell in parts if fell), most=50) or "none"
        lines += [f"{campaign.members[member].name} fielded {fielded}. Fallen: {fallen}"]
    return lines


def confirmers(service: CampaignService, waiting: Waiting) -> list[int]:
    members = service.campaign.members
    users = (members[member].user for member in waiting.players if member != waiting.by)
    return sorted(filter(None, users))


def same_game(service: CampaignService, waiting: Waiting) -> int | None:
    """Return the latest entry that could be this same game, as both players may have entered it.

    That is a table game between the two, confirmed while this one waited.
    """
    history = service.campaign.history
    voided = {it.entry: it.void for it in history[waiting.entries :] if isinstance(it, Rescored)}
    for number in reversed(range(waiting.entries, len(history))):
        game = history[number]
        if not isinstance(game, Fought) or voided.get(number):
            continue
        one, other = ([side for side in game.sides if member in side] for member in waiting.players)
        if one and other and one != other:
            stored = None if game.battle is None else service.store.battles.by_id(game.battle)
            if not stored or stored.battle.at_table:
                return number
    return None


def recorded_meanwhile(service: CampaignService, stored: StoredBattle) -> int | None:
    """Return the latest recorded game between a table battle's players, confirmed since it was opened."""
    campaign, battle = service.campaign, stored.battle
    if not battle.at_table:
        return None
    opened = service.store.battles.events(stored.id, most=1)[0].at
    owners = {campaign.fighters[model.fighter].owner for model in battle.models if model.fighter is not None}
    voided = {it.entry: it.void for it in campaign.history if isinstance(it, Rescored)}
    for number, game in reversed(list(enumerate(campaign.history))):
        if game.at <= opened:
            break
        if not isinstance(game, Fought) or game.battle is not None or voided.get(number):
            continue
        if all(owners.intersection(side) for side in game.sides):
            return number
    return None


def outcome_of(service: CampaignService, waiting: Waiting) -> GameResult:
    """Return the result, if the caller may confirm it now. It was played, whoever has died or left since."""
    results.check_confirmer(service, confirmers(service, waiting), parts=waiting.parts)
    service.campaign.check_running()
    return GameResult(waiting.parts, waiting.winner)


def confirm(service: CampaignService, waiting: Waiting, game: Fought) -> list[str]:
    service.campaign.waiting.remove(waiting)
    return results.settle(service, game)


def dispute(service: CampaignService, waiting: Waiting) -> None:
    if service.me is None or service.me != waiting.by:
        results.check_confirmer(service, confirmers(service, waiting), parts=waiting.parts)
    service.campaign.waiting.remove(waiting)
    service.store.campaigns.save(service.id, service.campaign)
