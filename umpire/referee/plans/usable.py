"""The actions that plans can use, sorted by what they are for."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from umpire.engine.actions import Action, Move, Strike
from umpire.engine.game import Game
from umpire.engine.ground import Ground


class Usable(NamedTuple):
    strikes: tuple[Strike, ...]
    moves: tuple[Move, ...]
    by_way: Mapping[str, tuple[Strike, ...]]
    """The strikes of each way of attacking."""
    borrowed: tuple[str, ...]
    """The ways of attacking whose weapon is in no profile."""
    crewed: tuple[Action, ...]
    readying: tuple[Action, ...]
    """Those that make another action, or a weapon, ready."""


def usable(game: Game, ground: Ground) -> Usable:
    """Return what plans can use in this kind of battle. A menu asks hundreds of times, so it is cached."""
    return _sorted_out(game.actions_in(ground.battle))


@cache
def _sorted_out(actions: tuple[Action, ...]) -> Usable:
    strikes = tuple(it for it in actions if isinstance(it, Strike) and it.planned)
    return Usable(
        strikes,
        moves=tuple(it for it in actions if isinstance(it, Move) and it.planned),
        by_way={strike.way: tuple(it for it in strikes if it.way == strike.way) for strike in strikes},
        borrowed=tuple(it.way for it in strikes if it.borrowed),
        crewed=tuple(it for it in actions if it.crew_name),
        readying=tuple(it for it in actions if it.readies),
    )
