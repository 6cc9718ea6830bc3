"""What HAVOC keeps for a model and for a battle, and the engine's types as HAVOC fills them in."""

from umpire.engine import ground, play, state
from umpire.games.havoc.profile import Profile


class State(state.ModelState, frozen=True):
    wounds: int = 0
    fled: bool = False
    """It is out because its side broke."""

    @property
    def casualty(self) -> bool:
        return self.out and not self.fled


class BattleState(state.GameState):
    """The tokens and declared dice of the present turn."""

    tokens_spent: dict[int, int] = {}
    """The HAVOC tokens that each side has spent."""
    augmentation: dict[int, int] = {}
    """The tokens left to each Magus that has prepared."""
    declared: dict[int, tuple[int, int]] = {}
    """The MAD and the attack dice of each model that has declared in this Assault."""
    phases_played: bool = False
    """Play has stopped for a locked melee after Phase 2, and not before Phase 1."""
    bonuses: dict[int, int] = {}
    """The `+n` that was stated for each model as it closed, which counts in the next Assault."""


Battle = state.Battle[Profile, State, BattleState]
Model = state.Model[Profile, State]
Ground = ground.Ground[Profile, State, BattleState]
Play = play.Play[Profile, State, BattleState]
