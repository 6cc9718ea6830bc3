"""The campaigns that a friendly could count for."""

from umpire.errors import Refusal
from umpire.referee.for_campaign import entrants
from umpire.services.campaigns.service import CampaignService
from umpire.store import Store
from umpire.store.battles import StoredBattle
from umpire.store.campaigns import CampaignSummary
from umpire.store.fighter_names import read_names


def campaigns_for(store: Store, stored: StoredBattle) -> list[CampaignSummary]:
    """List the running campaigns of a lobby's game in which all of its players are playing."""
    users = entrants(stored.battle) if stored.guild else set()
    if not users or not (joined := {id for _, id in store.campaigns.of_member(min(users), stored.guild)}):
        return []
    return [
        it
        for it in store.campaigns.on_server(stored.guild)
        if it.id in joined and not it.ended and (names := read_names(store.db, it.id))
        if names.game == stored.battle.game and users <= {m.user for m in names.members if m.playing}
    ]


def check_may_count(service: CampaignService, stored: StoredBattle) -> None:
    """Refuse to count a friendly for a campaign that `campaigns_for` does not list."""
    service.counting_for(stored.game)
    if service.id not in (it.id for it in campaigns_for(service.store, stored)):
        name = service.campaign.name
        raise Refusal(f"Not everyone in this battle is playing in {name}, so it stays a friendly.")
