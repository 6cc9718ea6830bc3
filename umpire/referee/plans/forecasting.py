"""The exact chances of an attack plan, found by rehearsing it on a copy of the battle.

A rehearsal plays the plan with every attack doing as little as it can, which gives the longest run of
attacks. Their odds are then chained. Any other die, such as a move's, is rehearsed once for each face.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from umpire.dice.odds import chances
from umpire.dice.sources import RandomDice
from umpire.engine.actions import Action, Strike, renamed
from umpire.engine.attacks import Matchup, Outcome
from umpire.engine.game import Game
from umpire.engine.play import Play
from umpire.engine.report import Fact
from umpire.engine.state import Battle, Condition, Model, Order, Plan
from umpire.odds.rulings import copy_of
from umpire.referee.plans import following

_MOST_REHEARSALS = 24


class Odds(NamedTuple):
    hurts: float
    fells: float
    risks: float
    """The chance that the attacker is put out or, of several, that any is."""


class Forecast(NamedTuple):
    steps: list[Action]
    """The orders that are given, at best."""
    strikes: list[Strike]
    """Those of them that are attacks."""
    odds: Odds | None
    """None where there is no attack, or too many throws come first."""
    exact: bool = True
    """False where one attacker's fortunes may alter another's."""
    steady: bool = True
    """Whether it makes this many attacks however its moves are rolled."""


class _Attack(NamedTuple):
    step: int
    """Which order it is part of."""
    actor: int
    """Whose order that is. The attack may be a foe's answer to it."""
    attacker: int
    victim: int
    matchup: Matchup


@lru_cache(2048)
def _outcomes(game: Game, matchup: Matchup) -> Mapping[Outcome, float]:
    return chances(game.build_attack(matchup))


class _Rehearsal(Play):
    """A plan played on a copy. Dice other than an attack's show `faces`, and after those their highest."""

    def __init__(
        self, game: Game, battle: Battle, models: Sequence[int], plan: Plan, faces: list[int]
    ) -> None:
        super().__init__(game, copy_of(battle), RandomDice(self._face))
        self.faces = faces
        self.thrown: list[tuple[int, int]] = []
        """Each die's face and sides."""
        self.steps: list[Action] = []
        self.attacks: list[_Attack] = []
        self.actor = models[0]
        own = [self.battle.model(id) for id in models]
        self.alone = len(following.leaders(game, self.ground, own)) == 1
        following.follow_all(self, following.share_out(game, self.ground, own, plan), self.alone, self._note)

    def _face(self, sides: int) -> int:
        face = self.faces[len(self.thrown)] if len(self.thrown) < len(self.faces) else sides
        self.thrown.append((face, sides))
        return face

    def _note(self, order: Order) -> None:
        action, model = self.game.action(order.action, self.battle), self.battle.model(order.model)
        self.steps.append(action)
        self.actor = model.id
        if isinstance(action, Strike) and action.later:
            target = self.ground.target_of(order)
            self.roll_attack(model, target, action.matchup(self.ground, model, target, order))

    def roll_attack(self, model: Model, target: Model, matchup: Matchup) -> Outcome:
        game, matchup = self.game, renamed(matchup, "", "")
        if self.actor in (model.id, target.id):
            self.attacks.append(_Attack(len(self.steps), self.actor, model.id, target.id, matchup))

        def mildness(outcome: Outcome) -> tuple[float, bool, bool, bool]:
            left = game.strength(model.profile, outcome.attacker) + game.strength(
                target.profile, outcome.target
            )
            return (
                left,
                outcome.target == target.state,
                outcome.attacker == model.state,
                outcome.detail is None,
            )

        return max(_outcomes(game, matchup), key=mildness)

    def record_fact(
        self, fact: Fact, template: str, actor: Model | None, target: Model | None, values: dict[str, object]
    ) -> None:
        """Record nothing: nobody reads a rehearsal."""

    @property
    def strikes(self) -> list[Strike]:
        return [step for step in self.steps if isinstance(step, Strike)]

    def next_faces(self) -> list[int] | None:
        """Return the faces for the next rehearsal, counting down, or None after the last."""
        faces = [face for face, _ in self.thrown]
        while faces and faces[-1] == 1:
            faces.pop()
        return [*faces[:-1], faces[-1] - 1] if faces else None


class _Course(NamedTuple):
    """One way that the attacks so far may have gone."""

    target: Condition | None = None
    """The target's condition, once an attack has changed it."""
    hurt: tuple[int, int, Condition] | None = None
    """The latest actor to be hurt, at which step, and its condition."""
    fallen: bool = False


def _onward(game: Game, course: _Course, attack: _Attack, target: int) -> Iterator[tuple[_Course, float]]:
    """Yield what may follow from one more attack, with its chance."""
    hurt = course.hurt if course.hurt and course.hurt[0] == attack.actor else None
    if (course.target and course.target.out) or (hurt and (hurt[1] < attack.step or hurt[2].out)):
        yield course, 1.0
        return
    known = {target: course.target, attack.actor: hurt[2] if hurt else None}
    mine, theirs = attack.matchup.attacker, attack.matchup.target
    mine = replace(mine, state=known.get(attack.attacker) or mine.state)
    theirs = replace(theirs, state=known.get(attack.victim) or theirs.state)
    for outcome, chance in _outcomes(game, replace(attack.matchup, attacker=mine, target=theirs)).items():
        after = course
        for id, was, now in (
            (attack.attacker, mine, outcome.attacker),
            (attack.victim, theirs, outcome.target),
        ):
            if id == attack.victim == target and now != was.state:
                after = after._replace(target=now)
            elif id == attack.actor and game.strength(was.profile, now) < game.strength(
                was.profile, was.state
            ):
                after = after._replace(hurt=(id, attack.step, now), fallen=after.fallen or now.out)
        yield after, chance


@lru_cache(1024)
def _chained(game: Game, attacks: tuple[_Attack, ...], target: int) -> Odds:
    courses = {_Course(): 1.0}
    for attack in attacks:
        onward: dict[_Course, float] = defaultdict(float)
        for course, reached in courses.items():
            for after, chance in _onward(game, course, attack, target):
                onward[after] += reached * chance
        courses = onward
    struck = next((attack.matchup.target for attack in attacks if attack.victim == target), None)
    hurts = fells = 0.0
    for course, chance in courses.items():
        if struck and course.target:
            before, now = (game.strength(struck.profile, it) for it in (struck.state, course.target))
            hurts, fells = hurts + chance * (now < before), fells + chance * course.target.out
    return Odds(hurts, fells, sum(chance for course, chance in courses.items() if course.fallen))


def forecast(game: Game, battle: Battle, models: Sequence[int], plan: Plan) -> Forecast:
    """Work out what an attack plan would come to in this activation. The battle is not changed."""
    assert plan.target is not None
    best = _Rehearsal(game, battle, models, plan, [])
    strikes, rehearsals = best.strikes, [best]
    # Only moves come before an attack, so where the highest throws bring none, no throws do.
    if not strikes or (not best.alone and (best.thrown or any(strike.later for strike in strikes))):
        return Forecast(best.steps, strikes, None, steady=not best.thrown)
    while (faces := rehearsals[-1].next_faces()) is not None:
        if len(rehearsals) == _MOST_REHEARSALS:
            return Forecast(best.steps, strikes, None, steady=False)
        rehearsals.append(_Rehearsal(game, battle, models, plan, faces))
    weighted = [
        (_chained(game, tuple(it.attacks), plan.target), 1 / prod(sides for _, sides in it.thrown))
        for it in rehearsals
    ]
    odds = Odds(
        *(sum(each[field] * chance for each, chance in weighted) for field in range(len(Odds._fields)))
    )
    steady = all(len(it.strikes) == len(strikes) for it in rehearsals)
    return Forecast(best.steps, strikes, odds, best.alone or not any(it.melee for it in strikes), steady)
