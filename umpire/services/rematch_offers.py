"""The offer of a rematch that waits on a finished battle. It is kept, and erased, as a draft is."""

from msgspec import Struct

from umpire.referee.rights import Member
from umpire.store import Store
from umpire.store.battles import StoredBattle
from umpire.store.roster import Owner


class RematchOffer(Struct, forbid_unknown_fields=True):
    swap: bool
    step: int
    """The battle's step when it was made."""
    lapses: int
    agreed: list[Member]


def _id(stored: StoredBattle) -> int:
    """Return an id that can be worked out again. It is lower than any other draft's."""
    return -(2**60) - stored.id


def load(store: Store, stored: StoredBattle, now: int) -> RematchOffer | None:
    offer = store.drafts.find(_id(stored), stored.channel, RematchOffer, now)
    return offer if offer and now < offer.lapses else None


def save(store: Store, stored: StoredBattle, offer: RematchOffer, now: int) -> None:
    store.drafts.put(Owner(stored.guild, offer.agreed[0].id), stored.channel, offer, now, _id(stored))


def drop(store: Store, stored: StoredBattle) -> None:
    store.drafts.drop(_id(stored))
