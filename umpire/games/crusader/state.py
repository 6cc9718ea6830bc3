"""A unit as it stands: its losses, its formation and its morale."""

from typing import NamedTuple

from msgspec.structs import replace

from umpire.engine import ground, map, play, state
from umpire.engine.attacks import Combatant
from umpire.games.crusader.profile import Profile, usual_hatk, usual_matk

LEAST_WIDTH_FOR_DEPTH = 3


class State(state.ModelState, frozen=True):
    """A unit's condition. One that is out with stands left has routed."""

    wounds: int = 0
    """Every wound taken, including those of lost stands."""
    shaken: bool = False
    wide: int = 0
    """The width that it has reformed to, if it has."""
    skirmishing: bool = False


class BattleState(state.GameState):
    house_combat: bool = False
    """Whether the battle has had a fight or a shot by our rules."""
    fought: list[tuple[int, int]] = []
    """The pairs of units that have fought this turn, the lower id first."""


Model = state.Model[Profile, State]
Ground = ground.Ground[Profile, State, BattleState]
Map = map.Map[Profile, State, BattleState]
Play = play.Play[Profile, State, BattleState]


def counted_ranks(stands: int, width: int) -> int:
    if width < LEAST_WIDTH_FOR_DEPTH:
        return 1
    whole_ranks, back_rank = divmod(stands, width)
    return whole_ranks + (2 * back_rank > width)


def is_column(stands: int, width: int) -> bool:
    return stands > width**2


class Unit(NamedTuple):
    """A profile and a condition, and the numbers that follow from the two."""

    profile: Profile
    state: State

    @property
    def stands_lost(self) -> int:
        return self.state.wounds // self.profile.wnd

    @property
    def stands(self) -> int:
        return self.profile.stands - self.stands_lost

    @property
    def skirmishes(self) -> bool:
        return self.profile.skirmishers or self.state.skirmishing

    @property
    def width(self) -> int:
        return min(self.state.wide or self.profile.starting_width, self.stands)

    @property
    def depth(self) -> int:
        """The ranks that count in melee."""
        return 1 if self.skirmishes else counted_ranks(self.stands, self.width)

    @property
    def in_column(self) -> bool:
        return not self.skirmishes and is_column(self.stands, self.width)

    @property
    def forgoes_ranks(self) -> bool:
        """Whether it is only skirmishing that keeps it from depth or March Column."""
        return self.skirmishes and self.stands > self.width

    @property
    def hatk(self) -> int:
        return usual_hatk(self.profile.morale, True) if self.state.skirmishing else self.profile.hatk

    @property
    def matk(self) -> int:
        return usual_matk(self.profile.matk > 0, True) if self.state.skirmishing else self.profile.matk

    @property
    def formation(self) -> str:
        if self.skirmishes:
            return f"{self.width} wide, skirmish order"
        return f"{self.width} wide, " + ("March Column" if self.in_column else f"{self.depth} deep")

    def hurt(self, wounds: int) -> State:
        """Return the condition after this many more wounds. A negative number heals."""
        wounds = max(0, min(self.profile.wounds, self.state.wounds + wounds))
        return replace(self.state, wounds=wounds, out=wounds == self.profile.wounds)


def unit_of(model: Model | Combatant[Profile, State]) -> Unit:
    return Unit(model.profile, model.state)


def shake(state: State) -> State:
    return replace(state, shaken=True)


def rout(state: State) -> State:
    return replace(state, out=True)
