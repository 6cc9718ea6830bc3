"""The author's own rules: Wounds, what they take away, and the Death roll."""

from umpire.dice.sources import Dice
from umpire.engine import ground, play, state
from umpire.engine.report import Term, pool
from umpire.engine.state import Condition, Modifiers
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.rolls import LUCKY, Lucky13
from umpire.text.words import count

NO_TRAIT = "elimination without the Wounds trait"


class State(Condition, frozen=True):
    wounds: int = 0


class BattleState(state.GameState):
    """All of it lasts for one turn."""

    tokens_spent: dict[int, int] = {}
    """By side."""
    augmentation: dict[int, int] = {}
    """The tokens left to each Magus that has prepared."""
    declared: dict[int, tuple[int, int]] = {}
    """At a table: the MAD and the attack dice of each model that has fought in this Assault."""


Battle = state.Battle[Profile, State, BattleState]
Model = state.Model[Profile, State]
Ground = ground.Ground[Profile, State, BattleState]
Play = play.Play[Profile, State, BattleState]


def condition(profile: Profile, state: State) -> str:
    if state.out:
        return "eliminated"
    return count(state.wounds, "Wound") if state.wounds else "unhurt"


def fate(name: str, state: State, changed: bool) -> str:
    if state.out or not state.wounds:
        return f"{name} is {'eliminated' if state.out else 'unhurt'}"
    return f"{name} {'now' if changed else 'still'} has {count(state.wounds, 'Wound')}"


def present(statistic: int, wounds: int) -> int:
    """Wounds take nothing below 1, and a 0 stays 0."""
    return max(statistic - wounds, min(statistic, 1))


def penalty(statistic: int, wounds: int) -> Term:
    lost = statistic - present(statistic, wounds)
    return -lost, "Wound" if lost == 1 else "Wounds"


def present_statistics(profile: Profile, state: State) -> str:
    reduced = {"MOV": profile.mov, "MAD": profile.mad, "RAT": profile.rat, "RDF": profile.rdf}
    return ", ".join(f"{name} {present(value, state.wounds)}" for name, value in reduced.items())


def idle_augment(stated: Modifiers) -> str | None:
    if stated.get("augment") and "non-lethal" in stated:
        return "A non-lethal attack has no Death roll to augment. Leave one of the two out."
    return None


def damaged(dice: Dice, name: str, profile: Profile, state: State, lethal: bool, augment: int) -> State:
    """What one successful DMG roll does."""
    if not profile.has_wounds:
        dice.tell(lambda _: "", NO_TRAIT)
        return State(out=True)
    wounds = state.wounds + 1
    if not lethal:
        dice.tell(lambda _: "Non-lethal: no Death roll")
        return State(wounds)
    dies = dice.roll(Lucky13(wounds + augment), f"the Death roll against {name} (each 6 adds a die)")

    def working(faces: list[int]) -> str:
        why = f"Death dice: {count(wounds, 'Wound')} + {augment} Augmentation\n" if augment else ""
        return f"{why}Death roll {pool(faces)} = {sum(faces)}, {'Lucky' if dies else 'under'} {LUCKY}"

    dice.tell(working)
    return State(wounds, out=dies)
