"""What each fighter has done and suffered, worked out from the games that are not void."""

from collections import defaultdict
from dataclasses import dataclass, field

from umpire.campaign.confirming import counted_games
from umpire.campaign.ledger import Ledger
from umpire.campaign.state import GameEntry, Mark


@dataclass
class Deeds:
    """One fighter's past. Each list has the latest first, and each number is an index into the history."""

    games: list[int] = field(default_factory=list)
    wins: int = 0
    kills: list[tuple[int, int | str]] = field(default_factory=list)
    """The game, and whom it put out."""
    falls: dict[int, int | str | None] = field(default_factory=dict)
    """Each game in which it was put out, and by whom if that is known."""
    scars: list[Mark] = field(default_factory=list)
    """The injuries that it has rolled, whether or not it still has them."""


def winner_now(ledger: Ledger, number: int, game: GameEntry) -> int | None:
    """Return a game's winning side, after any correction."""
    return ledger.corrections[number].winner if number in ledger.corrections else game.winner


def of_all(ledger: Ledger, since: int = 0, until: int | None = None) -> defaultdict[int, Deeds]:
    """Return the deeds in a stretch of the history, by fighter."""
    found, fighters = defaultdict[int, Deeds](Deeds), ledger.campaign.fighters
    for number, game in counted_games(ledger.campaign, since):
        if until is not None and number >= until:
            continue
        winner = winner_now(ledger, number, game)
        winners = game.sides[winner] if winner is not None and winner >= 0 else []
        for change in game.changes:
            deeds = found[change.fighter]
            deeds.games.append(number)
            deeds.wins += fighters[change.fighter].owner in winners
            if not change.experience:
                deeds.scars += change.gains
        for fall in game.falls:
            if isinstance(fall.who, int):
                found[fall.who].falls[number] = fall.by
            if isinstance(fall.by, int):
                found[fall.by].kills.append((number, fall.who))
    return found


def scars_now(ledger: Ledger, fighter: int, deeds: Deeds) -> list[Mark]:
    """Return the injuries that the fighter still has."""
    return [mark for mark in ledger.fighters[fighter].marks if mark in deeds.scars]
