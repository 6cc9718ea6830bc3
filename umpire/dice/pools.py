"""The dice of one kind in a `/roll`, and how they are rerolled, explode, are kept and are counted."""

import operator
from collections.abc import Callable, Container
from dataclasses import dataclass
from itertools import product

from umpire.errors import Refusal

ROLL_DICE = 1000
LARGEST_NUMBER = 1_000_000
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

    @property
    def opposite(self) -> "Target | None":
        """Return the faces that miss this target, if they are one range."""
        if self.compare == "=":
            return None
        strict = self.compare in "<>"
        if ">" in self.compare:
            return Target("<=", self.number if strict else self.number - 1)
        return Target(">=", self.number if strict else self.number + 1)

    @property
    def short(self) -> str:
        """Write it as it follows a letter: the `1` of `r1`, the `>=5` of `e>=5`."""
        return str(self).lstrip("=")

    def met_by(self, value: int) -> bool:
        return bool(_COMPARE[self.compare](value, self.number))


@dataclass(slots=True)
class Pool:
    """Dice of one kind. They are rerolled, then explode, then some are kept, and summed or counted."""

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
    reroll: Target | None = None
    """The faces that are rolled again."""
    once: bool = False
    """Whether a die's second face stands, whatever it is."""

    def __str__(self) -> str:
        sided = " sided" if self.sides in DIGIT_DICE and not self.by_digits else ""
        reroll = f"{'ro' if self.once else 'r'}{self.reroll.short}" if self.reroll else ""
        on = f"e{self.explodes_on.short}" if self.explodes_on else ""
        keep = f"{'kl' if self.lowest else 'kh'}{self.keep}" if self.keep else ""
        return f"{self.number}d{self.sides}{sided}{reroll}{self.bangs}{on}{keep}{self.target or ''}"

    @property
    def least(self) -> int:
        return self.sides // 6 if self.by_digits else 1

    @property
    def trigger(self) -> Target | None:
        """Return the faces that explode."""
        return self.explodes_on or (Target("=", self.sides) if self.bangs else None)

    @property
    def target_is_beyond_it(self) -> bool:
        """Return whether its target is a number that no one die can show."""
        return bool(self.target and self.target.number > self.sides and self.bangs != "!!")

    def check(self) -> None:
        """Refuse dice that cannot be rolled, would never stop, or have a rule that could never apply."""
        if not self.number:
            raise Refusal(f"{self} has no dice. Roll from 1 to {ROLL_DICE:,}.")
        if not self.sides:
            raise Refusal(f"A d0 has no sides. A die has from 1 to {LARGEST_NUMBER:,}.")
        if self.bangs and self.sides == 1:
            raise Refusal("A d1 would explode for ever. An exploding die needs at least 2 sides.")
        if self.keep > self.number:
            raise Refusal(f"{self} keeps more dice than it rolls. Keep at most {self.number}.")
        if self.reroll or self.explodes_on:
            self._check_faces()

    def _check_faces(self) -> None:
        faces = self._sample_faces()
        if self.reroll:
            standing = [face for face in faces if not self.reroll.met_by(face)]
            if len(standing) == len(faces) or not (standing or self.once):
                how = "never reroll" if standing else "reroll for ever"
                raise Refusal(f"It would {how}. Name some of the die’s faces, as in 4d6r1.")
            faces = faces if self.once else standing
        if trigger := self.trigger:
            explodes = [trigger.met_by(face) for face in faces]
            if all(explodes) or not any(explodes):
                how = "explode for ever" if any(explodes) else "never explode"
                raise Refusal(f"It would {how}. Name some of the faces that it keeps, as in 3d6e>=5.")

    def _sample_faces(self) -> list[int]:
        """List a face from each run of faces that the reroll and the explosion treat alike."""
        if self.by_digits:
            return [int("".join(digits)) for digits in product("123456", repeat=len(str(self.sides)))]
        faces = [1, self.sides]
        for target in (self.reroll, self.trigger):
            if target:
                faces += range(max(target.number - 1, 1), min(target.number + 1, self.sides) + 1)
        return faces


def _by_digits(face: Callable[[int], int]) -> Callable[[int], int]:
    return lambda sides: int("".join(str(face(6)) for _ in str(sides)))


class Throw:
    """A pool as it fell. `spare` is how many more dice its rerolls and explosions may take."""

    __slots__ = ("dropped", "faces", "marked", "pool", "spare", "sum", "value")

    def __init__(self, pool: Pool, face: Callable[[int], int], spare: int) -> None:
        self.pool, self.spare = pool, spare
        self.marked: dict[int, str] = {}
        """How each die that was rerolled, exploded or was added is shown, by its place."""
        die = _by_digits(face) if pool.by_digits else face
        if pool.reroll or pool.bangs or pool.explodes_on:
            faces = self._roll_one_by_one(die)
        else:
            faces = [die(pool.sides) for _ in range(pool.number)]
        self.faces = kept = faces
        self.dropped: Container[int] = ()
        if pool.keep:
            best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not pool.lowest)
            self.dropped = set(best_first[pool.keep :])
            kept = [faces[place] for place in best_first[: pool.keep]]
        self.sum = sum(kept)
        self.value = sum(map(pool.target.met_by, kept)) if pool.target else self.sum

    def _roll_one_by_one(self, die: Callable[[int], int]) -> list[int]:
        faces: list[int] = []
        trigger, compounds = self.pool.trigger, self.pool.bangs == "!!"
        for place in range(self.pool.number):
            face, before = self._roll_until_it_stands(die)
            if not (trigger and trigger.met_by(face)):
                if before:
                    self.marked[len(faces)] = f"{before}{face}"
                faces.append(face)
                continue
            chain, shown = [face], [f"{before}{face}"]
            while trigger.met_by(face):
                self._take_spare("exploded")
                shown[-1] += "!"
                face, before = self._roll_until_it_stands(die)
                chain.append(face)
                shown.append(f"+{before}{face}")
            if compounds:
                self.marked[place] = f"{''.join(shown)}={sum(chain)}"
                faces.append(sum(chain))
            else:
                self.marked.update(enumerate(shown, len(faces)))
                faces += chain
        return faces

    def _roll_until_it_stands(self, die: Callable[[int], int]) -> tuple[int, str]:
        """Return one die's face, and those that it showed before: `1→1→`."""
        pool = self.pool
        face, before = die(pool.sides), ""
        while pool.reroll and pool.reroll.met_by(face) and not (before and pool.once):
            self._take_spare("was rerolled")
            face, before = die(pool.sides), f"{before}{face}→"
        return face, before

    def _take_spare(self, why: str) -> None:
        self.spare -= 1
        if self.spare < 0:
            raise Refusal(f"That {why} past {ROLL_DICE:,} dice, the limit for a roll. Roll fewer.")

    def show(self, most: int) -> str:
        """Show about `most` dice, and what the rest are worth."""
        # A single die is shorter than the words that would stand for it.
        faces = self.faces if len(self.faces) <= most + 1 else self.faces[:most]
        if self.marked or self.dropped or self.pool.target:
            dice = [self._die(place, face) for place, face in enumerate(faces)]
        else:
            dice = list(map(str, faces))
        if hidden := len(self.faces) - len(faces):
            kept = [face for place, face in enumerate(faces) if place not in self.dropped]
            if target := self.pool.target:
                dice.append(f"… {hidden} more with {self.value - sum(map(target.met_by, kept))}✓")
            else:
                dice.append(f"… {hidden} more worth {self.value - sum(kept)}")
        return f"{self.pool} ({', '.join(dice)})"

    @property
    def key(self) -> list[str]:
        """Say what each mark on these dice means."""
        marks = "".join(self.marked.values())
        used = {"→ rerolled": "→" in marks, "! exploded, + added": "!" in marks, "[ ] dropped": self.dropped}
        return [meaning for meaning, found in used.items() if found]

    def _die(self, place: int, face: int) -> str:
        die = self.marked.get(place) or str(face)
        if place in self.dropped:
            return f"[{die}]"
        return f"{die}✓" if self.pool.target and self.pool.target.met_by(face) else die
