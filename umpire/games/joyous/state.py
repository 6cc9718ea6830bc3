"""What the fighting has done to a figure, and what that leaves in its hands."""

from umpire.engine import ground, play, state
from umpire.engine.state import ModelState
from umpire.games.joyous.profile import DAGGER, Profile


class State(ModelState, frozen=True):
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


def describe(profile: Profile, state: State) -> str:
    if state.out:
        return "Obviously Dead" if state.dead else "Out of the Fight"
    return "knocked down" if state.down else "unhurt"


class Hands:
    """What a figure holds, less anything that is dropped or broken."""

    def __init__(self, profile: Profile, state: State) -> None:
        self.weapon = None if state.disarmed or state.weapon_broken else profile.weapon
        self.impact = self.weapon.impact if self.weapon else 1
        self.weapon_qualities = self.weapon.qualities if self.weapon else ()
        self.off_hand = None if state.shield_broken else profile.off_hand
        self.shield = self.off_hand if self.off_hand and self.off_hand.name != DAGGER else None
        """A shield or a buckler."""
