"""Writing drafts: unfinished input that a control picks up later."""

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
