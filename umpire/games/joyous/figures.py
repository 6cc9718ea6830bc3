"""The archetypes, kit and statistics that a figure can be built from. Archetypes and weapons are ours."""

from dataclasses import replace

from umpire.engine.figures import Archetype, Figures, Part, counted
from umpire.engine.statistics import Step, item
from umpire.games.joyous.profile import DAGGER, Item, Profile

_WEAPONS = (
    Item("Sabre", (), 2),
    Item("Sword", ("steel",), 3),
    Item("Spear", ("impaling", "reach"), 2),
    Item("Mace", ("magical",), 4),
    Item("Maul", ("two-handed",), 5),
)
_OFF_HANDS = {
    "Shield": "Adds 1 to its armour save (house rule)",
    "Buckler": "Adds 1 to its armour save (house rule), and allows Counterstrike",
    DAGGER: "Allows Counterstrike",
}
_MATERIALS = {"steel": "Harder to break", "magical": "Never breaks"}
_QUALITIES = {
    "two-handed": "Can knock a foe down. Leaves no hand for a shield",
    "impaling": "One more success when it wins a melee",
    "reach": "An extra die against a foe without reach (house rule)",
    **_MATERIALS,
}
_TRAITS = {
    "Star": "Can always act, and rolls Star Power to lessen a wound",
    "Headlong": "Extra dice, and one more success, in a melee that it starts",
    "Disarm": "When the foe saves a wound, can try to take its weapon",
    "Counterstrike": "When the foe saves a wound, can strike again. Needs a buckler or dagger",
}


def _held(hand: str, thing: Item) -> Step:
    """Return a step for what a hand holds. It is known by its name, whatever has been done to it."""

    def step(profile: Profile, by: int) -> Profile:
        now: Item | None = getattr(profile, hand)
        if (by > 0) == bool(now and now.name == thing.name):
            return profile
        return replace(profile, **{hand: thing if by > 0 else None})  # type: ignore[arg-type]

    return step


def _weapon(weapon: Item) -> Part:
    about = ", ".join([f"Its one weapon: Impact {weapon.impact}", *weapon.qualities])
    return Part(_held("weapon", weapon), about, labels=(f"Wield {weapon.name}", f"Drop {weapon.name}"))


def _quality(hand: str, noun: str, quality: str) -> Part:
    def step(profile: Profile, by: int) -> Profile:
        if not (thing := getattr(profile, hand)):
            return profile
        return replace(profile, **{hand: item("qualities", quality)(thing, by)})

    labels = f"Add {quality} to its {noun}", f"Drop {quality} from its {noun}"
    return Part(step, _QUALITIES[quality], labels=labels)


def _impact(profile: Profile) -> int:
    return profile.weapon.impact if profile.weapon else 0


def _step_impact(profile: Profile, by: int) -> Profile:
    if not profile.weapon or not (impact := profile.weapon.impact + by):
        return profile
    return replace(profile, weapon=replace(profile.weapon, impact=impact))


FIGURES = Figures(
    archetypes={
        "Recruit": Archetype("Body 3, Armour 1, Sabre (Impact 2)", "Cheap, and best in numbers"),
        "Soldier": Archetype("Body 4, Armour 2, Sabre (Impact 2), Shield", "A plain fighter with a shield"),
        "Duellist": Archetype(
            "Body 4, Armour 1, Sabre (Impact 2), Buckler, Disarm, Counterstrike", "Lightly armed, with tricks"
        ),
        "Berserker": Archetype("Body 4, Maul (Impact 5, two-handed), Headlong", "Deadly when it attacks"),
        "Hero": Archetype("Body 5, Armour 2, Sword (Impact 3, steel), Shield, Star", "A Star, hard to kill"),
        "Beast": Archetype("Body 5, Armour 1, Size 4, Claws (Impact 3)", "Big enough to knock foes down"),
    },
    kit={
        **{weapon.name: _weapon(weapon) for weapon in _WEAPONS},
        **{name: Part(_held("off_hand", Item(name)), about) for name, about in _OFF_HANDS.items()},
        **{name: Part(item("traits", name), about) for name, about in _TRAITS.items()},
        **{f"{name} weapon": _quality("weapon", "weapon", name) for name in _QUALITIES},
        **{f"{name} shield": _quality("off_hand", "shield", name) for name in _MATERIALS},
    },
    statistics={
        "Body": counted("body", "Dice in melee. A higher Body also acts more often"),
        "Armour": counted("armour", "Saves a wound on a d6 of this or less (house rule)"),
        "Size": counted("size", "Two more than the foe’s can knock it down"),
        "Impact": Part(_step_impact, "From 4 it can break shields, and worsens the foe’s save", _impact),
    },
    own_kit=lambda profile: {profile.weapon.name: _weapon(profile.weapon)} if profile.weapon else {},
)
