"""A player's own account of a game that has counted."""

from umpire.campaign.state import ACCOUNT_LENGTH, Account, GameEntry
from umpire.errors import Refusal
from umpire.services.campaigns.service import CampaignService
from umpire.text.words import clip, tidy


def _own_game(service: CampaignService, number: int, at: int) -> GameEntry:
    history = service.campaign.history
    game = history[number] if number < len(history) else None
    if not isinstance(game, GameEntry) or game.at != at:
        raise Refusal("That game is no longer in the campaign’s history.")
    if not any(service.me in side for side in game.sides):
        raise Refusal("Only those who played that game can add an account of it.")
    if service.campaign.members[service.me or 0].removed:
        raise Refusal(f"You were removed from {service.campaign.name}, so you cannot add to its story.")
    return game


def so_far(service: CampaignService, number: int, at: int) -> str:
    """Return the caller's account of a game. Refuse anyone who may not give one."""
    return next((it.words for it in _own_game(service, number, at).accounts if it.member == service.me), "")


def tell(service: CampaignService, number: int, at: int, typed: str) -> str:
    """Replace the caller's account of a game, and return it as it is kept. With no words it is removed."""
    game, words = _own_game(service, number, at), clip(tidy(typed), ACCOUNT_LENGTH)
    game.accounts = [it for it in game.accounts if it.member != service.me]
    if words:
        game.accounts.append(Account(service.enrol_caller(), words))
    service.store.campaigns.save(service.id, service.campaign, growing=bool(words))
    return words
