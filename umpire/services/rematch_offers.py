"""The offer of a rematch that waits on a finished battle. It is kept, and erased, as a draft is."""

from msgspec import Struct

from umpire.engine.report import mention
from umpire.errors import Refusal
from umpire.referee import rematches
from umpire.referee.rights import Member
from umpire.services.battles import BattleService, StaleControl
from umpire.store import Store
from umpire.store.battles import StoredBattle
from umpire.store.roster import Owner
from umpire.text.words import listing


class RematchOffer(Struct, forbid_unknown_fields=True):
    swap: bool
    step: int
    """The battle's step when it was made."""
    lapses: int
    agreed: list[Member]


def _id(stored: StoredBattle) -> int:
    """Return an id that can be worked out again. It is lower than any other draft's."""
    return -(2**60) - stored.id


def check_may_answer(stored: StoredBattle, swap: bool, member: Member) -> None:
    """Refuse a rematch that is not possible, and a member who would not be in it."""
    battle = stored.battle
    if not rematches.is_possible(battle) or (swap and not rematches.swapped_seats(battle)):
        raise StaleControl
    if member.id not in rematches.people(battle):
        raise Refusal("A rematch is for those who played. Press New battle to start your own.")


def standing(
    battles: BattleService, stored: StoredBattle, swap: bool, member: Member, now: int
) -> RematchOffer | None:
    """Return the offer that waits, if it is on these terms and the battle has not been reopened since."""
    offer = battles.store.drafts.find(_id(stored), stored.channel, RematchOffer, now)
    if not offer or now >= offer.lapses or offer.swap != swap:
        return None
    try:
        battles.check_current(stored, stored.id, offer.step, member.id)
    except StaleControl:
        return None
    return offer


def new(stored: StoredBattle, swap: bool, now: int) -> RematchOffer:
    """Return an offer that nobody has agreed to yet. It stands for as long as a turn may take."""
    return RematchOffer(swap, stored.step, now + stored.battle.pace_hours * 3600, [])


def agree(store: Store, stored: StoredBattle, offer: RematchOffer, member: Member, now: int) -> list[int]:
    """Add a member's agreement, and return who has yet to agree. If anyone has, store the offer."""
    agreed = {it.id for it in offer.agreed}
    missing = sorted(rematches.people(stored.battle) - agreed - {member.id})
    if member.id in agreed:
        raise Refusal(f"You have agreed already. Waiting for {listing(map(mention, missing))}.")
    offer.agreed.append(member)
    if missing:
        store.drafts.put(Owner(stored.guild, offer.agreed[0].id), stored.channel, offer, now, _id(stored))
    return missing


def drop(store: Store, stored: StoredBattle) -> None:
    store.drafts.drop(_id(stored))
