"""The ways out of a campaign: ending it, which can be undone, and deleting it. No limit blocks either."""

from collections.abc import Iterator

from umpire.campaign import results
from umpire.campaign.office import Office
from umpire.errors import Refusal
from umpire.referee.rights import Member
from umpire.reminders import DAY
from umpire.report import Passage
from umpire.store import Store
from umpire.store.campaigns import UnreadableCampaign
from umpire.words import count, listing

IDLE_DAYS = 30
"""How long an organiser has to reopen a campaign, before a manager who played in it may delete it."""


def office_if_readable(store: Store, guild: int, id: int, caller: Member, now: int) -> Office | None:
    """Return the office, or None for a campaign that cannot be decoded, which only a manager may touch."""
    try:
        return Office(store, guild, id, caller, now)
    except UnreadableCampaign:
        if caller.manages:
            return None
        raise


def _check_may_end(office: Office) -> None:
    """Let any manager through: the organiser may be gone, and every manager may have a stake."""
    if not office.is_organiser and not office.caller.manages:
        raise Refusal(f"Only the organiser or a server manager can do that. Ask {office.organiser}.")


def check_end(office: Office) -> None:
    _check_may_end(office)
    office.campaign.check_running()


def check_delete(office: Office) -> None:
    campaign = office.campaign
    if office.organises or not office.caller.manages:
        office.as_organiser()
    elif not campaign.ended or (campaign.history and campaign.history[-1].at > office.now - IDLE_DAYS * DAY):
        raise Refusal(
            f"You have played in {campaign.name}, so ask {office.organiser} or a manager who has not. "
            f"If nobody answers, use /campaign end: you can delete it {IDLE_DAYS} days after its last entry."
        )


def unsettled(office: Office) -> str:
    """Say what has not been counted yet, such as `1 waiting result and 2 open battles`."""
    battles = len(set(office.store.campaigns.away(office.id).values()))
    counts = {"waiting result": len(office.campaign.waiting), "open battle": battles}
    return listing(count(number, what) for what, number in counts.items() if number)


def end(office: Office) -> None:
    """End the campaign. Whatever is unsettled is kept, and counts if it is reopened and confirmed."""
    check_end(office)
    office.campaign.ended = True
    office.note_if_room("The campaign is over")


def reopen(office: Office) -> str:
    _check_may_end(office)
    if not office.campaign.ended:
        raise Refusal(f"{office.campaign.name} has not ended. To let new players in, use /campaign joining.")
    office.store.campaigns.check_room(office.guild)
    office.campaign.ended = False
    return office.note_if_room("The campaign is reopened")


def delete(store: Store, guild: int, id: int, caller: Member, now: int) -> Iterator[None]:
    """Make each of its battles a friendly, and then delete it. Yield between battles, so others can play."""
    battle: int | None = 0
    while battle := store.campaigns.next_battle(guild, battle or 0):
        if (sitting := store.battles.by_id(battle)) and sitting.battle.campaign == id:
            verdict = Passage("This battle is now a friendly, as its campaign has been deleted", [])
            results.release(store, sitting, caller, now, verdict)
        yield
    store.campaigns.delete(id)
