"""Plans: one pick that spends the activations of one or more models."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.play import Play
from umpire.engine.state import Model, Plan
from umpire.referee.command import Command
from umpire.referee.rights import Rights


class Group(NamedTuple):
    """Models that can take one plan together."""

    name: str
    models: tuple[Model, ...]


class Offer(NamedTuple):
    """A plan as a menu shows it."""

    plan: Plan
    label: str
    about: Callable[[bool], str | None]
    """Return what it would come to, such as its chance. Given False, return None rather than work out odds."""


def groups(game: Game, ground: Ground, player: int) -> list[Group]:
    """List the groups of the player's models that can act now. The same position gives the same list."""
    return []  # owner: PLANS


def offers(game: Game, ground: Ground, models: Sequence[Model]) -> Iterator[Offer]:
    """Yield the `attack` and `do` plans that are open to these models, the likeliest first."""
    return iter(())  # owner: PLANS


def carry_on_summary(game: Game, ground: Ground, player: int) -> str:
    """Say in a line what Carry on would have the player's models do. Empty if it would do nothing."""
    return ""  # owner: PLANS


class GivePlan(Command, frozen=True, tag="GivePlan"):
    models: tuple[int, ...]
    plan: Plan

    def apply(self, play: Play, rights: Rights) -> None:
        raise NotImplementedError  # owner: PLANS


class CarryOn(Command, frozen=True, tag="CarryOn"):
    def apply(self, play: Play, rights: Rights) -> None:
        raise NotImplementedError  # owner: PLANS
