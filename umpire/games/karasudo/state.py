"""What the fighting has done to a model, and the words for it."""

from msgspec.structs import replace

from umpire.engine import ground, play, state
from umpire.engine.state import Condition
from umpire.games.karasudo.profile import Profile


class State(Condition, frozen=True):
    lost: int = 0
    """Health lost."""
    shield_lost: bool = False
    shield_slung: bool = False
    """Its last attack was two-handed."""


Model = state.Model[Profile, State]
Ground = ground.Ground[Profile, State]
Play = play.Play[Profile, State]


def hurt(profile: Profile, state: State, damage: int) -> State:
    """A negative amount heals."""
    lost = max(0, min(profile.health, state.lost + damage))
    return replace(state, lost=lost, out=lost == profile.health)


def condition(profile: Profile, state: State) -> str:
    return "down" if state.out else f"{profile.health - state.lost}/{profile.health} Health"


def takes(name: str, profile: Profile, state: State, damage: int) -> str:
    return f"{name} takes {damage} and is {'' if state.out else 'on '}{condition(profile, state)}"
