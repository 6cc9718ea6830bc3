"""Refusing fighters who cannot take the field. `in_battle` holds the ids of those that a battle has."""

from collections.abc import Container, Sequence

from umpire.campaign.ledger import Ledger
from umpire.errors import Refusal
from umpire.text.words import count, listing


def nobody_fit(ledger: Ledger, in_battle: Container[int], member: int | None, caller: str) -> Refusal:
    """Return a refusal that says why a member has nobody to field, and what to do about it."""
    campaign, force = ledger.campaign, [] if member is None else ledger.force(member)
    resting = [f"{it.name} (misses {count(it.misses, 'game')})" for it in force if it.misses]
    busy = [it.name for it in force if it.id in in_battle]
    why = f"{caller if member is None else campaign.members[member].name} has no fit fighters."
    remedy = "/campaign join enlists another to play with."
    if resting:
        why += f" Recovering: {listing(resting)}."
        remedy += f" Or {campaign.organiser_name} can end a rest, with /campaign adjust and misses 0."
    if busy:
        why += f" In a battle until its result is confirmed: {listing(busy)}."
        remedy = f"Finish or concede that battle, which /campaign confirm lists. Or {remedy}"
    return Refusal(f"{why} {remedy}")


def already_in_battle(name: str) -> Refusal:
    return Refusal(f"{name} is in a campaign battle already, and is free once its result is confirmed.")


def check_fit(ledger: Ledger, in_battle: Container[int], fighters: Sequence[int]) -> None:
    ledger.campaign.check_running()
    seen = set()
    for it in (ledger.fighters[id] for id in fighters):
        if it.died is not None:
            raise Refusal(f"{it.name} is dead. /campaign join enlists new fighters.")
        if it.retired:
            raise Refusal(f"{it.name} is retired. Ask {ledger.campaign.organiser_name} to bring it back.")
        if it.misses:
            raise Refusal(
                f"{it.name} is recovering, and must sit out {it.misses} more of its player’s games."
            )
        if it.id in in_battle:
            raise already_in_battle(it.name)
        if it.id in seen:
            raise Refusal(f"There is only one {it.name}. Name it once.")
        seen.add(it.id)
