"""What the bot brings when it takes a seat in a campaign."""

from typing import NamedTuple

from umpire.campaign import budget, tables
from umpire.campaign.ledger import Ledger
from umpire.campaign.state import Campaign
from umpire.engine.levels import Level

_ROUNDS_A_LEVEL = 2


class Opposition(NamedTuple):
    points: int
    level: Level


def is_solo(campaign: Campaign) -> bool:
    return sum(member.playing for member in campaign.members) == 1


def facing(ledger: Ledger, member: int) -> Opposition:
    """Return a match for the member's fit fighters or, in a solo campaign, more with every round."""
    campaign, force = ledger.campaign, ledger.force(member)
    if not is_solo(campaign):
        return Opposition(budget.strength(ledger, (it for it in force if it.fit)), Level.NORMAL)
    # Only the rounds that they had to themselves count, so the last player left in a club starts gently.
    earlier = campaign.rounds[:-1]
    rounds = sum(all(it.members == [member] for it in past.pairings) for past in earlier)
    rules, levels = tables.read(ledger.game, campaign.tables).solo, list(Level)
    base = campaign.season.points or budget.strength(ledger, force)
    level = levels[min(rounds // _ROUNDS_A_LEVEL, len(levels) - 1)]
    return Opposition(base * (rules.start + rules.rise * rounds) // 100, level)
