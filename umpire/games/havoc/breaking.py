"""The break point, a house rule: a side that has lost most of its models gives up the field."""

from fractions import Fraction
from typing import NamedTuple

from umpire.engine import victory
from umpire.engine.settings import Setting
from umpire.games.havoc.state import Battle, Play

BREAK_POINT = Setting(
    "break_point",
    0,
    range(101),
    "the percentage of its models that a side must lose to break, or 0 for never",
    in_chat=70,
    with_gm=0,
    earlier=0,
)


class Losses(NamedTuple):
    lost: int
    models: int

    @property
    def share(self) -> Fraction:
        return Fraction(self.lost, self.models)


def losses(battle: Battle, side: int) -> Losses:
    """Count a fighting side's models and its fallen. Those of a player who has conceded are neither."""
    force = [model for model in battle.models if model.side == side and not model.conceded]
    return Losses(sum(model.state.out for model in force), len(force))


def losses_to_break(battle: Battle, models: int) -> int | None:
    """Return the losses that break a side of this size, or None if it fights to the last."""
    needed = -(-models * int(battle.settings[BREAK_POINT.name]) // 100)
    return needed if 0 < needed < models else None


def break_beaten_sides(play: Play) -> None:
    """Break each side that has reached its break point, unless no other side is better off."""
    battle = play.battle
    if battle.result or not battle.settings[BREAK_POINT.name]:
        return
    sides = {side: losses(battle, side) for side in battle.sides_fighting()}
    # A side that lies in wait has no models to count.
    sides = {side: its if its.models else Losses(0, 1) for side, its in sides.items()}
    broken = [
        side
        for side, its in sides.items()
        if its.lost >= (losses_to_break(battle, its.models) or its.models)
        and any(other.share < its.share for other in sides.values())
    ]
    standing = [side for side in sides if side not in broken]
    for side in broken:
        # When the battle ends here they stay as they are, so that a campaign counts none as a casualty.
        if len(standing) > 1:
            for model in battle.fighting_models(side):
                model.change_state(out=True, fled=True)
            play.ground.refresh()
        play.cite_house_rule("the break point")
        play.record("side breaks", side=battle.sides[side], lost=sides[side].lost, models=sides[side].models)
    if broken and len(standing) == 1:
        victory.declare(play, standing[0], "the enemy has broken (house rule)")
