"""The ways out of a campaign: ending it, which can be undone, and deleting it. No limit blocks either."""

from collections.abc import Iterator

from umpire.engine import wording
from umpire.errors import Refusal
from umpire.referee.reminders import DAY
from umpire.referee.rights import Member
from umpire.services.battles import BattleService
from umpire.services.campaigns.service import CampaignService
from umpire.store import Store
from umpire.store.campaigns import UnreadableCampaign
from umpire.text.words import count, listing

IDLE_DAYS = 30
"""How long an organiser has to reopen a campaign, before a manager who played in it may delete it."""


def service_if_readable(
    store: Store, guild: int, id: int, caller: Member, now: int
) -> CampaignService | None:
    """Return the service. If the campaign cannot be decoded, give a manager None and refuse anyone else."""
    try:
        return CampaignService(store, guild, id, caller, now)
    except UnreadableCampaign:
        if caller.manages:
            return None
        raise


def _check_may_end(service: CampaignService) -> None:
    """Refuse all but the organiser and managers. Any manager will do, as the organiser may be gone."""
    if not service.is_organiser and not service.caller.manages:
        raise Refusal(f"Only the organiser or a server manager can do that. Ask {service.organiser}.")


def check_end(service: CampaignService) -> None:
    _check_may_end(service)
    service.campaign.check_running()


def check_delete(service: CampaignService) -> None:
    campaign = service.campaign
    if service.organises or not service.caller.manages:
        service.check_organiser()
    elif not campaign.ended or (campaign.history and campaign.history[-1].at > service.now - IDLE_DAYS * DAY):
        raise Refusal(
            f"You have played in {campaign.name}, so ask {service.organiser} or a manager who has not. "
            f"If nobody answers, use /campaign end: you can delete it {IDLE_DAYS} days after its last entry."
        )


def unsettled(service: CampaignService) -> str:
    """Say what has not been counted yet, such as `1 waiting result and 2 open battles`."""
    battles = len(set(service.in_battle().values()))
    counts = {"waiting result": len(service.campaign.waiting), "open battle": battles}
    return listing(count(number, what) for what, number in counts.items() if number)


def end(service: CampaignService) -> None:
    """End the campaign. Whatever is unsettled is kept, and counts if it is reopened and confirmed."""
    check_end(service)
    service.campaign.ended = True
    service.campaign.queue("finale")
    service.note_if_room("The campaign is over")


def reopen(service: CampaignService) -> str:
    _check_may_end(service)
    if not service.campaign.ended:
        raise Refusal(f"{service.campaign.name} has not ended. To let new players in, use /campaign joining.")
    service.store.campaigns.check_room(service.guild)
    service.campaign.ended = False
    return service.note_if_room("The campaign is reopened")


def delete(store: Store, guild: int, id: int, caller: Member, now: int) -> Iterator[None]:
    """Make each of its battles a friendly, and then delete it. Yield between battles, so others can play."""
    battles, battle = BattleService(store, lambda: now), 0
    while battle := store.battles.next_on_server(guild, after=battle):
        # Only a battle's own state says which campaign it counts for.
        if (stored := store.battles.by_id(battle)) and stored.battle.campaign == id:
            battles.release_from_campaign(stored, caller, wording.notice("campaign deleted"))
        yield
    store.campaigns.delete(id)
