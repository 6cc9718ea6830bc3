"""The archetypes, kit and statistics that a unit can be built from. The archetypes are ours."""

from dataclasses import replace
from operator import attrgetter

from umpire.engine.figures import Archetype, Figures, Part, counted, graded, one_of
from umpire.engine.statistics import Step, item
from umpire.games.crusader.profile import ARMOUR, RANGES, SKILLS, Profile, step_morale


def _deriving(step: Step) -> Step:
    """Return a step after which Wnd, Hatk and Matk are worked out again."""
    return lambda profile, by: step_morale(step(profile, by), 0)


def _step_stands(profile: Profile, by: int) -> Profile:
    stands = profile.stands + by
    return replace(profile, stands=stands, wide=profile.wide and min(profile.wide, stands))


def _step_width(profile: Profile, by: int) -> Profile:
    return replace(profile, wide=min(profile.starting_width, profile.stands) + by)


def _troops(kind: str, about: str) -> Part:
    return Part(one_of("troops", kind, "infantry"), about, labels=(f"Make it {kind}", "Make it infantry"))


FIGURES = Figures(
    archetypes={
        "Militia": Archetype("6 stands, Levy, T&L 4, Move 4, Armour None", "Cheap foot that soon runs"),
        "Spearmen": Archetype("6 stands, Regular, T&L 6, Move 4, Armour Light, spear", "Steady foot"),
        "Household Guard": Archetype(
            "4 stands, Veteran, CS good, T&L 8, Move 4, Armour Heavy", "A few hard, armoured foot"
        ),
        "Bowmen": Archetype("4 stands, Trained, CS poor, T&L 6, Move 6, Armour None, bow", "Foot with bows"),
        "Scouts": Archetype(
            "4 stands, Trained, CS poor, T&L 5, Move 6, Armour None, skirmishers, javelin",
            "Skirmishers who throw and flee",
        ),
        "Horsemen": Archetype("4 stands, Regular, T&L 7, Move 8, Armour Medium, cavalry", "Fast, to charge"),
    },
    kit={
        **{
            name.capitalize(): Part(_deriving(item("missiles", name)), f"Shoots {inches} inches (house rule)")
            for name, inches in RANGES.items()
        },
        "Cavalry": _troops("cavalry", "Cavalry has 4 to 8 stands, and infantry 4 to 12. Set its Move too"),
        "Chariots": _troops("chariots", "Chariots have 1 to 8 stands (house rule)"),
        "Elephants": _troops("elephants", "Elephants have 1 to 8 stands (house rule)"),
        "Skirmishers": Part(
            _deriving(one_of("skirmishers", True, False)),
            "Skirmishers have fewer wounds and attacks, and can flee a charge",
            labels=("Make it skirmishers", "Make it formed troops"),
        ),
        "May skirmish": Part(one_of("may_skirmish", True, False), "Can reform into skirmish order"),
    },
    statistics={
        "Stands": Part(_step_stands, "The unit’s size. Each stand is paid for", attrgetter("stands")),
        "Morale": Part(step_morale, "Holding on. Veteran and Elite are tougher too", attrgetter("morale")),
        "CS": graded("cs", SKILLS, "Combat skill: wounding in melee"),
        "BS": graded("bs", SKILLS, "Skill at shooting"),
        "Armour": graded("armour", ARMOUR, "Makes it harder to wound"),
        "T&L": counted("training", "Training and leadership: going first, reforming and rallying"),
        "Move": counted("move", "Inches in a move. A charge is twice that"),
        "Width": Part(_step_width, "Stands in the front rank, which do the fighting", attrgetter("wide")),
    },
)
