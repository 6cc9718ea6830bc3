"""Which campaign a member means, when they do not name one."""

from itertools import islice

from umpire.services.campaigns.service import find_id
from umpire.store import Store


def meant_by(store: Store, guild: int, user: int, typed: str | None, exact: bool) -> int:
    """Do as `find_id` does, but pass over other people's solo campaigns, so a club need not name its own."""
    running = [] if typed or not guild else [it.id for it in store.campaigns.on_server(guild) if not it.ended]
    if len(running) > 1:
        own = {id for _, id in store.campaigns.of_member(user, guild)}
        # Two are enough to know that it must be named, and a club's history can be slow to read.
        likely = list(islice((id for id in running if id in own or not _is_private(store, guild, id)), 2))
        if len(likely) == 1:
            return likely[0]
    return find_id(store, guild, typed, exact)


def _is_private(store: Store, guild: int, id: int) -> bool:
    campaign = store.campaigns.readable(guild, id)
    return bool(campaign and campaign.closed and len(campaign.members) == 1)
