"""The classes and kit that a figure can be built from."""

from umpire.engine.figures import Archetype, Figures, Part, graded
from umpire.engine.statistics import item
from umpire.games.samurai.profile import KIT, WOUNDS

_CLASSES = {
    "peasant": "Out at its second wound",
    "ashigaru": "A foot soldier, out at its second wound",
    "samurai": "Out at its third wound",
    "ninja": "Four actions, deadlier blows, and climbs walls",
    "hero": "+1 to attack and defence, leaps, and is out at its fourth wound",
    "door": "A thing to break down",
}
_KIT = {
    "mounted": "Against foot: +2 to attack, +1 to defence, and a fourth action",
    "polearm": "+1 to attack in melee",
    "two weapons": "+1 to attack, defence and injuries in melee",
    "hammer": "+1 to injuries in melee",
    "axe": "Chops doors",
    "bow": "Shoots, after one action to nock",
    "musket": "Shoots further than a bow (house rule), after three actions to load",
    "fire arrows": "Burn doors. They come with a bow",
}

FIGURES = Figures(
    archetypes={kind.capitalize(): Archetype(kind, about) for kind, about in _CLASSES.items()},
    kit={name.capitalize(): Part(item("kit", name), _KIT[name]) for name in KIT},
    statistics={"Class": graded("kind", tuple(WOUNDS), "Peasant, ashigaru, samurai, ninja or hero")},
)
