"""An attack, cut off from its battle. Play, rulings and odds all start from a `Matchup`."""

from collections.abc import Callable, Hashable
from typing import Generic

from msgspec import Struct

from umpire.dice.sources import Dice
from umpire.engine.state import C, P, Sheet


class Combatant(Struct, Generic[P, C], frozen=True):
    """A model as one attack sees it. `marks` are a campaign fighter's injuries and advances."""

    name: str
    sheet: Sheet[P]
    state: C
    marks: tuple[str, ...] = ()

    @property
    def profile(self) -> P:
        return self.sheet.profile


class Matchup(Struct, Generic[P, C], frozen=True):
    """Everything that decides an attack, apart from the dice. Odds are cached by it."""

    attacker: Combatant[P, C]
    target: Combatant[P, C]
    action: str
    weapon: str
    modifiers: tuple[tuple[str, int], ...]
    """Those stated, and those that the battle works out."""
    settings: tuple[tuple[str, int | str], ...]


class Outcome(Struct, Generic[C], frozen=True):
    """The condition of both models after an attack."""

    attacker: C
    target: C
    detail: Hashable = None
    """Whatever else the verdict needs. Keep it small: equal outcomes are merged."""


Attack = Callable[[Dice], Outcome[C]]


class Duel(Struct, frozen=True):
    """The chances of each ending, when two fight on until one or both are out."""

    attacker_wins: float
    target_wins: float
    both_out: float = 0.0
    stalemate: float = 0.0
