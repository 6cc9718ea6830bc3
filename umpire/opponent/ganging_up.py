"""Where numbers tell in a melee, friends close in before the blow is struck."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil

from umpire.board import grid, paths
from umpire.engine import orders
from umpire.engine.actions import Move, Strike, Timing
from umpire.engine.map import Map
from umpire.engine.state import Model, Order, square_of
from umpire.opponent.appraisal import MOST_HELPERS, Appraisal
from umpire.opponent.destination import prize_for

_ATTACK_LOST = 0.04
"""The price of a move that leaves the helper an attack fewer."""
_ANY_MOVE = 0.01
_MOST_BLOWS = 3.0
"""Helpers stay until the foe falls, so their price is shared among up to this many attacks."""


class Helpers:
    """Those who could still be sent to help, out of the models that can act."""

    def __init__(self, view: Appraisal, models: list[Model]) -> None:
        self.view, self.ground, self.models = view, view.ground, models
        self._near: dict[Model, list[Model]] = {}

    def help(self, strike: Strike, model: Model, target: Model) -> tuple[float, Sequence[Model]]:
        """The most that helpers add to this attack, less the price of their moves, and who they are."""
        view = self.view
        if not (view.numbers_tell and strike.melee and strike.cost) or target.sheet.fixture:
            return 0.0, ()
        there = view.helpers(model, target)
        helpers = [friend for friend in self.near(target) if friend is not model][
            : max(0, MOST_HELPERS - there)
        ]
        now, price, gains = (
            view.gain(model, target, view.best_attacks(model, target, there).melee),
            0.0,
            [0.0],
        )
        for number, helper in enumerate(helpers, there + 1):
            attacks, left = (
                helper.actions / strike.cost,
                (helper.actions - self.moves[helper].cost) / strike.cost,
            )
            price += _ATTACK_LOST if ceil(left) < ceil(attacks) else _ANY_MOVE
            odds = view.best_attacks(model, target, number).melee
            blows = min(_MOST_BLOWS, max(1.0, view.left(target) / (odds.deals + 0.01)))
            gains.append(view.gain(model, target, odds) - now - price / blows)
        best = max(gains)
        return best, helpers[: gains.index(best)]

    def call(self, helpers: Sequence[Model], attack: Order) -> Order | None:
        """The move of the first helper that has a way through."""
        for helper in helpers:
            move, target = self.moves[helper], self.ground.target_of(attack)
            order = Order(move.key, helper.id, target.id)
            arrives = not self.ground.cannot_reach(helper, target, move.inches(self.ground, helper))
            if arrives and not orders.objection(self.ground, move, order, enforced=True):
                return order
        return None

    @cached_property
    def moves(self) -> dict[Model, Move]:
        """Each one's fastest move. The weakest come first, since theirs are the attacks least missed."""
        view, ground = self.view, self.ground
        kinds = [a for a in reversed(view.actions) if isinstance(a, Move) and a.timing is Timing.TURN]
        found = {}
        for model in sorted(self.models, key=lambda model: view.might[model.sheet]):
            open_to_it = (move for move in kinds if not orders.barred(ground, model, move, enforced=True))
            if _can_be_spared(view, model) and (move := next(open_to_it, None)):
                found[model] = move
        return found

    def near(self, target: Model) -> list[Model]:
        """Those within a move of it, as far as there is room."""
        if target not in self._near:
            ground, there = self.ground, self.ground.foes_touching(target)
            near = [model for model in self.moves if model not in there]
            if isinstance(ground, Map):
                step = ground.square_inches
                near = [m for m in near if ground.inches(m, target) - step <= self.moves[m].inches(ground, m)]
                near = near[: _room(ground, target)]
            self._near[target] = near[: MOST_HELPERS + 1]
        return self._near[target]


def _can_be_spared(view: Appraisal, model: Model) -> bool:
    """It has no shot to lose and, on a map, neither a post to leave nor a goal to run for."""
    ground = view.ground
    if (
        isinstance(ground, Map)
        and (prize := prize_for(view, ground, model))
        and (model.square in prize or view.scenario.sides[model.side].goal)
    ):
        return False
    return not view.can_shoot(model)


def _room(ground: Map, target: Model) -> int:
    board, at = ground.board, square_of(target)
    free = (
        s
        for s in board.neighbours(at)
        if s not in ground.occupants and board.terrain(s) not in grid.IMPASSABLE
    )
    return sum(paths.touching(board, square, at) for square in free)
