"""A campaign in plain words."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from umpire.campaign import fighter_labels, state
from umpire.campaign.ledger import FighterStatus, Ledger, on_both_sides
from umpire.campaign.rankings import Ranking
from umpire.campaign.state import OUTSIDER, Campaign, Change, GameEntry
from umpire.text.words import count, listing

AT_DEADLINE = "The round’s time ran out"
"""The reason given for a battle against the bot that was counted with nobody asking."""


def result(campaign: Campaign, sides: list[list[int]], winner: int | None) -> str:
    names = [listing((campaign.members[member].name for member in side), most=6) for side in sides]
    if winner is None:
        return f"A draw for {listing(names)}"
    if winner == OUTSIDER:
        return f"A defeat for {listing(names)}"
    losers = names[:winner] + names[winner + 1 :]
    return f"A win for {names[winner]} over {listing(losers)}" if losers else f"A win for {names[winner]}"


def game_result(campaign: Campaign, game: GameEntry, winner: int | None) -> str:
    words = result(campaign, game.sides, winner)
    if game.awarded:
        return f"{words}, given without a game"
    return f"{words} against Umpire" if game.against_bot else words


def game_heading(campaign: Campaign, game: GameEntry, corrected: bool = False) -> str:
    """Give a game's result as it was confirmed, and say who scored nothing for it."""
    what = game_result(campaign, game, game.winner) + (" (since corrected)" if corrected else "")
    if game.unpaired:
        return f"{what}. No points, as it was not a paired game"
    if unscored := sorted(on_both_sides(game)):
        names = listing(campaign.members[member].name for member in unscored)
        what += f". No points for {names}, who played on both sides"
    return what


def change(names: Sequence[str] | Mapping[int, str], made: Change) -> str:
    return f"{names[made.fighter]}: {'; '.join(made.told)}"


def consequences(names: Sequence[str], game: GameEntry) -> list[str]:
    """List the deaths, injuries and advances of a game, without the dice."""
    dead, hurt, advanced = [], [], []
    for made in game.changes:
        name, marks = names[made.fighter], [mark.name for mark in made.gains]
        if made.dead:
            dead.append(name)
        elif made.experience and marks:
            advanced.append(f"{name} gains {listing(marks)}")
        elif marks or made.misses:
            effects = [f"suffers {listing(marks)}"] if marks else []
            effects += [f"misses {count(made.misses, 'game')}"] if made.misses else []
            hurt.append(f"{name} {' and '.join(effects)}")
    lists = {"† Dead": dead, "Hurt": hurt, "Advances": advanced}
    return [f"{title}: {listing(items, most=5)}." for title, items in lists.items() if items]


def latest(campaign: Campaign) -> list[str]:
    """Return the newest entry's heading, and then any detail."""
    return _entry(
        campaign, fighter_labels.labels(campaign), len(campaign.history) - 1, corrected=False, brief=False
    )


def _entry(campaign: Campaign, names: Sequence[str], number: int, corrected: bool, brief: bool) -> list[str]:
    it, detail = campaign.history[number], []
    if isinstance(it, GameEntry):
        what = game_heading(campaign, it, corrected)
        if brief:
            detail = consequences(names, it)
        else:
            detail = [f"{campaign.members[told.member].name}’s account: {told.words}" for told in it.accounts]
            detail += [change(names, made) for made in it.changes]
    elif isinstance(it, state.ResultCorrection):
        game = campaign.history[it.entry]
        assert isinstance(game, GameEntry)
        now = "void" if it.void else f"corrected. {game_result(campaign, game, it.winner)}"
        what = f"Game #{it.entry + 1} is {now}"
    elif isinstance(it, state.FighterAdjustment):
        what = change(names, it.change)
    elif isinstance(it, state.PointsAdjustment):
        what = f"{campaign.members[it.member].name}: {it.points:+} in the standings"
    else:
        what = it.what if it.member is None else f"{campaign.members[it.member].name} {it.what}"
        detail = list(it.remarks)
    if it.reason:
        detail.append(f"Reason: {it.reason}")
    return [f"#{number + 1} {what}", *detail]


def history(ledger: Ledger, names: Sequence[str], number: int, brief: bool = False) -> list[str]:
    """Return an entry's heading and detail. A `brief` one has no dice and no accounts."""
    it = ledger.campaign.history[number]
    heading, *detail = _entry(ledger.campaign, names, number, number in ledger.corrections, brief)
    automatic = isinstance(it, GameEntry) and it.against_bot and it.reason == AT_DEADLINE
    by = "automatic" if automatic else ledger.campaign.members[it.by].name
    signed = f"{datetime.fromtimestamp(it.at, UTC):%Y-%m-%d}, {by}"
    played = [f"Every die: /battle log number:{it.battle}"] if it.battle is not None else []
    return [f"{heading} ({signed})", *detail, *played]


def standing(ledger: Ledger, place: Ranking) -> str:
    it, force = place.record, ledger.force_cost(place.record.member)
    notes = f" · force {force}" if force else ""
    if not ledger.campaign.members[it.member].playing:
        notes += " · has left"
    record = f"{it.won} won, {it.drawn} drawn, {it.lost} lost"
    return f"{place.label} {place.name}: {count(it.points, 'point')} ({record}){notes}"


def fighter_line(it: FighterStatus, in_battle: bool) -> str:
    notes = [count(it.games, "game"), f"{it.experience} experience", *map(str, it.marks[:3])]
    if it.marks[3:]:
        notes.append(f"{len(it.marks) - 3} more on its card")
    if it.misses:
        notes.append(f"misses {count(it.misses, 'game')}")
    if in_battle:
        notes.append("in a battle")
    return f"{it.name}: {', '.join(notes)}"


def honour_line(ledger: Ledger, it: FighterStatus) -> str:
    fate = "retired" if it.died is None else f"died in #{it.died + 1}"
    return f"{it.name}, of {ledger.campaign.members[it.owner].name}: {fate}, after {count(it.games, 'game')}"
