"""What is shown of a season: its terms, a round, a pairing's card, and the organiser's card."""

from collections.abc import Collection, Iterable

from cogs.ui import controls, text
from cogs.ui.campaigns.season_ids import (
    PairRound,
    PlayPairing,
    RecordPairing,
    SettlePairing,
    SettleRound,
    Verdict,
)
from cogs.ui.controls import Row
from cogs.ui.forces.ids import ChooseEnlisting
from cogs.ui.reply import Reply
from umpire.board import scenario as scenarios
from umpire.campaign import budget, campaign_text, pairings, schedule
from umpire.campaign.state import Campaign, GameEntry, Pairing, Round
from umpire.services.campaigns import rounds
from umpire.services.campaigns.service import CampaignService
from umpire.text.words import clip, count

_SETTLED_AT_ONCE = 4


def users(campaign: Campaign, members: Iterable[int]) -> list[int]:
    return [user for member in members if (user := campaign.members[member].user)]


def _mentions(people: Iterable[int]) -> str:
    return " ".join(f"<@{user}>" for user in people)


def round_name(campaign: Campaign, number: int | None = None) -> str:
    of = f" of {campaign.season.rounds}" if campaign.season.rounds else ""
    return f"{campaign.name}, round {number or len(campaign.rounds)}{of}"


def home_lost(campaign: Campaign) -> str:
    return (
        f"Umpire cannot post in <#{campaign.home}>, the home channel of {text.escape(campaign.name)}. "
        "It is gone, or Umpire may no longer write there. The news and the next deadline are waiting. "
        "To go on, use /campaign season on that server, and choose a channel as its home."
    )


def pair_button(id: int, campaign: Campaign) -> Row:
    """Return the button that pairs the next round, if one can be paired."""
    if campaign.ended or campaign.open_round or not schedule.has_more_rounds(campaign):
        return []
    number = len(campaign.rounds) + 1
    return [controls.button(f"Organiser: pair round {number}", PairRound(id, number))]


def terms(service: CampaignService, heading: str) -> Reply:
    """Say how the campaign is played, and offer the way in."""
    campaign, season, lines = service.campaign, service.campaign.season, [text.bold(heading)]
    if season.points:
        lines.append(f"Each player starts with {season.points:,} points to spend on fighters.")
    else:
        lines.append("There is no limit on what a player enlists. /campaign season sets points.")
    if not campaign.has_rounds:
        lines.append(
            "It has no rounds, so every game scores. Play with /battle new and campaign, or enter a table "
            "game with /campaign record. /campaign season sets rounds."
        )
    else:
        length = f" of up to {count(season.days, 'day')}" if season.days else ""
        how_many = count(season.rounds, "round") if season.rounds else "rounds"
        lines.append(f"It is played in {how_many}{length}. Only paired games score.")
        if not season.days:
            lines.append("The organiser pairs each round, with /campaign round.")
        elif not campaign.rounds:
            lines.append(f"Round 1 is paired <t:{season.starts}:R>, so enlist before then.")
    if campaign.open_round and campaign.open_round.due:
        lines.append(f"Round {len(campaign.rounds)} is to be played by <t:{campaign.open_round.due}:f>.")
    if campaign.home:
        lines.append(
            home_lost(campaign) if campaign.home_lost else f"Its news is posted in <#{campaign.home}>."
        )
    if campaign.ended:
        return Reply("\n".join(lines))
    lines.append("To join, press Enlist a force, or use /campaign join.")
    row = [controls.button("Enlist a force…", ChooseEnlisting(service.id), controls.PRIMARY)]
    return Reply("\n".join(lines), [row + (pair_button(service.id, campaign) if campaign.has_rounds else [])])


def _heading(campaign: Campaign, index: int) -> list[str]:
    round, lines = campaign.rounds[index], [text.bold(round_name(campaign, index + 1))]
    if round.scenario:
        scenario = scenarios.read(round.scenario)
        lines.append(text.escape(clip(f"{scenario.name}. {' '.join(scenario.about.split())}", 600)))
    if round.due:
        lines.append(f"Play by <t:{round.due}:f>.")
    return lines


def opening(campaign: Campaign, index: int) -> Reply:
    lines = _heading(campaign, index)
    if income := campaign.rounds[index].income:
        lines.append(f"Each player has {income:,} more points to spend, with /campaign join.")
    return Reply("\n".join(lines))


def progress(service: CampaignService, pairing: Pairing) -> str:
    """Say how far an open pairing has got. It is empty if nothing has been done."""
    if pairings.waiting_result(service.campaign, pairing):
        return "its result waits for /campaign confirm"
    if not (stored := rounds.battle_of(service, pairing)):
        return ""
    if stored.battle.result:
        return f"its result waits to be confirmed, in <#{stored.channel}>"
    return f"{'being played' if stored.battle.started else 'being set up'} in <#{stored.channel}>"


def play_buttons(id: int, pairing: Pairing, prefix: str = "") -> Row:
    row = [controls.button(f"{prefix}Play by chat", PlayPairing(id, pairing.id), controls.PRIMARY)]
    if not pairing.against_bot:
        row.append(controls.button(f"{prefix}We played at a table", RecordPairing(id, pairing.id)))
    return row


def pairing_card(service: CampaignService, pairing: Pairing, call: str, whom: Collection[int]) -> Reply:
    campaign, round = service.campaign, service.campaign.rounds[-1]
    pings, state = users(campaign, whom), progress(service, pairing)
    lines = [
        text.bold(pairings.title(campaign, pairing)),
        f"{_mentions(pings)}, {call}{state and ': '}{state}.",
    ]
    if round.due:
        lines.append(f"Play by <t:{round.due}:f>.")
    if not pairing.against_bot:
        lines.append(text.escape(budget.balance_line(service.ledger, *pairing.members)))
    name = scenarios.read(round.scenario).name if round.scenario else ""
    lines.append(text.small([round_name(campaign), name]))
    return Reply("\n".join(filter(None, lines)), [play_buttons(service.id, pairing)], pings=pings)


def _line(service: CampaignService, pairing: Pairing) -> str:
    campaign = service.campaign
    if pairing.game is None:
        state = "not played, no points" if pairing.dropped else progress(service, pairing) or "not played yet"
    else:
        game, correction = campaign.history[pairing.game], service.ledger.corrections.get(pairing.game)
        assert isinstance(game, GameEntry)
        told = campaign_text.result(campaign, game.sides, (correction or game).winner)
        state = "void" if correction and correction.void else text.escape(told[0].lower() + told[1:])
    return f"{text.escape(pairings.title(campaign, pairing))}: {state}"


def too_late(service: CampaignService) -> list[str]:
    """Return the line that tells a late joiner why they have no game, if the caller is one."""
    campaign = service.campaign
    if not pairings.joined_too_late(campaign, service.me, service.now):
        return []
    number = len(campaign.rounds)
    more = schedule.has_more_rounds(campaign)
    then = f"You wait for round {number + 1}" if more else "It is the last round"
    return [
        f"Round {number} is past halfway, so you have no game in it. {then}. "
        "The organiser can still give you a game, with /campaign pair."
    ]


def overview(service: CampaignService, round: Round) -> Reply:
    """List the open round's pairings, the caller's first, with the caller's buttons."""
    campaign, own = service.campaign, pairings.of_member(round, service.me)
    lines = _heading(campaign, len(campaign.rounds) - 1) + [home_lost(campaign)] * campaign.home_lost
    lines += too_late(service)
    lines += [_line(service, it) for it in sorted(round.pairings, key=lambda it: it is not own)]
    rows = [play_buttons(service.id, own)] if own and own.is_open else []
    if service.organises:
        settle = SettleRound(service.id, len(campaign.rounds), "show")
        rows.append([controls.button("Settle what is unplayed…", settle)])
    return Reply(text.fit(lines, text.MESSAGE), rows, private=True)


def _verdicts(service: CampaignService, pairing: Pairing, number: int) -> Row:
    one, other = (clip(pairings.name(service.campaign, seat), 20) for seat in pairing.players)
    labels: dict[Verdict, str] = {
        "first": f"{one} wins",
        "second": f"{other} wins",
        "draw": "Draw",
        "unplayed": "No points",
    }
    if pairing.against_bot and (begun := rounds.battle_of(service, pairing)):
        labels = {"second": "Count its result" if begun.battle.result else f"{one} concedes"}
    return [
        controls.button(f"{number}: {label}", SettlePairing(service.id, pairing.id, verdict))
        for verdict, label in labels.items()
        if verdict in ("second", "unplayed") or rounds.may_score(service, pairing)
    ]


def settling(service: CampaignService, number: int, page: int = 0) -> Reply:
    """Return the organiser's card for what is unplayed in a round."""
    campaign = service.campaign
    round, unplayed, name = campaign.rounds[number - 1], campaign.open_pairings, round_name(campaign, number)
    if round.closed is not None or not unplayed:
        if dropped := sum(it.dropped for it in round.pairings):
            how = "is over" if round.closed is not None else "has nothing left to settle"
            return Reply(f"{text.bold(f'{name} {how}')}\nNo points for {count(dropped, 'unplayed game')}.")
        return Reply(text.bold(f"{name}: every game is settled"))
    pings = users(campaign, [campaign.organiser])
    page = controls.page_or_first(page, len(unplayed), _SETTLED_AT_ONCE)
    shown, next_page = controls.paged(enumerate(unplayed, 1), page, _SETTLED_AT_ONCE)
    lines = [
        text.bold(f"{name}: {count(len(unplayed), 'game')} to settle"),
        f"{_mentions(pings)}, give each a result, or end the round with no points for them.",
        *(f"{place}\\. {_line(service, pairing)}" for place, pairing in shown),
    ]
    if any(it.against_bot and rounds.battle_of(service, it) for it in unplayed):
        lines.append("Ending the round makes an unfinished battle against Umpire a defeat for its player.")
    end = SettleRound(service.id, number, "end", due=round.due)
    last = [controls.button("End the round", end, controls.DANGER)]
    if closes := schedule.closes_at(round):
        lines.append(f"The deadline has passed. If you do nothing, the round ends <t:{closes}:R>.")
        extend = SettleRound(service.id, number, "extend")
        last.insert(0, controls.button(f"Allow {rounds.EXTRA_DAYS} more days", extend))
    if next_page is not None:
        more = SettleRound(service.id, number, "show", next_page)
        last.append(controls.button("More games" if next_page else "Back to the start", more))
    return Reply("\n".join(lines), [*(_verdicts(service, it, n) for n, it in shown), last], pings=pings)
