"""The classes and kit that a figure can be made up from."""

from umpire.engine.figures import Figures
from umpire.engine.statistics import item
from umpire.games.samurai.profile import KIT, WOUNDS

FIGURES = Figures(
    classes={kind.capitalize(): kind for kind in (*WOUNDS, "door")},
    kit={name.capitalize(): item("kit", name) for name in KIT},
)
