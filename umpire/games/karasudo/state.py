"""What the fighting has done to a model."""

from msgspec.structs import replace

from umpire.engine import ground, play, state
from umpire.engine.state import ModelState
from umpire.games.karasudo.profile import Profile


class State(ModelState, frozen=True):
    lost: int = 0
    """Health lost."""
    shield_lost: bool = False
    shield_slung: bool = False
    """Whether its last attack was two-handed, which leaves the shield out of use."""


Model = state.Model[Profile, State]
Ground = ground.Ground[Profile, State]
Play = play.Play[Profile, State]


def damaged(profile: Profile, state: State, damage: int) -> State:
    """Return the state after taking damage. A negative amount heals."""
    lost = max(0, min(profile.health, state.lost + damage))
    return replace(state, lost=lost, out=lost == profile.health)
