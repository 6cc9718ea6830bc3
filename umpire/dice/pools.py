"""The dice of one kind in a `/roll`, and how they explode, are kept and are counted."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from umpire.errors import Refusal

ROLL_DICE = 1000
_COMPARE = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "=": operator.eq}
_WORDS = {">=": "{} or more", ">": "more than {}", "<=": "{} or less", "<": "less than {}", "=": "exactly {}"}
DIGIT_DICE = {66: "two d6, tens then units", 666: "three d6, hundreds, tens then units"}


@dataclass(slots=True)
class Target:
    """What a die or a total must show, such as `>=4`."""

    compare: str
    number: int

    def __str__(self) -> str:
        return f"{self.compare}{self.number}"

    @property
    def words(self) -> str:
        return _WORDS[self.compare].format(self.number)

    @property
    def inclusive(self) -> "Target":
        """Return the target as Roll20 reads it, where `>4` includes the 4."""
        return Target(self.compare.rstrip("=") + "=", self.number)

    def met_by(self, value: int) -> bool:
        return bool(_COMPARE[self.compare](value, self.number))


@dataclass(slots=True)
class Pool:
    """Dice of one kind. They explode first, then some are kept, then those are summed or counted."""

    number: int
    sides: int
    by_digits: bool = False
    """Whether each digit is a d6, as in a d66."""
    bangs: str = ""
    """`!` explodes into a further die. `!!` adds that die to the one that exploded."""
    explodes_on: Target | None = None
    """The faces that explode, if not just the top one."""
    keep: int = 0
    lowest: bool = False
    target: Target | None = None

    def __str__(self) -> str:
        sided = " sided" if self.sides in DIGIT_DICE and not self.by_digits else ""
        on = f"e{str(self.explodes_on).lstrip('=')}" if self.explodes_on else ""
        keep = f"{'kl' if self.lowest else 'kh'}{self.keep}" if self.keep else ""
        return f"{self.number}d{self.sides}{sided}{self.bangs}{on}{keep}{self.target or ''}"

    @property
    def least(self) -> int:
        return self.sides // 6 if self.by_digits else 1

    @property
    def trigger(self) -> Target | None:
        """Return the faces that explode."""
        return self.explodes_on or (Target("=", self.sides) if self.bangs else None)


def _by_digits(face: Callable[[int], int]) -> Callable[[int], int]:
    return lambda sides: int("".join(str(face(6)) for _ in str(sides)))


class Throw:
    """A pool as it fell. `spare` is how many more dice its explosions may add."""

    def __init__(self, pool: Pool, face: Callable[[int], int], spare: int) -> None:
        self.pool, self.spare = pool, spare
        self.exploded: dict[int, str] = {}
        """How each die that exploded is shown, by its place."""
        die = _by_digits(face) if pool.by_digits else face
        if trigger := pool.trigger:
            faces = self._explode(die, trigger)
        else:
            faces = [die(pool.sides) for _ in range(pool.number)]
        self.faces = kept = faces
        self.dropped = set[int]()
        if pool.keep:
            best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not pool.lowest)
            self.dropped.update(best_first[pool.keep :])
            kept = [faces[place] for place in best_first[: pool.keep]]
        self.sum = sum(kept)
        self.value = sum(map(pool.target.met_by, kept)) if pool.target else self.sum

    def _explode(self, die: Callable[[int], int], trigger: Target) -> list[int]:
        faces: list[int] = []
        sides, explodes = self.pool.sides, _COMPARE[trigger.compare]
        for _ in range(self.pool.number):
            first = len(faces)
            while explodes(face := die(sides), trigger.number):
                self.spare -= 1
                if self.spare < 0:
                    raise Refusal(f"That exploded past {ROLL_DICE:,} dice, the limit for a roll. Roll fewer.")
                self.exploded[len(faces)] = f"{face}!"
                faces.append(face)
            faces.append(face)
            if self.pool.bangs == "!!" and len(chain := faces[first:]) > 1:
                shown = [self.exploded.pop(place) for place in range(first, len(faces) - 1)]
                self.exploded[first] = f"{'+'.join(shown)}+{face}={sum(chain)}"
                faces[first:] = [sum(chain)]
        return faces

    def show(self, most: int) -> str:
        dice = [self._die(place, face) for place, face in enumerate(self.faces[:most])]
        if hidden := len(self.faces) - len(dice):
            dice.append(f"… {hidden} more")
        return f"{self.pool} ({', '.join(dice)})"

    def _die(self, place: int, face: int) -> str:
        die = self.exploded.get(place) or str(face)
        if place in self.dropped:
            return f"[{die}]"
        return f"{die}✓" if self.pool.target and self.pool.target.met_by(face) else die
