"""The kit that a made-up unit can be given."""

from umpire.engine.figures import Figures, one_of
from umpire.engine.statistics import Step, item, ladder
from umpire.games.crusader.profile import ARMOUR, RANGES, step_morale


def _deriving(step: Step) -> Step:
    """Return a step after which Wnd, Hatk and Matk are worked out again."""
    return lambda profile, by: step_morale(step(profile, by), 0)


FIGURES = Figures(
    kit={
        **{name.capitalize(): _deriving(item("missiles", name)) for name in RANGES},
        "Cavalry": one_of("troops", "cavalry", "infantry"),
        "Skirmishers": _deriving(one_of("skirmishers", True, False)),
    },
    statistics={"Armour": ladder("armour", ARMOUR)},
)
