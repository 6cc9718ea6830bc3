"""A condition as a model bears it. It is stored, so a new field needs a default."""

from msgspec import Struct


class Condition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A label on a model, such as Poisoned, and what it does."""

    name: str
    changes: dict[str, int] = {}
    """How many steps it moves each of the game's statistics."""
    actions: int = 0
    """How many actions it costs each round."""
    harm: int = 0
    """The wounds that it does each round."""
    rounds: int | None = None
    """How many rounds it has left. With none, it lasts until it is removed."""
    paid: tuple[str, ...] = ()
    """For each action that it has cost in this round, the phase."""
