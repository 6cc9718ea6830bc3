"""Choosing between an advance's two rolls. The first counts at once, so nobody waits for the choice."""

from collections.abc import Container

from umpire.campaign import confirming
from umpire.campaign.state import Campaign, Change, FighterAdjustment, GameEntry, Mark
from umpire.errors import Refusal


def taken(mark: Mark) -> str:
    """Write the last of a change's `told` lines, which says which of the two counts."""
    return f"takes {mark.name}"


def options(change: Change) -> list[Mark]:
    """Return the two advances, in an order that choosing does not change. With no choice, return none."""
    if not change.gains or not change.other_advance:
        return []
    return sorted([change.gains[-1], change.other_advance], key=str)


def latest(campaign: Campaign, fighter: int) -> tuple[int, Change] | None:
    """Return the last game that the fighter took part in, as its index and what it did to the fighter."""
    for number, game in confirming.counted_games(campaign):
        for change in game.changes:
            if change.fighter == fighter:
                return number, change
    return None


def open_choice(campaign: Campaign, fighter: int, in_battle: Container[int]) -> tuple[int, Change] | None:
    """Return the game whose advance can still be chosen, as `latest` does."""
    if campaign.ended or fighter in in_battle or not (found := latest(campaign, fighter)):
        return None
    number, change = found
    later = campaign.history[number + 1 :]
    adjustments = (it.change for it in later if isinstance(it, FighterAdjustment))
    changes = (made for it in later if isinstance(it, GameEntry) for made in it.changes)
    recorded = (part for it in campaign.waiting if it.entries > number for part in it.parts)
    closed = (
        any(it.fighter == fighter and (it.gains or it.loses or it.details or it.dead) for it in adjustments)
        or any(it.fighter == fighter for it in changes)
        or any(it.fighter == fighter for it in recorded)
    )
    return found if options(change) and not closed else None


def choose(campaign: Campaign, number: int, fighter: int, option: int, in_battle: Container[int]) -> Mark:
    """Make one of `options` the fighter's advance from this game, and return it."""
    campaign.check_running()
    found = open_choice(campaign, fighter, in_battle)
    if not found or found[0] != number:
        raise Refusal(
            f"That choice is closed: {campaign.fighters[fighter].name} has gone to fight again, "
            "or the organiser has made a correction."
        )
    change = found[1]
    if (wanted := options(change)[option]) != change.gains[-1]:
        change.gains, change.other_advance = [*change.gains[:-1], wanted], change.gains[-1]
        change.told = [*change.told[:-1], taken(wanted)]
    return wanted
