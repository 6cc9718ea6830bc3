"""One action in progress: the battle that it changes, its dice, and what it has said so far."""

from typing import TYPE_CHECKING, Generic

from umpire.dice.requests import RollOff
from umpire.dice.sources import ThrownDice
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.report import Report, ReportEntry, Term, die_sum, marks_line, total
from umpire.engine.state import Battle, C, Model, P, S
from umpire.text.words import listing

if TYPE_CHECKING:
    from umpire.engine.game import Game


def ground_of(game: "Game[P, C]", battle: Battle[P, C, S]) -> Ground[P, C, S]:
    return Map(battle, battle.field, game.square_inches) if battle.field else Ground(battle)


class Play(Generic[P, C, S]):
    """The battle is a private copy, changed in place. If anything is refused, the copy is dropped."""

    def __init__(self, game: "Game[P, C]", battle: Battle[P, C, S], dice: ThrownDice) -> None:
        self.game = game
        self.battle = battle
        self.dice = dice
        self.ground = ground_of(game, battle)
        self.report = Report()

    def show(self, working: str) -> None:
        """Adds a line of working, as `dice.tell` does."""
        self.dice.working.append(working)

    def say(self, verdict: str) -> None:
        """Gives a verdict. It heads all the working shown since the last one."""
        self.report.entries.append(ReportEntry(verdict, self.dice.working))
        self.dice.working = []

    def name_marks(self, *models: Model[P, C]) -> None:
        """Says which of the numbers in use come from a campaign."""
        for model in models:
            if model.marks and (line := marks_line(model.name, model.marks)) not in self.dice.working:
                self.show(line)

    def remark(self, small_print: str) -> None:
        if small_print and small_print not in self.report.small_print:
            self.report.small_print.append(small_print)

    def cite_house_rule(self, house_rule: str) -> None:
        if house_rule:
            self.dice.house.append(house_rule)

    def roll_off(self, sides: int, bonuses: dict[int, list[Term]], what: str) -> list[int]:
        """Each side in `bonuses` rolls a die, and the working is shown. Gives the sides, highest first."""
        rollers = list(bonuses)
        names = [self.battle.sides[side] for side in rollers]
        request = RollOff(sides, tuple(map(total, bonuses.values())))
        ranked = self.dice.roll(request, f"{what} ({listing(names, 'then')})")
        for faces in self.dice.throws[:1]:
            for name, face, parts in zip(names, faces, bonuses.values(), strict=True):
                self.show(f"{name} {die_sum(face, parts)}")
        for faces in self.dice.throws[1:]:
            self.show(f"Tied, and rolled again: {' against '.join(f'🎲{face}' for face in faces)}")
            self.cite_house_rule("a tie is rolled again")
        return [rollers[index] for index in ranked]

    def finish(self) -> Report:
        """The whole report. Table dice that were never used are refused here."""
        dice, report = self.dice, self.report
        dice.finish()
        report.entries[-1].working += dice.working
        report.house, report.faces = list(dict.fromkeys(dice.house)), dice.faces
        if dice.shown and dice.origin:
            report.small_print.insert(0, dice.origin)
        return report
