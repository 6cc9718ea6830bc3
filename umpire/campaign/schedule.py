"""What a campaign does unasked, and when. All of it follows from the rounds, so a restart loses nothing."""

from collections.abc import Iterator

from umpire.campaign import pairings
from umpire.campaign.matchmaking import Draw
from umpire.campaign.state import MOST_ROUNDS, Campaign, Pairing, Round, new_id
from umpire.referee.reminders import DAY

GRACE_DAYS = 2
"""How long the organiser has to settle what is unplayed, before it counts for nobody."""


def has_more_rounds(campaign: Campaign) -> bool:
    return len(campaign.rounds) < (campaign.season.rounds or MOST_ROUNDS)


def is_held(campaign: Campaign) -> bool:
    """Tell whether the round or its deadline has yet to be announced. Its time runs only from then."""
    return any(post.kind in ("round", "deadline") for post in campaign.posts)


def pairs_at(campaign: Campaign) -> int | None:
    """Return when the next round is paired unasked, if it is to be."""
    if campaign.ended or campaign.open_round or not campaign.has_rounds or not has_more_rounds(campaign):
        return None
    players = len(pairings.can_be_paired(campaign))
    # A campaign of one has nobody to wait for.
    if (players and campaign.season.days) or (players == 1 and campaign.rounds):
        # Once round 1 has been started early, the time to enlist holds nothing up.
        return 0 if campaign.rounds else campaign.season.starts
    return None


def closes_at(round: Round) -> int | None:
    """Return when whatever is still unplayed counts for nobody."""
    return None if round.overdue is None else round.overdue + GRACE_DAYS * DAY


def nudge_times(round: Round) -> list[int]:
    """Return when its players are reminded: halfway, and a day before the deadline."""
    if round.due is None:
        return [round.at + 3 * DAY, round.at + 6 * DAY]
    halfway, last_day = (round.at + round.due) // 2, round.due - DAY
    return [halfway, last_day] if last_day >= halfway + DAY else [halfway]


def nudges(campaign: Campaign, round: Round) -> Iterator[tuple[Pairing, int, int]]:
    """Yield each open pairing, each side of it that has a reminder to come, and the time of that."""
    times = nudge_times(round)
    for pairing in campaign.open_pairings:
        for side, member in enumerate(pairing.players):
            if member is not None and pairing.chased[side] < len(times):
                yield pairing, side, times[pairing.chased[side]]


def alarm(campaign: Campaign) -> int | None:
    """Return when the campaign next has something to do, if ever. 0 is at once."""
    if campaign.home_lost:
        return 0 if any(post.kind == "lost" for post in campaign.posts) else None
    if campaign.posts:
        return 0
    if campaign.ended or not (round := campaign.open_round):
        return pairs_at(campaign)
    if not campaign.open_pairings or pairings.deserted(campaign):
        return 0
    times = [closes_at(round) or round.due, *(time for _, _, time in nudges(campaign, round))]
    return min((time for time in times if time is not None), default=None)


def start_clock(campaign: Campaign, round: Round, now: int) -> None:
    """Give the round its full length from now."""
    days = campaign.season.days
    round.at, round.due, round.overdue = now, now + days * DAY if days else None, None
    for pairing in round.pairings:
        pairing.chased = 0, 0


def announce(campaign: Campaign) -> None:
    """Queue the open round's heading, and a card for each game that is still to be played."""
    campaign.queue("round", len(campaign.rounds) - 1)
    for pairing in campaign.open_pairings:
        campaign.queue("pairing", pairing.id)


def begin_round(campaign: Campaign, draw: Draw, income: int, now: int) -> None:
    paired = [Pairing(players, new_id()) for players in draw.players]
    campaign.rounds.append(round := Round(now, len(campaign.history), paired, draw.scenario, income=income))
    for result in campaign.waiting:
        result.before_round = True
    start_clock(campaign, round, now)
    announce(campaign)


def end_round(campaign: Campaign, round: Round) -> None:
    """End the round, in which whatever is unplayed counts for nobody. The last ends the campaign."""
    for pairing in campaign.open_pairings:
        pairing.dropped = True
    round.closed = len(campaign.history)
    campaign.queue("digest", len(campaign.rounds) - 1)
    if not has_more_rounds(campaign):
        campaign.ended = True
        campaign.queue("finale")
