"""The exact chances of an attack plan, found by rehearsing it on a copy of the battle.

A rehearsal plays the plan with every attack doing as little as it can, which gives the longest run of
attacks. Their odds are then chained. Any other die, such as a move's, is rehearsed once for each face.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import inf, prod
from typing import NamedTuple

from umpire.dice.sources import RandomDice
from umpire.engine.actions import Action, Strike
from umpire.engine.attacks import Matchup, Outcome
from umpire.engine.chances import summed_up
from umpire.engine.game import Game
from umpire.engine.play import Play
from umpire.engine.report import Fact
from umpire.engine.resolving import renamed
from umpire.engine.state import Battle, Model, Order, Plan, copy_of
from umpire.referee.plans import following
from umpire.referee.plans.chaining import Attack, PlanOdds, chained, outcomes

_MOST_REHEARSALS = 24


class PlanForecast(NamedTuple):
    steps: list[Action]
    """The orders that are given, at best."""
    strikes: list[Strike]
    """Those of them that are attacks."""
    odds: PlanOdds | None
    """None where there is no attack, or too many throws come first."""
    exact: bool = True
    """False where one attacker's fortunes may alter another's."""
    steady: bool = True
    """Whether it makes this many attacks however its moves are rolled."""
    singly: Sequence[float] = ()
    """Where the odds of the whole are too much work, each attack's chance to hurt if it came first."""


@lru_cache(2048)
def _mildest(game: Game, matchup: Matchup) -> Outcome:
    """Return the outcome that does least to either model."""
    mine, theirs = matchup.attacker, matchup.target

    def mildness(outcome: Outcome) -> tuple[float, bool, bool, bool]:
        left = game.strength(mine.profile, outcome.attacker) + game.strength(theirs.profile, outcome.target)
        return left, outcome.target == theirs.state, outcome.attacker == mine.state, outcome.detail is None

    return max(outcomes(game, matchup), key=mildness)


def _throw(faces: list[int], thrown: list[tuple[int, int]], sides: int) -> int:
    """Return the next of these faces, or the highest once they are used up, and note it in `thrown`."""
    face = faces[len(thrown)] if len(thrown) < len(faces) else sides
    thrown.append((face, sides))
    return face


class _Rehearsal(Play):
    """A plan played on a copy. Dice other than an attack's show `faces`, and after those their highest."""

    is_recorded = False

    def __init__(
        self, game: Game, battle: Battle, models: Sequence[int], plan: Plan, faces: list[int]
    ) -> None:
        self.thrown: list[tuple[int, int]] = []
        """Each die's face and sides."""
        # Dice that referred back to this would keep each copy alive until the garbage collector ran.
        super().__init__(game, copy_of(battle), RandomDice(partial(_throw, faces, self.thrown)))
        self.steps: list[Action] = []
        self.attacks: list[Attack] = []
        self.actor = models[0]
        own = [self.battle.model(id) for id in models]
        self.alone = len(following.leaders(game, self.ground, own)) == 1
        following.follow_all(self, following.share_out(game, self.ground, own, plan), self.alone, self._note)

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
            self.attacks.append(Attack(len(self.steps), self.actor, model.id, target.id, matchup))
        return _mildest(game, matchup)

    def record_fact(
        self, fact: Fact, template: str, actor: Model | None, target: Model | None, values: dict[str, object]
    ) -> None:
        """Record nothing: nobody reads a rehearsal."""

    @property
    def strikes(self) -> list[Strike]:
        return [step for step in self.steps if isinstance(step, Strike)]

    def fewest_to_come(self) -> int:
        """Count the rehearsals that must follow this one, given that lower throws need no fewer dice."""
        to_come = 0
        for face, sides in self.thrown:
            to_come = to_come * sides + face - 1
        return to_come

    def next_faces(self) -> list[int] | None:
        """Return the faces for the next rehearsal, counting down, or None after the last."""
        faces = [face for face, _ in self.thrown]
        while faces and faces[-1] == 1:
            faces.pop()
        return [*faces[:-1], faces[-1] - 1] if faces else None


def forecast(
    game: Game, battle: Battle, models: Sequence[int], plan: Plan, most_work: float = inf
) -> PlanForecast:
    """Work out what an attack plan would come to in this activation. The battle is not changed.

    `most_work` limits the chaining of a group's attacks. One model's are always worked out.
    """
    assert plan.target is not None
    best = _Rehearsal(game, battle, models, plan, [])
    strikes, rehearsals = best.strikes, [best]
    # Only moves come before an attack, so where the highest throws bring none, no throws do.
    if not strikes or (not best.alone and (best.thrown or any(strike.later for strike in strikes))):
        return PlanForecast(best.steps, strikes, None, steady=not best.thrown)
    while (faces := rehearsals[-1].next_faces()) is not None:
        if len(rehearsals) + rehearsals[-1].fewest_to_come() > _MOST_REHEARSALS:
            return PlanForecast(best.steps, strikes, None, steady=False)
        rehearsals.append(_Rehearsal(game, battle, models, plan, faces))
    weighted = []
    for it in rehearsals:
        if not (each := chained(game, it.attacks, plan.target, inf if best.alone else most_work)):
            matchups = {attack.matchup for attack in best.attacks if attack.victim == plan.target}
            singly = sorted(summed_up(game, one, outcomes(game, one)).hurts for one in matchups)
            return PlanForecast(best.steps, strikes, None, singly=singly)
        weighted.append((each, 1 / prod(sides for _, sides in it.thrown)))
    odds = PlanOdds(
        *(sum(each[field] * chance for each, chance in weighted) for field in range(len(PlanOdds._fields)))
    )
    steady = all(len(it.strikes) == len(strikes) for it in rehearsals)
    return PlanForecast(best.steps, strikes, odds, best.alone or not any(it.melee for it in strikes), steady)
