"""A unit as it stands: its losses, its formation and its nerve."""

from typing import NamedTuple

from msgspec.structs import replace

from umpire.engine import ground, play, state
from umpire.engine.state import Condition
from umpire.games.crusader.profile import Profile, usual_hatk, usual_matk
from umpire.text.words import count

_LEAST_WIDTH_FOR_DEPTH = 3
_WORTH_WHEN_SHAKEN = 0.7


class State(Condition, frozen=True):
    """A unit that is out with stands left has routed."""

    wounds: int = 0
    """All that it has taken, those of lost stands included."""
    shaken: bool = False
    wide: int = 0
    """The width that it has reformed to, if it has."""
    skirmishing: bool = False


class BattleState(state.GameState):
    house_combat: bool = False
    """Whether the battle has had a fight or a shot by our rules."""
    fought: list[tuple[int, int]] = []
    """The pairs of units that have fought this turn, the lower id first."""


Battle = state.Battle[Profile, State, BattleState]
Model = state.Model[Profile, State]
Ground = ground.Ground[Profile, State, BattleState]
Play = play.Play[Profile, State, BattleState]


class Unit(NamedTuple):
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
        if self.skirmishes or self.width < _LEAST_WIDTH_FOR_DEPTH:
            return 1
        whole_ranks, back_rank = divmod(self.stands, self.width)
        return whole_ranks + (2 * back_rank > self.width)

    @property
    def in_column(self) -> bool:
        return not self.skirmishes and self.stands > self.width**2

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
        """A negative number heals."""
        wounds = max(0, min(self.profile.wounds, self.state.wounds + wounds))
        return replace(self.state, wounds=wounds, out=wounds == self.profile.wounds)


def shake(state: State) -> State:
    return replace(state, shaken=True)


def rout(state: State) -> State:
    return replace(state, out=True)


def condition(profile: Profile, state: State) -> str:
    odd_wounds = state.wounds % profile.wnd
    return _described(profile, state, count(odd_wounds, "wound") if odd_wounds else "")


def odds_row(profile: Profile, state: State) -> str:
    """A row for each number of stands. It shows that a unit can be hurt and yet lose none."""
    return _described(profile, state, f"0–{profile.wnd - 1} wounds" if profile.wnd > 1 else "")


def _described(profile: Profile, state: State, wounds: str) -> str:
    stands = Unit(profile, state).stands
    if state.out:
        return "routed" if stands else "destroyed"
    nerve = "shaken" if state.shaken else ""
    return ", ".join(filter(None, (f"{stands}/{profile.stands} stands", wounds, nerve)))


def standing(name: str, profile: Profile, state: State) -> str:
    """Units' names may be singular or plural, so this has no verb."""
    return f"{name}: {condition(profile, state)}"


def strength(profile: Profile, state: State) -> float:
    if state.out:
        return 0.0
    return (1 - state.wounds / profile.wounds) * (_WORTH_WHEN_SHAKEN if state.shaken else 1)
