"""What becomes of the fighters once a result is confirmed."""

from msgspec import Struct

from umpire.campaign import tables
from umpire.campaign.ledger import Ledger, Veteran
from umpire.campaign.state import Change, Fought
from umpire.campaign.tables import Row, Table, Tables
from umpire.dice.sources import Face
from umpire.games.game import Game
from umpire.report import pool
from umpire.words import count


class Part(Struct, frozen=True):
    """One fighter's part in a game."""

    fighter: int
    side: int
    fell: bool
    felled_a_foe: bool = False


class Outcome(Struct, frozen=True):
    parts: list[Part]
    winner: int | None
    """One of the parts' sides, or another side altogether; None for a draw."""


def run(ledger: Ledger, outcome: Outcome, face: Face, by: int, now: int) -> Fought:
    rules = tables.read(ledger.game, ledger.campaign.tables)
    sides: dict[int, dict[int, None]] = {}
    changes = []
    for part in outcome.parts:
        veteran = ledger.veterans[part.fighter]
        sides.setdefault(part.side, {})[veteran.owner] = None
        change = Change(part.fighter)
        if part.fell:
            _recover(ledger.game, rules, change, face)
        else:
            _learn(ledger.game, rules, change, face, veteran, 1 + part.felled_a_foe)
        changes.append(change)
    winner = (
        None
        if outcome.winner is None
        else list(sides).index(outcome.winner)
        if outcome.winner in sides
        else -1
    )
    return Fought([list(members) for members in sides.values()], winner, changes, at=now, by=by)


def _roll(game: Game, what: str, table: Table, change: Change, face: Face) -> Row:
    dice, sides = table.thrown
    faces = [face(sides) for _ in range(dice)]
    row = table.row(sum(faces))
    mark = row.mark(game)
    change.gains += [mark] if mark else []
    change.dead = row.dead or change.dead
    change.misses = max(row.misses, change.misses or 0) or None
    effects = [str(mark or row.name), *[f"misses {count(row.misses, 'game')}"] * bool(row.misses)]
    change.told.append(f"{what} {pool(faces)}: {', '.join(effects)}")
    return row


def _recover(game: Game, rules: Tables, change: Change, face: Face) -> None:
    if _roll(game, "Recovery", rules.recovery, change, face).injury:
        _roll(game, "Injury", rules.injuries, change, face)


def _learn(game: Game, rules: Tables, change: Change, face: Face, veteran: Veteran, experience: int) -> None:
    """One advance a game at most. Any others that are owed follow in later games."""
    change.experience = experience
    change.told.append(f"+{experience} experience")
    if (veteran.experience + experience) // rules.experience_an_advance > veteran.advances:
        change.advances = 1
        _roll(game, "Advance", rules.advances, change, face)
