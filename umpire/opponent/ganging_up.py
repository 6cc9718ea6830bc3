"""Bringing friends into a melee before the blow is struck, in games where numbers change the odds."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil

from umpire.board import grid, paths
from umpire.engine import orders
from umpire.engine.actions import Move, Strike
from umpire.engine.map import Map
from umpire.engine.state import Model, Order, square_of
from umpire.opponent.appraisal import MOST_HELPERS, Appraisal
from umpire.opponent.destination import errand, objective_for

_ATTACK_LOST = 0.04
"""The price of a move that leaves the helper an attack fewer."""
_ANY_MOVE = 0.01
_MOST_BLOWS = 3.0
"""Helpers stay until the foe falls, so their price is shared among up to this many attacks."""


class Helpers:
    """Those who could still be sent to help, out of the models that can act."""

    def __init__(self, appraisal: Appraisal, models: list[Model]) -> None:
        self.appraisal, self.ground, self.models = appraisal, appraisal.ground, models
        self._near: dict[Model, list[Model]] = {}

    def help(self, strike: Strike, model: Model, target: Model) -> tuple[float, Sequence[Model]]:
        """Return the most that helpers add to this attack, less their moves' price, and who they are."""
        appraisal = self.appraisal
        if not (appraisal.numbers_matter and strike.melee and strike.cost) or target.sheet.fixture:
            return 0.0, ()
        there = appraisal.helpers(model, target)
        room = max(0, MOST_HELPERS - there)
        helpers = [friend for friend in self.near(target) if friend is not model][:room]
        now = appraisal.gain(model, target, appraisal.best_attacks(model, target, there).melee)
        price, gains = 0.0, [0.0]
        for number, helper in enumerate(helpers, there + 1):
            attacks = helper.actions / strike.cost
            left = (helper.actions - self.moves[helper].cost) / strike.cost
            price += _ATTACK_LOST if ceil(left) < ceil(attacks) else _ANY_MOVE
            odds = appraisal.best_attacks(model, target, number).melee
            blows = min(_MOST_BLOWS, max(1.0, appraisal.left(target) / (odds.deals + 0.01)))
            gains.append(appraisal.gain(model, target, odds) - now - price / blows)
        best = max(gains)
        return best, helpers[: gains.index(best)]

    def call(self, helpers: Sequence[Model], attack: Order) -> Order | None:
        """Return the move of the first helper that has a way through."""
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
        appraisal = self.appraisal
        weakest_first = sorted(self.models, key=lambda model: appraisal.rating[model.sheet])
        spare = (model for model in weakest_first if _can_be_spared(appraisal, model))
        return {model: moves[-1] for model in spare if (moves := appraisal.legal_moves(model))}

    def near(self, target: Model) -> list[Model]:
        """List those within a move of the target, as far as there is room round it."""
        if target not in self._near:
            ground, there = self.ground, self.ground.foes_touching(target)
            near = [model for model in self.moves if model not in there]
            if isinstance(ground, Map):
                step = ground.square_inches
                near = [m for m in near if ground.inches(m, target) - step <= self.moves[m].inches(ground, m)]
                near = near[: _room(ground, target)]
            self._near[target] = near[: MOST_HELPERS + 1]
        return self._near[target]


def _can_be_spared(appraisal: Appraisal, model: Model) -> bool:
    """Say whether a model has no shot to lose and, on a map, no objective to leave or run for."""
    ground = appraisal.ground
    if isinstance(ground, Map) and (
        errand(appraisal, ground, model) or model.square in objective_for(appraisal, ground, model)
    ):
        return False
    return not appraisal.can_shoot(model)


def _room(ground: Map, target: Model) -> int:
    """Count the free squares that touch the target."""
    board, at = ground.board, square_of(target)
    empty = (square for square in board.neighbours(at) if square not in ground.occupants)
    return sum(board.terrain(s) not in grid.IMPASSABLE and paths.touching(board, s, at) for s in empty)
