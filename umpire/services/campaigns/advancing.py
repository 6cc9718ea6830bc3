"""A player's choice between the two rolls of a fighter's advance."""

from umpire.campaign import advances
from umpire.campaign.state import Change, GameEntry
from umpire.errors import Refusal
from umpire.services.campaigns.service import CampaignService


def _game(service: CampaignService, number: int, at: int) -> GameEntry:
    """Return the game with this index and time. The time tells it from another after a backup is restored."""
    history = service.campaign.history
    if number < len(history) and isinstance(game := history[number], GameEntry) and game.at == at:
        return game
    raise Refusal("That button is out of date, so nothing has changed.")


def open_choices(service: CampaignService, number: int, at: int) -> list[Change]:
    """Return the changes from one game in which the caller can still choose an advance."""
    campaign, in_battle = service.campaign, service.in_battle()
    offered = (it for it in _game(service, number, at).changes if advances.options(it))
    own = (it for it in offered if campaign.user_of(it.fighter) == service.caller.id)
    return [it for it in own if advances.open_choice(campaign, it.fighter, in_battle) == (number, it)]


def choose(service: CampaignService, number: int, at: int, fighter: int, option: int) -> None:
    campaign = service.campaign
    if all(it.fighter != fighter for it in _game(service, number, at).changes):
        raise Refusal("That button is out of date, so nothing has changed.")
    if campaign.user_of(fighter) != service.caller.id:
        owner = campaign.members[campaign.fighters[fighter].owner]
        raise Refusal(f"That is for {owner.name} to choose.")
    advances.choose(campaign, number, fighter, option, service.in_battle())
    service.store.campaigns.save(service.id, campaign)
