"""What a model could do to another on bare ground, found by asking the game's own actions."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from umpire.battle.ground import Ground
from umpire.battle.state import BOT, Battle, Condition, Mode, Model, Order, Sheet
from umpire.forecast import Prospect, prospect
from umpire.games.actions import Strike, Timing
from umpire.games.game import Game

Terms = tuple[tuple[str, int | str], ...]
"""A battle's settings, as part of a cache key."""

_NOTHING = Prospect(0.0, 0.0, 0.0, 0.0, 0.0)


class Bout(NamedTuple):
    """The best attack of each kind, between two unhurt models."""

    melee: Prospect
    shot: Prospect


class Span(NamedTuple):
    """How far off a model can attack with one order, in inches. None if it has no such attack now."""

    charge: int | None
    shot: int | None


class _Tape(Ground):
    """A bare ground with only a few models on it, which notes the distances that it is asked about."""

    def __init__(self, game: Game, terms: Terms, *sheets: Sheet) -> None:
        settings = dict(terms)
        models = [
            Model(n, "", int(n == 1), BOT, s, game.fresh(s.profile, settings)) for n, s in enumerate(sheets)
        ]
        super().__init__(Battle(game.key, Mode.CHAT, BOT, settings, models=models))
        self.game = game
        self.charges: list[int] = []
        self.shots: list[int] = []

    def cannot_reach(self, model: Model, target: Model, inches: int = 0) -> None:
        self.charges.append(inches)

    def cannot_shoot(self, model: Model, target: Model, inches: int) -> None:
        self.shots.append(inches)

    def attacks(self) -> Iterator[tuple[Strike, str]]:
        model, target, *_ = self.battle.models
        for strike in self.game.strikes:
            ruled_out = strike.unable(self, model) or strike.unsuitable(self, model, target)
            if strike.timing is Timing.TURN and not ruled_out:
                yield from ((strike, weapon) for weapon in strike.choices(self, model))


@lru_cache(8192)
def bout(game: Game, terms: Terms, mine: Sheet, theirs: Sheet, helpers: int) -> Bout:
    """So many friends are already in contact with the target."""
    tape = _Tape(game, terms, mine, theirs, *[mine] * helpers)
    model, target, *friends = tape.battle.models
    for friend in friends:
        tape.engage(friend, target)
    found: dict[bool, list[Prospect]] = {True: [], False: []}
    for strike, weapon in tape.attacks():
        matchup = strike.matchup(tape, model, target, Order(strike.key, 0, 1, weapon), named=False)
        found[strike.melee].append(prospect(game, matchup))
    return Bout(*(max(kind, key=lambda p: p.deals - p.suffers, default=_NOTHING) for kind in found.values()))


@lru_cache(8192)
def span(game: Game, terms: Terms, sheet: Sheet, state: Condition) -> Span:
    tape = _Tape(game, terms, sheet, sheet)
    model, target = tape.battle.models
    model.state = state
    for strike, weapon in tape.attacks():
        strike.out_of_reach(tape, model, target, weapon)
    return Span(max(tape.charges, default=None), max(tape.shots, default=None))
