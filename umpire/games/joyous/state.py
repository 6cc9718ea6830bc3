"""What the fighting has done to a figure, and what that leaves in its hands."""

from umpire.engine import ground, play, state
from umpire.engine.state import Condition
from umpire.games.joyous.profile import DAGGER, Item, Profile


class State(Condition, frozen=True):
    dead: bool = False
    down: bool = False
    star_dice: int = 0
    disarmed: bool = False
    weapon_broken: bool = False
    shield_broken: bool = False
    cornered: tuple[int, int] | None = None
    """The foe that it has pushed against an obstacle, and the last round in which that counts."""


Model = state.Model[Profile, State]
Ground = ground.Ground[Profile, State]
Play = play.Play[Profile, State]


def condition(profile: Profile, state: State) -> str:
    if state.out:
        return "Obviously Dead" if state.dead else "Out of the Fight"
    return "knocked down" if state.down else "unhurt"


def weapon(profile: Profile, state: State) -> Item | None:
    return None if state.disarmed or state.weapon_broken else profile.weapon


def wields(profile: Profile, state: State, quality: str) -> bool:
    held = weapon(profile, state)
    return held is not None and quality in held.qualities


def impact(profile: Profile, state: State) -> int:
    held = weapon(profile, state)
    return held.impact if held else 1


def off_hand(profile: Profile, state: State) -> Item | None:
    return None if state.shield_broken else profile.off_hand


def shield(profile: Profile, state: State) -> Item | None:
    """Return its shield or buckler, unless that is broken."""
    held = off_hand(profile, state)
    return held if held and held.name != DAGGER else None
