"""Writing drafts: unfinished input that a control picks up later."""

from umpire.services.campaigns import ending
from umpire.services.campaigns.service import CampaignService
from umpire.store import Store
from umpire.store.roster import Owner


def save(store: Store, owner: Owner, channel: int, body: object, now: int) -> int:
    return store.drafts.put(owner, channel, body, now)


def update(store: Store, id: int, body: object) -> None:
    store.drafts.update(id, body)


def drop(store: Store, id: int) -> None:
    store.drafts.drop(id)


def expire(store: Store, now: int) -> None:
    store.drafts.expire(now)


def end_campaign(store: Store, draft: int, campaign: int, service: CampaignService | None) -> None:
    """Use up the draft that agrees to a campaign's end, and end it. A damaged one is set aside instead."""
    with store.db.atomic():
        drop(store, draft)
        if service:
            ending.end(service)
        else:
            store.campaigns.set_aside(campaign)
