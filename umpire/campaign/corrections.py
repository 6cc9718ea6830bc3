"""The corrections that the organiser's menus offer, each in the words that /campaign adjust takes."""

from typing import NamedTuple

from umpire.campaign import adjusting, tables
from umpire.campaign.ledger import FighterStatus, Ledger
from umpire.campaign.state import Campaign, FighterAdjustment, PointsAdjustment, ResultCorrection
from umpire.text.words import count

POINTS, ORGANISER = "points ", "organiser"


class Offer(NamedTuple):
    label: str
    words: str
    asks: str = ""
    """What must be typed to complete `words`, if anything."""


def made(campaign: Campaign) -> int:
    """Count the corrections in the history."""
    return sum(
        isinstance(it, ResultCorrection | FighterAdjustment | PointsAdjustment) for it in campaign.history
    )


def for_game(ledger: Ledger, index: int) -> list[Offer]:
    results = adjusting.results(ledger, adjusting.game_at(ledger, index + 1))
    wins = [Offer(f"A win for {name}", name) for name, side in results.items() if side is not None]
    return [*wins, Offer("A draw", "draw"), Offer("Void: strike out the game and its aftermath", "void")]


def for_fighter(ledger: Ledger, it: FighterStatus) -> list[Offer]:
    offers = [
        Offer("Mark as dead", "dead") if it.died is None else Offer("Bring back to life", "alive"),
        Offer("Bring out of retirement", "serving") if it.retired else Offer("Retire", "retired"),
        *([Offer("End the rest", "misses 0")] if it.misses else []),
        *(
            Offer(f"Sit out {count(games, 'game')}", f"misses {games}")
            for games in (1, 2)
            if games != it.misses
        ),
        Offer("Add 1 experience", "experience +1"),
        *([Offer("Take off 1 experience", "experience -1")] if it.experience else []),
        Offer("Rename…", "name: ", "The new name"),
        Offer("Set the profile…", "profile: ", "The profile, with its injuries and advances"),
        *(Offer(f"Remove {mark}", f"remove {mark.name}") for mark in it.marks),
    ]
    rules = tables.read(ledger.game, ledger.campaign.tables)
    marks = (row.mark(ledger.game) for table in (rules.injuries, rules.advances) for row in table.rows)
    offers += [
        Offer(f"Give {mark}", f"{mark.name}: {mark.statistic} {mark.by:+}")
        for mark in marks
        if mark and it.is_changed_by(ledger.game, mark)
    ]
    return list({offer.words: offer for offer in offers}.values())


def for_player(campaign: Campaign, member: int) -> list[Offer]:
    it, offers = campaign.members[member], []
    if it.playing:
        offers += [Offer(f"Add {count(points, 'point')}", f"{POINTS}{points}") for points in (1, 2, 3)]
        offers += [Offer(f"Take off {count(points, 'point')}", f"{POINTS}-{points}") for points in (1, 2, 3)]
    offers.append(
        Offer("Readmit", "readmitted") if it.removed else Offer("Remove from the campaign", "removed")
    )
    if member != campaign.organiser and not it.removed:
        offers.append(Offer("Make the organiser", ORGANISER))
    return offers
