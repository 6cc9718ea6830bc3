"""How far a kind of model can attack and move, found by asking the game's own actions."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from umpire.engine.actions import Move, Strike, Timing
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.state import BOT, Battle, Mode, Model, ModelState, Sheet

SettingsKey = tuple[tuple[str, int | str], ...]
"""A battle's settings, as part of a cache key."""


class AttackRange(NamedTuple):
    """How far off a model can attack with one order, in inches. None if it has no such attack now."""

    charge: int | None
    shot: int | None


class MeasuringGround(Ground):
    """A bare ground with only a few models on it, which notes the distances that it is asked about."""

    def __init__(self, game: Game, settings_key: SettingsKey, *sheets: Sheet) -> None:
        settings = dict(settings_key)
        models = [
            Model(n, "", int(n == 1), BOT, s, game.fresh(s.profile, settings)) for n, s in enumerate(sheets)
        ]
        super().__init__(Battle(game.key, Mode.CHAT, BOT, settings, game.state_type(), models=models))
        self.game = game
        self.charges: list[int] = []
        self.shots: list[int] = []

    def cannot_reach(self, model: Model, target: Model, inches: int = 0) -> None:
        self.charges.append(inches)

    def cannot_shoot(self, model: Model, target: Model, inches: int) -> None:
        self.shots.append(inches)

    def attacks(self) -> Iterator[tuple[Strike, str]]:
        model, target, *_ = self.battle.models
        for strike in self.game.strikes_in(self.battle):
            ruled_out = strike.unable(self, model) or strike.unsuitable(self, model, target)
            if strike.timing is Timing.TURN and not ruled_out:
                yield from ((strike, weapon) for weapon in strike.choices(self, model))


@lru_cache(8192)
def attack_range(game: Game, settings: SettingsKey, sheet: Sheet, state: ModelState) -> AttackRange:
    ground = MeasuringGround(game, settings, sheet, sheet)
    model, target = ground.battle.models
    model.state = state
    for strike, weapon in ground.attacks():
        strike.out_of_reach(ground, model, target, weapon)
    return AttackRange(max(ground.charges, default=None), max(ground.shots, default=None))


@lru_cache(8192)
def travel(game: Game, settings: SettingsKey, sheet: Sheet, state: ModelState) -> int:
    """Return the most inches that a model covers in a whole activation, by a charge or by its moves."""
    ground = MeasuringGround(game, settings, sheet, sheet)
    model = ground.battle.models[0]
    model.state = state
    first, later = 0, 0
    for move in game.actions_in(ground.battle):
        if isinstance(move, Move) and move.timing is Timing.TURN and not move.unable(ground, model):
            # One that cannot begin an activation follows another, as a run follows a walk.
            if move.untimely(ground, model):
                later += move.inches(ground, model)
            else:
                first = max(first, move.inches(ground, model))
    return max(first + later, attack_range(game, settings, sheet, state).charge or 0)
