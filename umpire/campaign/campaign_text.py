"""A campaign in plain words."""

from datetime import UTC, datetime

from umpire.campaign import state
from umpire.campaign.ledger import FighterStatus, Ledger, on_both_sides
from umpire.campaign.state import OUTSIDER, Campaign, Change
from umpire.text.words import count, listing


def result(campaign: Campaign, sides: list[list[int]], winner: int | None) -> str:
    names = [listing((campaign.members[member].name for member in side), most=6) for side in sides]
    if winner is None:
        return f"A draw for {listing(names)}"
    if winner == OUTSIDER:
        return f"A defeat for {listing(names)}"
    losers = names[:winner] + names[winner + 1 :]
    return f"A win for {names[winner]} over {listing(losers)}" if losers else f"A win for {names[winner]}"


def change(campaign: Campaign, made: Change) -> str:
    return f"{campaign.fighters[made.fighter].name}: {'; '.join(made.told)}"


def latest(campaign: Campaign) -> list[str]:
    """Return the newest entry's heading, and then any detail."""
    return _entry(campaign, len(campaign.history) - 1, corrected=False)


def _entry(campaign: Campaign, number: int, corrected: bool) -> list[str]:
    it, detail = campaign.history[number], []
    if isinstance(it, state.GameEntry):
        what = result(campaign, it.sides, it.winner)
        if corrected:
            what += " (since corrected)"
        if unscored := sorted(on_both_sides(it)):
            names = listing(campaign.members[member].name for member in unscored)
            what += f". No points for {names}, who played on both sides"
        detail = [change(campaign, made) for made in it.changes]
    elif isinstance(it, state.ResultCorrection):
        game = campaign.history[it.entry]
        assert isinstance(game, state.GameEntry)
        now = "void" if it.void else f"corrected. {result(campaign, game.sides, it.winner)}"
        what = f"#{it.entry + 1} is {now}"
    elif isinstance(it, state.FighterAdjustment):
        what = change(campaign, it.change)
    elif isinstance(it, state.PointsAdjustment):
        what = f"{campaign.members[it.member].name}: {it.points:+} in the standings"
    else:
        what = it.what if it.member is None else f"{campaign.members[it.member].name} {it.what}"
        detail = list(it.remarks)
    if it.reason:
        detail.append(f"Reason: {it.reason}")
    return [f"#{number + 1} {what}", *detail]


def history(ledger: Ledger, number: int) -> list[str]:
    it = ledger.campaign.history[number]
    heading, *detail = _entry(ledger.campaign, number, corrected=number in ledger.corrections)
    signed = f"{datetime.fromtimestamp(it.at, UTC):%Y-%m-%d}, {ledger.campaign.members[it.by].name}"
    played = [f"Every die: /battle log number:{it.battle}"] if it.battle is not None else []
    return [f"{heading} ({signed})", *detail, *played]


def standings(ledger: Ledger) -> list[str]:
    lines = []
    for place, standing in enumerate(ledger.standings(), 1):
        member, force = ledger.campaign.members[standing.member], ledger.force_points(standing.member)
        record = f"{standing.won} won, {standing.drawn} drawn, {standing.lost} lost"
        notes = f" · force {force:,}" if force else ""
        if not member.playing:
            notes += " · has left"
        lines.append(f"{place}. {member.name}: {count(standing.points, 'point')} ({record}){notes}")
    return lines


def fighter_lines(ledger: Ledger, it: FighterStatus, in_battle: bool) -> list[str]:
    notes = [count(it.games, "game"), f"{it.experience} experience", *map(str, it.marks)]
    if it.misses:
        notes.append(f"misses {count(it.misses, 'game')}")
    if in_battle:
        notes.append("in a battle")
    return [f"{it.name}: {', '.join(notes)}", it.as_fielded(ledger.game).details]


def roll_of_honour(ledger: Ledger, member: int | None) -> list[str]:
    return [
        f"{it.name}, of {ledger.campaign.members[it.owner].name}: "
        f"{'retired' if it.died is None else f'died in #{it.died + 1}'}, after {count(it.games, 'game')}"
        for it in ledger.fighters
        if not it.serving and member in (None, it.owner)
    ]
