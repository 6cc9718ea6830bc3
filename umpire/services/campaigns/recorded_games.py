"""A table game's result, entered by one player and waiting for another to confirm it."""

from umpire.campaign import campaign_text, confirming
from umpire.campaign.aftermath import GameResult
from umpire.campaign.fallen import read as read_fallen
from umpire.campaign.state import GameEntry, Part, WaitingResult, new_id
from umpire.errors import Refusal
from umpire.referee.rights import Member
from umpire.services.campaigns import results
from umpire.services.campaigns.service import ALL_FIT, CampaignService
from umpire.store.battles import StoredBattle
from umpire.text.words import listing


def claim(
    service: CampaignService,
    players: tuple[Member, Member],
    forces: tuple[str | None, str | None],
    fallen: str | None,
    winner: int | None,
) -> WaitingResult:
    """Enter a result, to wait in the campaign until it is confirmed or disputed."""
    campaign, ledger = service.campaign, service.ledger
    campaign.check_running()
    if players[0].id == players[1].id:
        raise Refusal("A game takes two. Name your opponent.")
    if players[0].id != service.caller.id:
        service.check_organiser()
    one, other = (campaign.player(player.id, f"{player.name} is") for player in players)
    members = one, other
    fielded = []
    for member, force in zip(members, forces, strict=True):
        known = service.picks(member, with_marks=False)
        chosen = results.choose_fighters(service, force or ALL_FIT, known, member)
        fielded += [ledger.fighters[character.fighter or 0] for character in chosen]
    fell = read_fallen(ledger, fielded, fallen or "")
    parts = [Part(it.id, members.index(it.owner), it.id in fell) for it in fielded]
    return enter(service, members, parts, winner)


def enter(
    service: CampaignService, members: tuple[int, int], parts: list[Part], winner: int | None
) -> WaitingResult:
    campaign, by = service.campaign, service.enrol_caller()
    waiting = WaitingResult(members, parts, winner, by, service.now, len(campaign.history), new_id())
    campaign.waiting.append(waiting)
    service.store.campaigns.save(service.id, campaign, growing=True)
    return waiting


def headline(service: CampaignService, waiting: WaitingResult) -> str:
    return campaign_text.result(service.campaign, [[member] for member in waiting.players], waiting.winner)


def question(service: CampaignService, waiting: WaitingResult) -> list[str]:
    """Return the lines that ask whether a result is right."""
    campaign, lines = service.campaign, [f"{headline(service, waiting)}?"]
    for side, member in enumerate(waiting.players):
        parts = [part for part in waiting.parts if part.side == side]
        fielded = listing((campaign.fighters[it.fighter].name for it in parts), most=20)
        fallen = listing((campaign.fighters[it.fighter].name for it in parts if it.fell), most=50) or "none"
        lines += [f"{campaign.members[member].name} fielded {fielded}. Fallen: {fallen}"]
    return lines


def confirmers(service: CampaignService, waiting: WaitingResult) -> list[int]:
    """Return the users who played the game and did not enter its result."""
    members = service.campaign.members
    users = (members[member].user for member in waiting.players if member != waiting.by)
    return sorted(filter(None, users))


def same_game(service: CampaignService, waiting: WaitingResult) -> int | None:
    """Return the latest entry that could be this same game, as both players may have entered it.

    That is a table game between the two, confirmed while this one waited.
    """
    for number, game in confirming.counted_games(service.campaign, start=waiting.entries):
        one, other = ([side for side in game.sides if member in side] for member in waiting.players)
        if one and other and one != other and not game.awarded:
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
    for number, game in confirming.counted_games(campaign):
        if game.at <= opened:
            break
        if game.battle is None and not game.awarded and all(owners.intersection(side) for side in game.sides):
            return number
    return None


def outcome_of(service: CampaignService, waiting: WaitingResult) -> GameResult:
    """Return the result, if the caller may confirm it now. It was played, whoever has died or left since."""
    results.check_confirmer(service, confirmers(service, waiting), parts=waiting.parts)
    service.campaign.check_running()
    return GameResult(waiting.parts, waiting.winner)


def confirm(service: CampaignService, waiting: WaitingResult, game: GameEntry) -> list[str]:
    service.campaign.waiting.remove(waiting)
    game.unpaired = waiting.before_round
    return results.add_game(service, game)


def dispute(service: CampaignService, waiting: WaitingResult) -> None:
    """Withdraw a result, for whoever entered it or could confirm it."""
    if service.me is None or service.me != waiting.by:
        results.check_confirmer(service, confirmers(service, waiting), parts=waiting.parts)
    service.campaign.waiting.remove(waiting)
    service.store.campaigns.save(service.id, service.campaign)
