"""What a model could do to another on bare ground, found by asking the game's own actions."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from umpire.engine.actions import Strike, Timing
from umpire.engine.chances import attack_chances
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.report import AttackChances
from umpire.engine.state import BOT, Battle, Condition, Mode, Model, Order, Sheet

SettingsKey = tuple[tuple[str, int | str], ...]
"""A battle's settings, as part of a cache key."""

_NOTHING = AttackChances(0.0, 0.0, 0.0, 0.0, 0.0)


class BestAttacks(NamedTuple):
    """The best attack of each kind, between two unhurt models."""

    melee: AttackChances
    shot: AttackChances


class AttackRange(NamedTuple):
    """How far off a model can attack with one order, in inches. None if it has no such attack now."""

    charge: int | None
    shot: int | None


class _MeasuringGround(Ground):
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
def best_attacks(game: Game, settings: SettingsKey, mine: Sheet, theirs: Sheet, helpers: int) -> BestAttacks:
    """Find the best blow and shot, with `helpers` friends already in contact with the target."""
    ground = _MeasuringGround(game, settings, mine, theirs, *[mine] * helpers)
    model, target, *friends = ground.battle.models
    for friend in friends:
        ground.engage(friend, target)
    found: dict[bool, list[AttackChances]] = {True: [], False: []}
    for strike, weapon in ground.attacks():
        matchup = strike.matchup(ground, model, target, Order(strike.key, 0, 1, weapon), named=False)
        found[strike.melee].append(attack_chances(game, matchup))
    melee, shot = (max(kind, key=lambda p: p.deals - p.suffers, default=_NOTHING) for kind in found.values())
    return BestAttacks(melee, shot)


@lru_cache(8192)
def attack_range(game: Game, settings: SettingsKey, sheet: Sheet, state: Condition) -> AttackRange:
    ground = _MeasuringGround(game, settings, sheet, sheet)
    model, target = ground.battle.models
    model.state = state
    for strike, weapon in ground.attacks():
        strike.out_of_reach(ground, model, target, weapon)
    return AttackRange(max(ground.charges, default=None), max(ground.shots, default=None))
