"""What becomes of the fighters once a result is confirmed."""

from msgspec import Struct

from umpire.campaign import tables
from umpire.campaign.ledger import FighterStatus, Ledger
from umpire.campaign.state import OUTSIDER, Change, GameEntry, Mark, Part
from umpire.campaign.tables import Row, Table, Tables
from umpire.dice.sources import RollDie
from umpire.engine.game import Game
from umpire.engine.report import pool
from umpire.text.words import count

MISSES_INSTEAD = 2
"""The games missed for an injury, when the table has none that would change the fighter."""


class GameResult(Struct, frozen=True):
    parts: list[Part]
    winner: int | None
    """One of the parts' sides, or another side altogether; None for a draw."""


def run(ledger: Ledger, result: GameResult, face: RollDie, by: int, now: int) -> GameEntry:
    """Roll for every fighter that took part, and return the game's entry for the history."""
    rules = tables.read(ledger.game, ledger.campaign.tables)
    sides: dict[int, dict[int, None]] = {}
    changes = []
    for part in result.parts:
        fighter = ledger.fighters[part.fighter]
        sides.setdefault(part.side, {})[fighter.owner] = None
        rolls = _FighterRolls(ledger.game, rules, face, fighter)
        if fighter.died is not None:
            changes.append(Change(fighter.id, [f"has no aftermath, having died in #{fighter.died + 1}"]))
        else:
            changes.append(rolls.recover() if part.fell else rolls.gain_experience())
    winner = result.winner
    if winner is not None:
        winner = list(sides).index(winner) if winner in sides else OUTSIDER
    return GameEntry([list(members) for members in sides.values()], winner, changes, at=now, by=by)


class _FighterRolls:
    """One fighter's rolls on the tables, and the change that they make."""

    def __init__(self, game: Game, rules: Tables, face: RollDie, fighter: FighterStatus) -> None:
        self.game, self.rules, self.face, self.fighter = game, rules, face, fighter
        self.change = Change(fighter.id)

    def recover(self) -> Change:
        if self._roll("Recovery", self.rules.recovery).injury:
            self._roll("Injury", self.rules.injuries)
        return self.change

    def gain_experience(self) -> Change:
        """Add 1 experience, and roll one advance if it is owed. Any more follow in later games."""
        change, fighter = self.change, self.fighter
        change.experience = 1
        change.told.append("+1 experience")
        if (fighter.experience + 1) // self.rules.experience_an_advance > fighter.advances:
            row = self._roll("Advance", self.rules.advances)
            change.advances = int(bool(change.gains or change.misses or not row.change))
            if not change.advances:
                change.told.append("the advance is kept for a later game")
        return change

    def _roll(self, what: str, table: Table) -> Row:
        change, (dice, sides) = self.change, table.thrown
        faces = [self.face(sides) for _ in range(dice)]
        row = table.row(total := table.total(faces))
        effect, misses = row.name, row.misses
        if rolled := row.mark(self.game):
            mark = self._first_effective_mark(table, row, rolled)
            change.gains += [mark] if mark else []
            effect = str(mark) if mark == rolled else f"{row.name} would change nothing"
            if mark and mark != rolled:
                effect += f", so {mark} instead"
            elif not mark and self.rules.harms(table, row, rolled):
                effect, misses = f"{effect}, so laid up instead", max(misses, MISSES_INSTEAD)
        change.dead = row.dead or change.dead
        if misses:
            change.misses = max(misses, change.misses or 0, self.fighter.misses)
            effect += f", misses {count(misses, 'game')}"
        shown = f"{pool(faces)} = {total}" if table.is_d66 else pool(faces)
        change.told.append(f"{what} {shown}: {effect}")
        return row

    def _first_effective_mark(self, table: Table, row: Row, rolled: Mark) -> Mark | None:
        """Return the first mark that changes the fighter, from the row rolled, wrapping round the table.

        Harm stands in only for harm, and gain for gain.
        """
        start, harm = table.rows.index(row), self.rules.harms(table, row, rolled)
        marks = ((other, other.mark(self.game)) for other in table.rows[start:] + table.rows[:start])
        alike = (mark for other, mark in marks if mark and self.rules.harms(table, other, mark) == harm)
        return next((m for m in alike if self.fighter.is_changed_by(self.game, m, self.change.gains)), None)
