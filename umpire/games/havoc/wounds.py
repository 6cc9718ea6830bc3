"""The author's own rules: Wounds, what they take away, and the Death roll."""

from umpire.dice.sources import Dice
from umpire.engine.report import Term, pool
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
        dice.tell(lambda _: "", "elimination without the Wounds trait")
        return State(out=True)
    wounds, augment = state.wounds + 1, stated.get("augment", 0)
    if "non-lethal" in stated:
        dice.tell(lambda _: "Non-lethal: no Death roll")
        return State(wounds)
    dies = dice.roll(Lucky13(wounds + augment), f"the Death roll against {name} (each 6 adds a die)")

    def working(faces: list[int]) -> str:
        why = f"Death dice: {count(wounds, 'Wound')} + {augment} Augmentation\n" if augment else ""
        return f"{why}Death roll {pool(faces)} = {sum(faces)}, {'Lucky' if dies else 'under'} {LUCKY}"

    dice.tell(working)
    return State(wounds, out=dies)
