"""The game master's commands. The umpire has those that are corrections."""

from typing import get_args

from umpire.referee.gm.editing import EditProfile
from umpire.referee.gm.narrating import Narrate
from umpire.referee.gm.ordering import ExtraOrder
from umpire.referee.gm.placing import BringOn, LieInWait, Place, RemoveHidden, Reveal
from umpire.referee.gm.terrain import ChangeTerrain, SetDoor

__all__ = [
    "RULINGS",
    "BringOn",
    "ChangeTerrain",
    "EditProfile",
    "ExtraOrder",
    "GmCommand",
    "LieInWait",
    "Narrate",
    "Place",
    "RemoveHidden",
    "Reveal",
    "SetDoor",
]

GmCommand = (
    Place
    | BringOn
    | LieInWait
    | Reveal
    | RemoveHidden
    | EditProfile
    | ExtraOrder
    | ChangeTerrain
    | SetDoor
    | Narrate
)
RULINGS = frozenset(kind.__struct_config__.tag for kind in get_args(GmCommand))
"""The kinds of step that a player cannot undo without the word of whoever took them."""
