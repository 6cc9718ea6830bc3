"""The traits that a made-up model can be given."""

from umpire.engine.figures import Figures
from umpire.engine.statistics import item

FIGURES = Figures(
    kit={name: item("traits", name) for name in ("Wounds", "Named", "Magus", "Standard Bearer")}
)
