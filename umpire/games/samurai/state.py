"""The state of a figure, a door and a battle, and the engine's types as this game fills them in."""

from typing import cast

from umpire.board.grid import Square
from umpire.engine import attacks, ground, play, state
from umpire.engine.map import Map
from umpire.games.samurai.profile import Profile

LOADS = 3
"""The Load actions that a musket needs."""
LEAPS = ("leap", "leap clear")
"""A leap goes into a model's `did` as one of these, though it is no action."""
_MOVES = ("move", "run", "sprint", "climb", *LEAPS)


class State(state.ModelState, frozen=True):
    wounds: int = 0
    """For a door, the points that it has lost."""
    killed: bool = False
    stuns: int = 0
    owed: int = 0
    """Shots fired on the enemy's card. Like stuns, each costs the figure an action on its next card."""
    docked: tuple[int, int] = (0, 0)
    """The stuns and shots charged to this card, which come back if another figure takes it."""
    nocked: bool = False
    to_load: int = 0
    carrying: bool = False
    climbed: int = 0
    """The inches that it is up a wall."""
    points: int = 0
    """A door's full strength."""
    burning: bool = False
    fell_short: bool = False
    """It has tried to leap clear on this card, and failed."""
    carried: bool = False
    """It has worked with the ram on this card."""

    @property
    def on_fire(self) -> bool:
        return self.burning

    def is_ready(self, weapon: str) -> bool:
        return self.nocked if weapon == "bow" else not self.to_load


class BattleState(state.GameState):
    cards_left: dict[str, int] = {}
    """By colour. Empty until the first card is drawn."""
    card_side: int | None = None
    """The side whose card was drawn last."""
    rammed_on: int | None = None
    """The last card on which a ram struck."""
    dropped_rams: dict[int, Square] = {}
    """Where each side last let go of its ram."""


Battle = state.Battle[Profile, State, BattleState]
Model = state.Model[Profile, State]
Ground = ground.Ground[Profile, State, BattleState]
Play = play.Play[Profile, State, BattleState]
Matchup = attacks.Matchup[Profile, State]
Combatant = attacks.Combatant[Profile, State]


def as_map(ground: Ground) -> Map[Profile, State]:
    """Narrow the ground's type, in code that only a mapped battle runs."""
    return cast("Map[Profile, State]", ground)


def has_moved(model: Model) -> bool:
    return any(action in _MOVES for action in model.did)


def actions_taken(model: Model) -> list[str]:
    return [action for action in model.did if action not in LEAPS]


def hands_full(model: Model) -> str | None:
    """Say why the ram lets this figure do nothing but Move, if it does."""
    if model.state.carrying:
        return f"{model.name} is carrying the ram, and may only Move. Let go of it first."
    if model.state.carried:
        return f"{model.name} has carried the ram on this card, and may only Move. Wait for the next."
    return None
