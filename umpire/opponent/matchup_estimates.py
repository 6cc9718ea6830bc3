"""What a model could do to another on bare ground, found by asking the game's own actions."""

from functools import lru_cache
from typing import NamedTuple

from umpire.engine.chances import attack_chances
from umpire.engine.game import Game
from umpire.engine.ranges import MeasuringGround, SettingsKey
from umpire.engine.report import AttackChances
from umpire.engine.state import Order, Sheet

_NOTHING = AttackChances(0.0, 0.0, 0.0, 0.0, 0.0)


class BestAttacks(NamedTuple):
    """The best attack of each kind, between two unhurt models."""

    melee: AttackChances
    shot: AttackChances


@lru_cache(8192)
def best_attacks(game: Game, settings: SettingsKey, mine: Sheet, theirs: Sheet, helpers: int) -> BestAttacks:
    """Find the best blow and shot, with `helpers` friends already in contact with the target."""
    ground = MeasuringGround(game, settings, mine, theirs, *[mine] * helpers)
    model, target, *friends = ground.battle.models
    for friend in friends:
        ground.engage(friend, target)
    found: dict[bool, list[AttackChances]] = {True: [], False: []}
    for strike, weapon in ground.attacks():
        matchup = strike.matchup(ground, model, target, Order(strike.key, 0, 1, weapon), named=False)
        found[strike.melee].append(attack_chances(game, matchup))
    melee, shot = (max(kind, key=lambda p: p.deals - p.suffers, default=_NOTHING) for kind in found.values())
    return BestAttacks(melee, shot)
