"""Holding a campaign to its stated limits."""

from umpire import limits
from umpire.campaign.state import Campaign, FighterAdjustment, GameEntry
from umpire.errors import Refusal


class Full(Refusal):
    """The campaign is at one of its limits."""


def check_size(campaign: Campaign) -> None:
    """Raise `Full` if the campaign is past a limit."""
    fighters = campaign.kept_fighters()
    playing = {index for index, member in enumerate(campaign.members) if member.playing}
    if len(playing | {fighter.owner for fighter in fighters}) > (most := limits.CAMPAIGN_PLAYERS):
        raise Full(f"A campaign holds {most} members, and {campaign.name} would have more. Begin a new one.")
    if len(fighters) > (most := limits.CAMPAIGN_FIGHTERS):
        raise Full(f"A campaign holds {most:,} fighters, the dead included. Bring fewer.")
    games = [entry for entry in campaign.history if isinstance(entry, GameEntry)]
    changes = [change for game in games for change in game.changes]
    records = len(campaign.history) + len(changes) + sum(len(side) for game in games for side in game.sides)
    records += sum(1 + len(result.players) + len(result.parts) for result in campaign.waiting)
    records += sum(1 + len(round.pairings) for round in campaign.rounds)
    # Those who use no room are still part of the history, which has to end somewhere.
    records += max(0, len(campaign.members) - limits.CAMPAIGN_PLAYERS)
    records += max(0, len(campaign.fighters) - limits.CAMPAIGN_FIGHTERS)
    if records > (most := limits.CAMPAIGN_RECORDS):
        raise Full(f"A campaign’s history holds {most:,} records, and this has more. Begin a new one.")
    changes += [entry.change for entry in campaign.history if isinstance(entry, FighterAdjustment)]
    steps = sum(abs(mark.by) or 1 for change in changes for mark in change.gains)
    if steps + sum(bool(change.details) for change in changes) > limits.CAMPAIGN_PROFILE_CHANGES:
        raise Full(
            f"A campaign holds {limits.CAMPAIGN_PROFILE_CHANGES:,} changes to its fighters’ profiles, "
            f"and {campaign.name} would have more. Begin a new one."
        )
