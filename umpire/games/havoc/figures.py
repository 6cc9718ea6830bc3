"""The archetypes, traits and statistics that a model can be built from. The archetypes are ours."""

from dataclasses import replace
from operator import attrgetter

from umpire.engine.figures import Archetype, Figures, Part, counted
from umpire.engine.statistics import item
from umpire.games.havoc.profile import Profile

_RANGE_STEP = 6
_TRAITS = {
    "Wounds": "Takes Wounds instead of falling at once. Adds half to its cost",
    "Named": "A hero. A force usually has one for each 1,000 points",
    "Magus": "Prepares tokens that add dice to friends’ rolls",
    "Standard Bearer": "Adds to the MAD of friends within 6 inches (house rule)",
}


def _step_range(profile: Profile, by: int) -> Profile:
    return replace(profile, range=profile.range + by * _RANGE_STEP) if profile.rat else profile


FIGURES = Figures(
    archetypes={
        "Soldier": Archetype("MOV 5, MAD 2, RDF 2, DMG 2, ARM 2", "A plain fighter"),
        "Archer": Archetype("MOV 5, MAD 1, RAT 2, RDF 2, DMG 2, ARM 1", "Shoots, and is weak in melee"),
        "Rider": Archetype("MOV 9, MAD 3, RDF 2, DMG 3, ARM 2", "Fast, and hits hard"),
        "Brute": Archetype("MOV 4, MAD 3, RDF 1, DMG 4, ARM 3", "Slow, strong and armoured"),
        "Captain": Archetype("MOV 5, MAD 4, RDF 2, DMG 3, ARM 2, Wounds, Named", "A hero who survives blows"),
        "Wizard": Archetype("MOV 5, MAD 1, RDF 2, DMG 2, ARM 1, Magus", "Adds dice to friends’ rolls"),
    },
    kit={name: Part(item("traits", name), about) for name, about in _TRAITS.items()},
    statistics={
        "MOV": counted("mov", "Inches in a move", least=1),
        "MAD": counted("mad", "Melee dice, split between attack and defence", least=1),
        "RAT": counted("rat", "Dice for shooting. With none it cannot shoot"),
        "RDF": counted("rdf", "Dice for defence against shots"),
        "DMG": counted("dmg", "Dice for damage, after a hit", least=1),
        "ARM": counted("arm", "Dice for armour, against damage"),
        "Range": Part(_step_range, "Inches that it can shoot", attrgetter("range")),
    },
)
