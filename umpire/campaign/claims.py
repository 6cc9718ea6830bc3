"""A table game's result, entered by one player and waiting for another's word."""

from collections.abc import Sequence

from umpire import lookup
from umpire.campaign import results, telling
from umpire.campaign.aftermath import GameResult
from umpire.campaign.enlisting import answers_to
from umpire.campaign.ledger import Ledger, Veteran
from umpire.campaign.office import ALL_FIT, Office, new_id
from umpire.campaign.state import Fought, Part, Rescored, Waiting
from umpire.errors import Refusal
from umpire.referee.rights import Member
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick
from umpire.store.battles import Sitting
from umpire.words import fold, listing

_NOBODY = ("none", "nobody", "no one", "no-one", "nil", "n/a", "0", "-", "")


def claim(
    office: Office,
    players: tuple[Member, Member],
    forces: tuple[str | None, str | None],
    fallen: str | None,
    winner: int | None,
) -> Waiting:
    """Enter a result, to wait in the campaign until it is confirmed or disputed."""
    campaign, ledger = office.campaign, office.ledger
    campaign.check_running()
    if players[0].id == players[1].id:
        raise Refusal("A game takes two. Name your opponent.")
    if players[0].id != office.caller.id:
        office.as_organiser()
    one, other = (campaign.player(player.id, f"{player.name} is") for player in players)
    members = one, other
    fielded = [
        ledger.veterans[character.fighter or 0]
        for member, force in zip(members, forces, strict=True)
        for character in results.field(office, force or ALL_FIT, _picks(office, member), member)
    ]
    fell = _fallen(ledger, fielded, fallen or "")
    parts = [Part(it.id, members.index(it.owner), it.id in fell) for it in fielded]
    waiting = Waiting(members, parts, winner, office.signature(), office.now, len(campaign.history), new_id())
    campaign.waiting.append(waiting)
    office.store.campaigns.save(office.id, campaign, growing=True)
    return waiting


def _picks(office: Office, member: int) -> list[Pick]:
    """Return what a player can field, without the profiles: a recorded game needs only the names."""
    own = {
        it.id: Character(it.name, it.details, fighter=it.id)
        for it in office.ledger.kept
        if it.owner == member
    }
    ready = Pick(ALL_FIT, tuple(own[it.id] for it in office.ready(member)), is_force=True)
    return [ready, *(Pick(character.name, (character,)) for character in own.values())]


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
    with_owners = {fold(_with_owner(ledger, it)): it for it in fielded}

    def meant(name: str) -> Veteran:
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


def headline(office: Office, waiting: Waiting) -> str:
    return telling.result(office.campaign, [[member] for member in waiting.players], waiting.winner)


def question(office: Office, waiting: Waiting) -> list[str]:
    campaign, lines = office.campaign, [f"{headline(office, waiting)}?"]
    for side, member in enumerate(waiting.players):
        parts = [
            (campaign.fighters[part.fighter].name, part.fell) for part in waiting.parts if part.side == side
        ]
        fielded = listing((name for name, _ in parts), most=20)
        fallen = listing((name for name, fell in parts if fell), most=50) or "none"
        lines += [f"{campaign.members[member].name} fielded {fielded}. Fallen: {fallen}"]
    return lines


def confirmers(office: Office, waiting: Waiting) -> list[int]:
    members = office.campaign.members
    users = (members[member].user for member in waiting.players if member != waiting.by)
    return sorted(filter(None, users))


def same_game(office: Office, waiting: Waiting) -> int | None:
    """Return the latest entry that could be this same game, as both players may have entered it.

    That is a table game between the two, confirmed while this one waited.
    """
    history = office.campaign.history
    voided = {it.entry: it.void for it in history[waiting.entries :] if isinstance(it, Rescored)}
    for number in reversed(range(waiting.entries, len(history))):
        game = history[number]
        if not isinstance(game, Fought) or voided.get(number):
            continue
        one, other = ([side for side in game.sides if member in side] for member in waiting.players)
        if one and other and one != other:
            sitting = None if game.battle is None else office.store.battles.by_id(game.battle)
            if not sitting or sitting.battle.at_table:
                return number
    return None


def recorded_meanwhile(office: Office, sitting: Sitting) -> int | None:
    """Return the latest recorded game between a table battle's players, confirmed since it was opened."""
    campaign, battle = office.campaign, sitting.battle
    if not battle.at_table:
        return None
    opened = office.store.battles.events(sitting.id, most=1)[0].at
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


def outcome_of(office: Office, waiting: Waiting) -> GameResult:
    """Return the result, if the caller may confirm it now. It was played, whoever has died or left since."""
    results.check_confirmer(office, confirmers(office, waiting))
    office.campaign.check_running()
    return GameResult(waiting.parts, waiting.winner)


def confirm(office: Office, waiting: Waiting, game: Fought) -> list[str]:
    office.campaign.waiting.remove(waiting)
    return results.settle(office, game)


def dispute(office: Office, waiting: Waiting) -> None:
    if office.me is None or office.me != waiting.by:
        results.check_confirmer(office, confirmers(office, waiting))
    office.campaign.waiting.remove(waiting)
    office.store.campaigns.save(office.id, office.campaign)
