"""Running a season: its settings, pairing a round, settling what is unplayed, and what time brings."""

from copy import deepcopy

from umpire.campaign import budget, campaign_text, pairings, schedule
from umpire.campaign.matchmaking import Draw
from umpire.campaign.state import OUTSIDER, GameEntry, Pairing, Round
from umpire.dice.sources import RollDie
from umpire.errors import Refusal
from umpire.referee.reminders import DAY
from umpire.referee.rights import Member
from umpire.services.campaigns import bot_games
from umpire.services.campaigns.service import CampaignService
from umpire.store.battles import StoredBattle

EXTRA_DAYS = 3
"""What the organiser can add to a round that is overdue."""


def _set_season(service: CampaignService, points: int | None, rounds: int | None, days: int | None) -> None:
    """Change the settings that are given. New `days` give an open round that long from now."""
    campaign, season = service.campaign, service.campaign.season
    if (
        rounds
        and rounds != season.rounds
        and rounds < (least := len(campaign.rounds) + (not campaign.open_round))
    ):
        raise Refusal(
            f"{campaign.name} has reached round {len(campaign.rounds)}. Give {least} rounds or more."
        )
    if points is not None and points != season.points:
        budget.set_points(service.ledger, points)
    season.rounds = season.rounds if rounds is None else rounds
    if days is not None and days != season.days:
        season.days, season.starts = days, service.now + days * DAY
        if campaign.open_round:
            schedule.start_clock(campaign, campaign.open_round, service.now)


def configure(
    service: CampaignService, points: int | None, rounds: int | None, days: int | None, home: int | None
) -> None:
    """Change the season's settings or its home channel, for the organiser."""
    service.check_organiser()
    campaign = service.campaign
    if (points, rounds, days) != (None, None, None):
        campaign.check_running()
    before = deepcopy(campaign.season)
    _set_season(service, points, rounds, days)
    if home:
        _move_home(service, home)
    if campaign.season == before:
        service.save()
    else:
        service.note_if_room("The season’s points, rounds or days are changed")


def _move_home(service: CampaignService, home: int) -> None:
    """Post in this channel from now on. The cards of games still to be played are posted there afresh."""
    campaign = service.campaign
    moved, campaign.home, campaign.home_lost = home != campaign.home, home, False
    campaign.posts = [post for post in campaign.posts if post.kind != "lost"]
    if moved and not campaign.ended:
        queued = {post.about for post in campaign.posts if post.kind in ("pairing", "new pairing")}
        for pairing in campaign.open_pairings:
            if pairing.id not in queued:
                campaign.queue("pairing", pairing.id)


def check_can_pair(service: CampaignService) -> None:
    campaign = service.campaign
    campaign.check_running()
    if campaign.open_round:
        raise Refusal(f"Round {len(campaign.rounds)} is being played. /campaign round shows it.")
    if not schedule.has_more_rounds(campaign):
        raise Refusal(f"{campaign.name} has played its last round. /campaign season can add more.")
    if not pairings.can_be_paired(campaign):
        raise Refusal("Nobody has enlisted yet. /campaign join is the way in.")


def pair(service: CampaignService, draw: Draw, here: int | None = None) -> None:
    """Begin the next round. A campaign with no home channel takes `here`."""
    check_can_pair(service)
    campaign = service.campaign
    campaign.home = campaign.home or here
    schedule.begin_round(campaign, draw, budget.income(campaign), service.now)
    # Somebody may have joined or left while it was being drawn.
    pairings.reseat(campaign, service.now)
    service.save()


def open_round(service: CampaignService, number: int | None = None) -> Round:
    """Return the round that is being played. Refuse if there is none, or if it is not round `number`."""
    campaign = service.campaign
    campaign.check_running()
    if not campaign.open_round or number not in (None, len(campaign.rounds)):
        over = f"Round {number} is over" if number else "No round is being played"
        raise Refusal(f"{over}. /campaign round shows how the season stands.")
    return campaign.open_round


def open_pairing(service: CampaignService, id: int) -> Pairing:
    service.campaign.check_running()
    if not (pairing := pairings.by_id(service.campaign, id)):
        raise Refusal("That pairing has been settled or changed. /mygames shows what you have to play.")
    return pairing


def battle_of(service: CampaignService, pairing: Pairing) -> StoredBattle | None:
    """Return the battle that was opened for a pairing, if it is still to count for the campaign."""
    stored = None if pairing.battle is None else service.store.battles.by_id(pairing.battle)
    if not stored or stored.battle.campaign != service.id:
        return None
    return None if stored.battle.result and not stored.battle.started else stored


def change_pairing(service: CampaignService, player: Member, opponent: Member | None) -> str:
    """Pair two players, or one with the bot, and return the heading that tells of it."""
    service.check_organiser()
    campaign, round = service.campaign, open_round(service)
    one = campaign.player(player.id, f"{player.name} is")
    other = campaign.player(opponent.id, f"{opponent.name} is") if opponent else None
    old = pairings.to_change(campaign, round, (one, other))
    for pairing in old:
        if (stored := battle_of(service, pairing)) and stored.battle.started:
            which = pairings.title(campaign, pairing)
            raise Refusal(f"{which} has begun. Settle that battle first: /campaign confirm lists it.")
    pairings.change(campaign, round, (one, other), old)
    return service.note_if_room(f"The pairings of round {len(campaign.rounds)} are changed")


def _count_bot_games(service: CampaignService, unplayed: list[Pairing], face: RollDie) -> None:
    """Count the battles that were begun against the bot, so that none is escaped by waiting."""
    for pairing in unplayed:
        if pairing.against_bot and pairing.battle is not None:
            bot_games.forfeit_open(service, face, member=pairing.players[0])


def may_score(service: CampaignService, pairing: Pairing) -> bool:
    """Tell whether it may be given a result unplayed. The organiser's own game against the bot may not."""
    return pairing.members != [service.campaign.organiser]


def settle(service: CampaignService, id: int, winner: int | None, played: bool, face: RollDie) -> None:
    """Give a pairing a result without a game: a side's win or a draw or, if not `played`, no points."""
    service.check_organiser()
    pairing = open_pairing(service, id)
    if played and winner != 1 and not may_score(service, pairing):
        raise Refusal("The organiser’s own game against Umpire scores only if it is played.")
    if winner != 1 and pairing.against_bot and battle_of(service, pairing):
        raise Refusal(
            f"{pairings.title(service.campaign, pairing)} has begun, so it can only be played out or "
            "conceded. /campaign round offers a new card."
        )
    _count_bot_games(service, [pairing], face)
    if not pairing.is_open:
        return
    if not played:
        pairing.dropped = True
        service.save()
        return
    sides, by = [[member] for member in pairing.members], service.enrol_caller()
    winner = OUTSIDER if winner == len(sides) else winner
    service.write(
        GameEntry(sides, winner, [], against_bot=pairing.against_bot, awarded=True, at=service.now, by=by)
    )


def _end_round(service: CampaignService, round: Round, face: RollDie) -> None:
    _count_bot_games(service, service.campaign.open_pairings, face)
    schedule.end_round(service.campaign, round)


def _end_at_deadline(service: CampaignService, round: Round, face: RollDie) -> None:
    """End the round by the clock. The games that this counts are their players', and not the organiser's."""
    first = len(service.campaign.history)
    _end_round(service, round, face)
    for entry in service.campaign.history[first:]:
        if isinstance(entry, GameEntry):
            entry.by, entry.reason = entry.sides[0][0], campaign_text.AT_DEADLINE


def end_round(service: CampaignService, number: int, due: int | None, face: RollDie) -> None:
    """End the round for the organiser, unless its deadline is no longer the `due` that they were shown."""
    service.check_organiser()
    round = open_round(service, number)
    if round.due != due:
        raise Refusal(
            f"The deadline of round {number} has changed since this card, so the round goes on. "
            "To end it now, use /campaign round and press “Settle what is unplayed”."
        )
    _end_round(service, round, face)
    service.save()


def extend(service: CampaignService, number: int) -> None:
    service.check_organiser()
    round = open_round(service, number)
    if round.due is None or service.now < round.due:
        raise Refusal(f"Round {number} is not overdue. /campaign round shows its deadline.")
    round.due, round.overdue = service.now + EXTRA_DAYS * DAY, None
    service.save()


def advance(service: CampaignService, face: RollDie) -> None:
    """Do whatever has fallen due in the open round: reseat, remind, ask the organiser, or end it."""
    campaign, now = service.campaign, service.now
    if campaign.ended or not (round := campaign.open_round):
        return
    before = deepcopy(round)
    pairings.reseat(campaign, now)
    if not campaign.open_pairings:
        schedule.end_round(campaign, round)
    elif schedule.is_held(campaign):
        pass
    elif (closes := schedule.closes_at(round)) and closes <= now:
        _end_at_deadline(service, round, face)
    elif round.overdue is None and round.due and round.due <= now:
        round.overdue = now
        campaign.queue("deadline", len(campaign.rounds) - 1)
    else:
        _chase(service, round)
    if round != before:
        service.save()


def may_nudge(service: CampaignService, member: int) -> bool:
    user = service.campaign.members[member].user
    settings = service.store.reminders.reminder_settings(user) if user else None
    return bool(settings and settings.allow(service.now))


def _chase(service: CampaignService, round: Round) -> None:
    """Queue the reminders that are due. One that a player's settings hold back for a day is not sent."""
    campaign, now = service.campaign, service.now
    whom: dict[int, list[int]] = {}
    for pairing, side, time in list(schedule.nudges(campaign, round)):
        if now < time:
            continue
        member, stored = pairing.members[side], battle_of(service, pairing)
        waiting = pairings.waiting_result(campaign, pairing)
        # A battle that is being fought has reminders of its own.
        fighting = stored and stored.battle.started and not stored.battle.result
        needless = fighting or (waiting and waiting.by == member) or round.overdue or now >= time + DAY
        if needless or may_nudge(service, member):
            pairing.chased = pairing.chased[0] + (side == 0), pairing.chased[1] + (side == 1)
            if not needless:
                whom.setdefault(pairing.id, []).append(member)
    for id, members in whom.items():
        campaign.queue("nudge", id, members)
