"""What has become of a scenario's doors, objects, events and named models. It is stored with the battle."""

from msgspec import Struct
from msgspec.structs import replace

from umpire.board.grid import Square


class Progress(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """It is replaced and never changed, so copies of a battle share it. A key is from `key_for`."""

    begun: bool = False
    """Whether the scenario's own models have taken the field, and the leaders have been named."""
    named: dict[str, int] = {}
    """The id of each model that a goal names, by key."""
    awaited: dict[int, str] = {}
    """The key of each such model that began off the field, by its key among the hidden ones."""
    told: tuple[int, ...] = ()
    """The places in the scenario of the events that have happened."""
    shut: tuple[Square, ...] = ()
    """The squares of the doors that are shut, as `opened` has the rest. Fixtures are in neither."""
    opened: tuple[Square, ...] = ()
    barred: tuple[Square, ...] = ()
    """The shut doors that only a game master can open."""
    squares: dict[str, Square] = {}
    """Where each object is, by key. One that is destroyed is left out."""
    carriers: dict[str, int] = {}
    """The id of the model that carries each object, by key."""
    blows: dict[str, int] = {}
    """How often each door or object has been struck, by key."""
    in_wait: tuple[int, ...] = ()
    """The sides whose models are all still hidden. They count as fighting, and the players know of them."""

    def with_arrival(self, hidden_key: int, id: int) -> "Progress":
        """Note the id that a hidden model has been given, if a goal names it."""
        key = self.awaited.get(hidden_key)
        return self if key is None else replace(self, named=self.named | {key: id})
