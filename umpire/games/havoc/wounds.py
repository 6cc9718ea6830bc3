"""The author's own rules: Wounds, what they take away, and the Death roll."""

from umpire.dice.sources import Dice
from umpire.engine.report import Term, pool_sum, summed
from umpire.engine.state import Modifiers
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.rolls import LUCKY, Lucky13
from umpire.games.havoc.state import State
from umpire.text.words import count


def reduced(statistic: int, wounds: int) -> int:
    """Return a statistic less its Wounds. They take nothing below 1, and a 0 stays 0."""
    return max(statistic - wounds, min(statistic, 1))


def penalty(statistic: int, wounds: int) -> Term:
    lost = statistic - reduced(statistic, wounds)
    if lost < wounds:
        return -lost, f"for {count(wounds, 'Wound')} (never below 1)"
    return -lost, "Wound" if lost == 1 else "Wounds"


def wasted_augment(stated: Modifiers) -> str | None:
    """Return the objection to augmenting a Death roll that will not be made."""
    if stated.get("augment") and "non-lethal" in stated:
        return "A non-lethal attack has no Death roll to augment. Leave one of the two out."
    return None


def take_damage(dice: Dice, name: str, profile: Profile, state: State, stated: Modifiers) -> State:
    """Return a model's state after one successful DMG roll, made with the modifiers `stated`."""
    if not profile.has_wounds:
        dice.tell(lambda _: "No Wounds trait: eliminated", "elimination without the Wounds trait")
        return State(out=True)
    wounds, augment = state.wounds + 1, stated.get("augment", 0)
    if "non-lethal" in stated:
        dice.tell(lambda _: "Non-lethal: no Death roll")
        return State(wounds)
    return State(wounds, out=death_roll(dice, name, wounds, augment))


def death_roll(dice: Dice, name: str, wounds: int, augment: int) -> bool:
    """Roll a die for each Wound and each Augmentation. Return whether the model is eliminated."""
    dies = dice.roll(Lucky13(wounds + augment), f"the Death roll against {name} (each 6 adds a die)")

    def working(faces: list[int]) -> str:
        parts = [(wounds, "Wound" if wounds == 1 else "Wounds"), (augment, "Augmentation")]
        why = f"Death dice: {summed(parts)}\n" if augment else ""
        decided = f"Lucky {LUCKY}: eliminated" if dies else f"under {LUCKY}: survives"
        return f"{why}Death roll {pool_sum(faces, wounds + augment, len(faces), 'all dice')}, {decided}"

    dice.tell(working)
    return dies
