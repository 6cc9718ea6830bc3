"""What a figure can do on a card."""

from umpire.engine.actions import Action, Declare
from umpire.games.samurai import fighting, leaps, moves, ram
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.state import State

ACTIONS: tuple[Action[Profile, State], ...] = (
    fighting.Attack(),
    fighting.FIRE,
    ram.Ram(),
    moves.Walk(),
    moves.Run(),
    moves.Sprint(),
    fighting.Nock(),
    fighting.Load(),
    moves.Climb(),
    leaps.LEAP_CLEAR,
    leaps.LEAP_IN,
    ram.Carry(),
    ram.Drop(),
    fighting.WATCH,
    leaps.STUNTS,
    Declare("cover", "in cover"),
    Declare("high ground", "on high ground"),
    fighting.Still("still", "still"),
)
