"""One command in progress: the battle that it changes, its dice, and the facts so far."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic

from msgspec.structs import replace

from umpire.dice.sources import ThrownDice
from umpire.engine import marks, wording
from umpire.engine.attacks import Matchup, Outcome
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.report import Change, Fact, Report, Term, marks_line, total
from umpire.engine.roll_offs import roll_off
from umpire.engine.snapshot import Snapshot
from umpire.engine.state import Battle, C, Model, P, S
from umpire.errors import Refusal

if TYPE_CHECKING:
    from umpire.engine.game import Game

_MOST_RIVALS = 8


def ground_of(game: "Game[P, C]", battle: Battle[P, C, S]) -> Ground[P, C, S]:
    return Map(battle, battle.field, game.square_inches) if battle.field else Ground(battle)


class Play(Generic[P, C, S]):
    """What a rule works with. The battle is a private copy, changed in place, and dropped on a refusal."""

    is_recorded = True
    """False in a plan's rehearsal, so that work done only for the report can be left out."""

    def __init__(self, game: "Game[P, C]", battle: Battle[P, C, S], dice: ThrownDice) -> None:
        self.game = game
        self.battle = battle
        self.dice = dice
        self.ground = ground_of(game, battle)
        self.report = Report()
        self.by_default = False
        """Set while the next fact is a choice that nobody made."""
        self._states = {model.id: model.state for model in battle.models}
        self._dice_recorded = 0
        self._began = Snapshot(battle) if self.is_recorded else None

    def show(self, working: str) -> None:
        """Add a line of working to the next fact, as `dice.tell` does."""
        self.dice.working.append(working)

    def record(
        self,
        kind: str,
        actor: Model[P, C] | None = None,
        target: Model[P, C] | None = None,
        /,
        **values: object,
    ) -> None:
        """Record a fact, with the dice, moves and working since the last one.

        Numbers and strings among the values are kept. Anything else serves only the template.
        """
        template = self.game.wording.get(kind) or wording.TEMPLATES.get(kind)
        if template is None:
            raise LookupError(
                f"{self.game.title} records “{kind}”, so its `wording` needs a template for it."
            )
        self.record_fact(Fact(kind), template, actor, target, values)

    def record_fact(
        self, fact: Fact, template: str, actor: Model | None, target: Model | None, values: dict[str, object]
    ) -> None:
        """Record a fact with a template of its own, as an attack has."""
        fact.actor, fact.target = actor.id if actor else None, target.id if target else None
        fact.values = {name: value for name, value in values.items() if isinstance(value, (int, str))}
        fact.dice, self._dice_recorded = self.dice.faces[self._dice_recorded :], len(self.dice.faces)
        fact.moves, self.ground.walked = self.ground.walked, {}
        fact.by_default, self.by_default = self.by_default, False
        if isinstance(where := values.get("where"), wording.Movement):
            fact.contact = [foe.id for foe in where.contact]
        for role, model in (("actor", actor), ("target", target)):
            if model:
                values[role] = model.name
                fact.changes += self._change_to(model)
        self.report.entries.append(wording.word(fact, template, self.dice.working, values))
        self.dice.working = []

    def _change_to(self, model: Model[P, C]) -> list[Change]:
        """Return the change in the model's strength since it was last in a fact, if there is one."""
        earlier, self._states[model.id] = self._states.get(model.id, model.state), model.state
        if earlier == model.state:
            return []
        before, after = (self.game.strength(model.profile, state) for state in (earlier, model.state))
        return [Change(model.id, before, after)] if before != after else []

    def roll_attack(self, model: Model[P, C], target: Model[P, C], matchup: Matchup[P, C]) -> Outcome[C]:
        """Roll the dice of one attack by the model on the target. A plan's rehearsal replaces this."""
        return self.game.build_attack(matchup)(self.dice)

    def object_to(self, reason: str) -> None:
        """Refuse the action for a reason that arises part of the way through. A table waives it."""
        if not self.battle.at_table:
            raise Refusal(reason)

    def name_marks(self, model: Model[P, C], measure: Callable[[Model[P, C]], object]) -> None:
        """Add a line of working that names the injuries, advances and conditions that change `measure`."""
        if not (model.marks and self.is_recorded):
            return
        now = measure(model)
        counted = marks.touching(
            self.game, model.sheet, model.marks, lambda sheet: measure(replace(model, sheet=sheet)) != now
        )
        if counted and (line := marks_line(model.name, counted)) not in self.dice.working:
            self.show(line)

    def remark(self, small_print: str) -> None:
        """Add a note to the report's small print."""
        if small_print and small_print not in self.report.small_print:
            self.report.small_print.append(small_print)

    def cite_house_rule(self, house_rule: str) -> None:
        if house_rule:
            self.dice.house.append(house_rule)

    def roll_off(self, sides: int, bonuses: dict[int, list[Term]], what: str) -> list[int]:
        """Roll a die for each side in `bonuses`, and show the working. Return the sides, highest first."""
        rollers = list(bonuses)
        names = [self.battle.sides[side] for side in rollers]
        return [rollers[at] for at in roll_off(self.dice, sides, names, list(bonuses.values()), what)]

    def roll_initiative(
        self,
        sides: int,
        bonus: Callable[[list[Model[P, C]]], list[Term]] | None = None,
        what: str = "initiative",
    ) -> list[int]:
        """Roll off for the round, each side adding its models' bonus. Return the sides in order."""
        battle = self.battle
        forces = {side: battle.fighting_models(side) for side in battle.sides_fighting()}
        bonuses = {side: bonus(force) if bonus and force else [] for side, force in forces.items()}
        order = self.roll_off(sides, bonuses, what)
        if bonus:
            for side, terms in bonuses.items():
                self._name_marks_in_bonus(battle.fighting_models(side), bonus, terms)
        self.record("round", round_word=self.game.round_word, round=battle.round, side=battle.sides[order[0]])
        return order

    def _name_marks_in_bonus(
        self, force: list[Model[P, C]], bonus: Callable[[list[Model[P, C]]], list[Term]], terms: list[Term]
    ) -> None:
        """Name the marks of the model that gives a side its bonus, and of a few that otherwise would."""
        if not (marked := [model for model in force if model.marks]):
            return
        giver = next((model for model in force if bonus([model]) == terms), force[0])
        self.name_marks(giver, lambda it: total(bonus([it])))
        for model in [model for model in marked if model is not giver][:_MOST_RIVALS]:
            self.name_marks(model, lambda it: total(bonus([giver, it])))

    def finish(self) -> Report:
        """Return the whole report, or refuse table dice that were never used."""
        dice, report = self.dice, self.report
        dice.finish()
        report.entries[-1].working += dice.working
        if self._began:
            report.earlier = self._began.untold(self.game, self.battle, report)
        report.entries = wording.grouped(self.battle, report.entries)
        report.house, report.faces = list(dict.fromkeys(dice.house)), dice.faces
        if dice.shown and dice.origin:
            report.small_print.insert(0, dice.origin)
        return report
