"""One menu's forecasts, shared between targets that the rules cannot tell apart."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from msgspec import to_builtins
from msgspec.structs import astuple, replace

from umpire.engine.game import Game
from umpire.engine.state import Battle, Model, Plan
from umpire.referee.plans.forecasting import Forecast, forecast


def _numbers_in(data: object) -> Iterator[int]:
    if isinstance(data, dict | list | tuple | set):
        for part in data.items() if isinstance(data, dict) else data:
            yield from _numbers_in(part)
    elif isinstance(data, int):
        yield data


class Forecasts:
    """The forecasts for these models in one position."""

    def __init__(self, game: Game, battle: Battle, models: Sequence[Model]) -> None:
        self.game, self.battle, self.models = game, battle, models
        self._known: dict[Hashable, Forecast] = {}

    @cached_property
    def _singled_out(self) -> set[int]:
        """The ids of the models in contact, and of any that the game's own state may refer to."""
        return set(_numbers_in([self.battle.contacts, to_builtins(self.battle.game_state)]))

    def _likeness(self, target: Model) -> Hashable:
        if target.square or target.id in self._singled_out:
            return target.id
        standing = frozenset(target.standing_orders.items())
        unnamed = replace(target, id=0, name="", tag="", plan=None, standing_orders=standing)
        return astuple(replace(unnamed, conditions=repr(target.conditions)))

    def of(self, plan: Plan, target: Model, most_work: int) -> Forecast:
        key = plan.action, self._likeness(target)
        if key not in self._known:
            ids = [model.id for model in self.models]
            self._known[key] = forecast(self.game, self.battle, ids, plan, most_work)
        return self._known[key]
