"""One menu's forecasts, shared between targets that the rules cannot tell apart."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from hashlib import blake2b
from operator import attrgetter

from msgspec import msgpack, to_builtins
from msgspec.structs import astuple, replace

from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.play import ground_of
from umpire.engine.state import Battle, Model, Plan
from umpire.referee.plans import following
from umpire.referee.plans.forecasting import PlanForecast, forecast


def _numbers_in(data: object) -> Iterator[int]:
    if isinstance(data, dict | list | tuple | set):
        for part in data.items() if isinstance(data, dict) else data:
            yield from _numbers_in(part)
    elif isinstance(data, int):
        yield data


@lru_cache(128)
def _descriptions_in(game: Game, position: bytes, models: tuple[int, ...]) -> dict[Plan, str]:
    return {}


class Forecasts:
    """The forecasts for these models in one position."""

    def __init__(self, game: Game, battle: Battle, models: Sequence[Model]) -> None:
        self.game, self.battle, self.models = game, battle, models
        self._known: dict[Hashable, PlanForecast] = {}
        self._likenesses: dict[Model, Hashable] = {}

    @cached_property
    def descriptions(self) -> dict[Plan, str]:
        """What any menu has said of these models' plans in this very position, as before Back or Undo."""
        position = blake2b(msgpack.encode(self.battle, enc_hook=attrgetter("text"))).digest()
        return _descriptions_in(self.game, position, tuple(model.id for model in self.models))

    @cached_property
    def ground(self) -> Ground:
        """A ground of their own. They are worked out on a worker thread, which must share no caches."""
        return ground_of(self.game, self.battle)

    @cached_property
    def alone(self) -> bool:
        """Whether the models are one model, or one crew."""
        return len(following.leaders(self.game, self.ground, self.models)) == 1

    @cached_property
    def _singled_out(self) -> set[int]:
        """The ids of the models in contact, and of any that the game's own state may refer to."""
        return set(_numbers_in([self.battle.contacts, to_builtins(self.battle.game_state)]))

    def likeness(self, target: Model) -> Hashable:
        """Return a value that is equal for targets that the rules cannot tell apart."""
        if target.square or target.id in self._singled_out:
            return target.id
        if target not in self._likenesses:
            standing = frozenset(target.standing_orders.items())
            unnamed = replace(target, id=0, name="", tag="", plan=None, standing_orders=standing)
            self._likenesses[target] = astuple(replace(unnamed, conditions=repr(target.conditions)))
        return self._likenesses[target]

    def of(self, plan: Plan, target: Model, most_work: int) -> PlanForecast:
        key = plan.action, self.likeness(target)
        if key not in self._known:
            ids = [model.id for model in self.models]
            self._known[key] = forecast(self.game, self.battle, ids, plan, most_work)
        return self._known[key]
