"""Dice notation, for `/roll`: `2d6+3`, `4d6kh3`, `3d6!`, `10d6>=4`, `d%`, `(2d6+6)*5`.

The whole text is read and checked before any die falls.
"""

import operator
import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from umpire.errors import Refusal
from umpire.words import clip, count, plain

ROLL_LENGTH = 200
ROLL_DICE = 1000
LARGEST_NUMBER = 1_000_000

_EXAMPLES = "Try 2d6+3, 4d6kh3, 3d6! or 10d6>=4."
_COMPARE = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "=": operator.eq}
_SPELLINGS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "=", "x": "*"}
_SPELLING = re.compile("|".join(_SPELLINGS))
# Spaces may stand between the parts of a roll, but never join two numbers: `1d6 3` is not a d63.
_OPERAND = re.compile(r"(\d*) ?d ?(\d+|%) ?|(\d+) ?")
_SUFFIX = re.compile(r"(?:(!)|(k[hl]?) ?(\d*)|([<>]=?|=) ?(\d+)|(\d+)\+(?=$|\))) ?")


@dataclass(slots=True)
class _Pool:
    """Dice of one kind. They explode first, then some are kept, then those are summed or counted."""

    number: int
    sides: int
    explodes: bool = False
    keep: int = 0
    lowest: bool = False
    compare: str = ""
    target: int = 0

    def __str__(self) -> str:
        keep = f"{'kl' if self.lowest else 'kh'}{self.keep}" if self.keep else ""
        compare = f"{self.compare}{self.target}" if self.compare else ""
        return f"{self.number}d{self.sides}{'!' if self.explodes else ''}{keep}{compare}"

    def succeeds(self, face: int) -> bool:
        return bool(self.compare and _COMPARE[self.compare](face, self.target))


class _Throw:
    """A pool as it fell, with `spare` added dice allowed."""

    def __init__(self, pool: _Pool, face: Callable[[int], int], spare: int) -> None:
        self.pool = pool
        self.faces = faces = list[int]()
        for _ in range(pool.number):
            faces.append(face(pool.sides))
            while pool.explodes and faces[-1] == pool.sides:
                if (spare := spare - 1) < 0:
                    raise Refusal(f"That exploded past {ROLL_DICE:,} dice, the limit for a roll. Roll fewer.")
                faces.append(face(pool.sides))
        self.spare = spare
        self.dropped = set[int]()
        kept = faces
        if pool.keep:
            best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not pool.lowest)
            self.dropped.update(best_first[pool.keep :])
            kept = [faces[place] for place in best_first[: pool.keep]]
        self.value = sum(map(pool.succeeds, kept) if pool.compare else kept)

    def show(self, most: int) -> str:
        dice = [self._die(place, face) for place, face in enumerate(self.faces[:most])]
        if hidden := len(self.faces) - len(dice):
            dice.append(f"… {hidden} more")
        return f"{self.pool} ({', '.join(dice)})"

    def _die(self, place: int, face: int) -> str:
        die = f"{face}!" if self.pool.explodes and face == self.pool.sides else str(face)
        if place in self.dropped:
            return f"[{die}]"
        return f"{die}✓" if self.pool.succeeds(face) else die


@dataclass(frozen=True, slots=True)
class Rolled:
    expression: str
    """How the text was read."""
    total: int
    verdict: str
    """`14`, or `3 successes`."""
    _layout: str
    _throws: list[_Throw]

    def detail(self, room: int) -> str:
        """Every die: `[1]` was dropped, `6!` exploded, `5✓` succeeded. Pools are cut to fit `room`."""

        def showing(most: int) -> str:
            return self._layout.format(*[throw.show(most) for throw in self._throws])

        if len(whole := showing(ROLL_DICE)) <= room:
            return whole
        longest = max(len(throw.faces) for throw in self._throws)
        most = bisect_right(range(1, longest), room, key=lambda most: len(showing(most)))
        return clip(showing(most), room)


# A sum is a list of terms. A term is a multiplier, with its sign, and what it multiplies:
# a pool (by its place among the pools), a sum in brackets, or nothing.
_Sum = list[tuple[int, "int | _Sum | None"]]


class _Reader:
    def __init__(self, text: str) -> None:
        self.pools: list[_Pool] = []
        self.layout = ""
        """The roll, evenly spaced, with `{}` for each pool."""
        self._text = text
        self._at = 0
        self.terms = self._sum()
        if self._at < len(text):
            raise self._puzzled()

    def _sum(self) -> _Sum:
        sign = self._take("+-")
        if sign == "-":
            self.layout += "−"
        terms = [self._term(sign)]
        while sign := self._take("+-"):
            self.layout += " − " if sign == "-" else " + "
            terms.append(self._term(sign))
        return terms

    def _term(self, sign: str) -> tuple[int, int | _Sum | None]:
        times, dice = self._factor()
        while self._take("*"):
            self.layout += " × "
            number, more_dice = self._factor()
            if more_dice is not None:
                if dice is not None:
                    raise Refusal("A roll can be multiplied only by a plain number, as in 2d6*10.")
                dice = more_dice
            times *= number
        return -times if sign == "-" else times, dice

    def _factor(self) -> tuple[int, int | _Sum | None]:
        if self._take("("):
            self.layout += "("
            terms = self._sum()
            if not self._take(")"):
                raise self._puzzled("A bracket is left open. Close it, as in (2d6+6)*5.")
            self.layout += ")"
            return 1, terms
        if not (operand := _OPERAND.match(self._text, self._at)):
            raise self._puzzled()
        self._at = operand.end()
        number, sides, constant = operand.groups()
        if constant:
            self.layout += str(value := _number(constant))
            return value, None
        pool = _Pool(int(number or 1), 100 if sides == "%" else _number(sides))
        self._suffixes(pool)
        self.pools.append(pool)
        self.layout += "{}"
        return 1, len(self.pools) - 1

    def _suffixes(self, pool: _Pool) -> None:
        while suffix := _SUFFIX.match(self._text, self._at):
            explodes, keep, kept, compare, target, or_more = suffix.groups()
            if explodes and not pool.explodes:
                pool.explodes = True
            elif keep and not pool.keep:
                pool.keep, pool.lowest = _number(kept or "1"), keep == "kl"
                if not pool.keep:
                    raise Refusal("That keeps no dice. Keep at least one, as in 2d20kh1.")
            elif (compare or or_more) and not pool.compare:
                pool.compare, pool.target = compare or ">=", _number(target or or_more)
            else:
                raise self._puzzled()
            self._at = suffix.end()

    def _take(self, signs: str) -> str:
        sign = self._text[self._at : self._at + 1]
        if not sign or sign not in signs:
            return ""
        self._at += 2 if self._text.startswith(" ", self._at + 1) else 1
        return sign

    def _puzzled(self, if_at_end: str = f"The roll stops short. {_EXAMPLES}") -> Refusal:
        read, rest = self._text[: self._at].strip(), self._text[self._at :]
        if not rest:
            return Refusal(if_at_end)
        if not read:
            return Refusal(f"“{clip(rest, 20)}” is not a roll. {_EXAMPLES}")
        return Refusal(f"Umpire cannot read “{clip(rest, 20)}” after “{clip(read, 40)}”. {_EXAMPLES}")


def _number(digits: str) -> int:
    if (number := int(digits)) > LARGEST_NUMBER:
        raise Refusal(f"{clip(digits, 20)} is over {LARGEST_NUMBER:,}, the limit for a number in a roll.")
    return number


def _check(pool: _Pool) -> None:
    if not pool.number:
        raise Refusal(f"{pool} has no dice. Roll from 1 to {ROLL_DICE:,}.")
    if not pool.sides:
        raise Refusal(f"A d0 has no sides. A die has from 1 to {LARGEST_NUMBER:,}.")
    if pool.explodes and pool.sides == 1:
        raise Refusal("A d1 would explode for ever. An exploding die needs at least 2 sides.")
    if pool.keep > pool.number:
        raise Refusal(f"{pool} keeps more dice than it rolls. Keep at most {pool.number}.")
    # `2d6>=7` is nearly always a question about the total, and "0 successes" would pass for its answer.
    if pool.compare and pool.target > pool.sides:
        raise Refusal(
            f"Successes are counted die by die, and a d{pool.sides} never shows {pool.target}. "
            f"For the total, leave out {pool.compare}{pool.target}."
        )


def _total(terms: _Sum, throws: list[_Throw]) -> int:
    total = 0
    for times, dice in terms:
        if dice is None:
            total += times
        else:
            total += times * (throws[dice].value if isinstance(dice, int) else _total(dice, throws))
    return total


def _read(text: str) -> _Reader:
    text = plain(text).strip("`'\" ")
    if not text:
        raise Refusal(f"The roll is empty. {_EXAMPLES}")
    if len(text) > ROLL_LENGTH:
        raise Refusal(f"That roll is over {ROLL_LENGTH} characters long, the limit. Shorten it.")
    reader = _Reader(_SPELLING.sub(lambda found: _SPELLINGS[found[0]], text.lower()))
    if not reader.pools:
        raise Refusal(f"“{clip(text, 20)}” has no dice in it. {_EXAMPLES}")
    return reader


def roll(text: str, face: Callable[[int], int]) -> Rolled:
    """Reads and rolls `text`. `face(sides)` gives one die."""
    reader = _read(text)
    spare = ROLL_DICE - sum(pool.number for pool in reader.pools)
    if spare < 0:
        raise Refusal(f"That is more than {ROLL_DICE:,} dice, the limit for a roll. Roll fewer.")
    for pool in reader.pools:
        _check(pool)
    throws = []
    for pool in reader.pools:
        throws.append(_Throw(pool, face, spare))
        spare = throws[-1].spare
    total = _total(reader.terms, throws)
    counted = all(pool.compare for pool in reader.pools)
    verdict = count(total, "success", "successes") if counted else str(total)
    return Rolled(
        reader.layout.format(*reader.pools), total, verdict.replace("-", "−"), reader.layout, throws
    )
