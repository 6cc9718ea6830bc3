"""What becomes of the fighters once a result is confirmed."""

from collections.abc import Callable, Iterator
from itertools import permutations

from msgspec import Struct

from umpire.campaign import advances, budget, tables
from umpire.campaign.ledger import FighterStatus, Ledger
from umpire.campaign.state import OUTSIDER, Change, Fall, GameEntry, Mark, Part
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
    bots_force: int | None = None
    """What Umpire's force cost, if it played the other side."""
    falls: Callable[[], list[Fall]] | None = None
    """Reads who fell to whom from a battle's log, which is slow. A recorded game has no log."""
    given_up: bool = False
    """Whether it was conceded to Umpire. That earns nothing, or it would be a safe way to advance."""


def run(ledger: Ledger, result: GameResult, face: RollDie, by: int, now: int) -> GameEntry:
    """Roll for every fighter that took part, and return the game's entry for the history."""
    rules = tables.read(ledger.game, ledger.campaign.tables)
    sides: dict[int, dict[int, None]] = {}
    changes, helped = [], None if result.given_up else _underdog(ledger, result)
    for part in result.parts:
        fighter = ledger.fighters[part.fighter]
        sides.setdefault(part.side, {})[fighter.owner] = None
        rolls = _FighterRolls(ledger.game, rules, face, fighter)
        if fighter.died is not None:
            changes.append(Change(fighter.id, [f"has no aftermath, having died in #{fighter.died + 1}"]))
        elif result.given_up and not part.fell:
            changes.append(Change(fighter.id, ["no experience, as the game was given up"]))
        else:
            extra = helped.experience if helped and helped.member == fighter.owner else 0
            changes.append(rolls.recover() if part.fell else rolls.gain_experience(extra))
    winner = result.winner
    if winner is not None:
        winner = list(sides).index(winner) if winner in sides else OUTSIDER
    game = GameEntry([list(members) for members in sides.values()], winner, changes, at=now, by=by)
    game.against_bot = result.bots_force is not None
    game.falls = result.falls() if result.falls else [Fall(it.fighter) for it in result.parts if it.fell]
    if helped:
        game.underdog, game.underdog_pay = helped.member, helped.pay
    return game


def _underdog(ledger: Ledger, result: GameResult) -> budget.UnderdogHelp | None:
    """Return the help due in a game of one against one. Where there are rounds, it must be a pairing's."""
    campaign = ledger.campaign
    if not campaign.season.points:
        return None
    forces: dict[tuple[int, int], list[int]] = {}
    for part in result.parts:
        forces.setdefault((ledger.fighters[part.fighter].owner, part.side), []).append(part.fighter)
    members = {member for member, _ in forces}
    if campaign.has_rounds and all(set(it.members) != members for it in campaign.open_pairings):
        return None
    if result.bots_force is not None:
        [((member, _), fielded), *others] = forces.items()
        return None if others else budget.help_for(ledger, member, result.bots_force, fielded)
    if not len(forces) == len(members) == len({side for _, side in forces}) == 2:
        return None
    for ((member, _), fielded), (_, enemies) in permutations(forces.items()):
        enemy = budget.strength(ledger, (ledger.fighters[id] for id in enemies))
        if due := budget.help_for(ledger, member, enemy, fielded):
            return due
    return None


class _FighterRolls:
    """One fighter's rolls on the tables, and the change that they make."""

    def __init__(self, game: Game, rules: Tables, face: RollDie, fighter: FighterStatus) -> None:
        self.game, self.rules, self.face, self.fighter = game, rules, face, fighter
        self.change = Change(fighter.id)

    def recover(self) -> Change:
        if self._roll("Recovery", self.rules.recovery).injury:
            self._roll("Injury", self.rules.injuries)
        return self.change

    def gain_experience(self, extra: int) -> Change:
        """Add 1 experience and an underdog's `extra`, and roll one advance if it is owed."""
        change, fighter = self.change, self.fighter
        change.experience = 1 + extra
        change.told.append(f"+{change.experience} experience")
        if (fighter.experience + change.experience) // self.rules.experience_an_advance > fighter.advances:
            row = self._roll("Advance", self.rules.advances)
            change.advances = int(bool(change.gains or change.misses or not row.change))
            if not change.advances:
                change.told.append("the advance is kept for a later game")
            elif self.rules.choice.advances and not (change.dead or change.misses):
                self._roll_other_advance()
        return change

    def _roll_other_advance(self) -> None:
        """Roll a second advance for the player to choose instead. A repeat gives way to the next one down."""
        change, table = self.change, self.rules.advances
        row, shown = self._throw(table)
        rolled = None if row.dead or row.misses else row.mark(self.game)
        if not rolled:
            change.told.append(f"or {shown}: {row.name}, which is not taken")
            return
        first = {(mark.statistic, mark.by) for mark in change.gains}
        others = (it for it in self._alike(table, row, rolled) if (it.statistic, it.by) not in first)
        if not (other := next((it for it in others if self.fighter.is_changed_by(self.game, it)), None)):
            change.told.append(f"or {shown}: nothing different")
            return
        change.told.append(f"or {shown}: {other}" + ("" if other == rolled else f", in place of {row.name}"))
        if change.gains:
            change.other_advance = other
            change.told.append(advances.taken(change.gains[-1]))
        elif not self.rules.harms(table, row, rolled):
            change.gains = [other]
            change.told.append(advances.taken(other))

    def _throw(self, table: Table) -> tuple[Row, str]:
        """Return the row that the dice give, and the dice as they are shown."""
        dice, sides = table.thrown
        faces = [self.face(sides) for _ in range(dice)]
        total = table.total(faces)
        return table.row(total), f"{pool(faces)} = {total}" if table.is_d66 else pool(faces)

    def _roll(self, what: str, table: Table) -> Row:
        change, (row, shown) = self.change, self._throw(table)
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
        change.told.append(f"{what} {shown}: {effect}")
        return row

    def _first_effective_mark(self, table: Table, row: Row, rolled: Mark) -> Mark | None:
        marks = self._alike(table, row, rolled)
        return next((m for m in marks if self.fighter.is_changed_by(self.game, m, self.change.gains)), None)

    def _alike(self, table: Table, row: Row, rolled: Mark) -> Iterator[Mark]:
        """Yield the mark rolled and then those that can stand in for it, wrapping round the table.

        Harm stands in only for harm, and gain for gain.
        """
        start, harm = table.rows.index(row), self.rules.harms(table, row, rolled)
        marks = ((other, other.mark(self.game)) for other in table.rows[start:] + table.rows[:start])
        return (mark for other, mark in marks if mark and self.rules.harms(table, other, mark) == harm)
