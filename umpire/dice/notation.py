"""Dice notation, for `/roll`: `2d6+3`, `4d6kh3`, `3d6!`, `10d6>=4`, `d%`, `d66`, `(2d6+6)*5`, `2d6+1>=7`.

The whole text is read and checked before any die falls. Where dice rollers differ over a spelling,
`Rolled.readings` says which meaning was taken, and how to write the other.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from umpire.dice.pools import DIGIT_DICE, ROLL_DICE, Pool, Target, Throw
from umpire.errors import Refusal
from umpire.text.words import clip, count, plain

ROLL_LENGTH = 200
LARGEST_NUMBER = 1_000_000

_EXAMPLES = "Try 2d6+3, 4d6kh3, 3d6! or 10d6>=4."
_SPELLINGS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "=", "x": "*"}
_SPELLING = re.compile("|".join(_SPELLINGS))
# Spaces may stand between the parts of a roll, but never join two numbers: `1d6 3` is not a d63.
_OPERAND = re.compile(r"(\d*) ?d ?(?:(\d+)( ?sided)?|%) ?|(\d+) ?")
_TARGET = re.compile(r"([<>]=?|=) ?(\d+) ?")
_SUFFIX = re.compile(r"(?:(!!?)|e ?([<>]=?|=)? ?(\d+)|(k[hl]?) ?(\d*)|([<>]=?|=) ?(\d+)|(\d+)\+(?=$|\))) ?")
_TIMES_OR_EXPLODES = re.compile(r"(\d*d(\d+))x(\d+)")


@dataclass(slots=True)
class Rolled:
    total: int
    verdict: str
    """`14`, `3 successes`, or `14: success`."""
    _parser: "_Parser"
    _throws: list[Throw]

    @property
    def expression(self) -> str:
        """Write out how the text was read."""
        return self._parser.layout.format(*self._parser.pools)

    @property
    def readings(self) -> list[str]:
        """Say how each spelling with several meanings was read, and how to ask for another. Once a kind."""
        found = dict(_whole_readings(self._parser, self.total))
        for throw in self._throws:
            for kind, reading in _pool_readings(self._parser, throw):
                found.setdefault(kind, reading if len(self._throws) == 1 else f"{throw.pool}: {reading}")
        return list(found.values())

    def detail(self, room: int) -> str:
        """Show every die: `[1]` was dropped, `6!` exploded, `5✓` succeeded. Cut pools to fit `room`."""

        def showing(most: int) -> str:
            return self._parser.layout.format(*[throw.show(most) for throw in self._throws])

        if len(whole := showing(ROLL_DICE)) <= room:
            return whole
        longest = max(len(throw.faces) for throw in self._throws)
        most = bisect_right(range(1, longest), room, key=lambda most: len(showing(most)))
        return clip(showing(most), room)


# A sum is a list of terms. A term is a multiplier, with its sign, and what it multiplies:
# a pool (by its place among the pools), a sum in brackets, or nothing.
_Sum = list[tuple[int, "int | _Sum | None"]]


class _Parser:
    """A parsed roll: its pools, the sum that they are in, and any target for the total."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.pools: list[Pool] = []
        self.layout = ""
        """The roll, evenly spaced, with `{}` for each pool."""
        self._text = text = _SPELLING.sub(lambda found: _SPELLINGS[found[0]], typed)
        self._at = 0
        self.terms = self._sum()
        self.target: Target | None = None
        """What the total must be."""
        if found := _TARGET.match(text, self._at):
            self.target, self._at = Target(found[1], _number(found[2])), found.end()
            self.layout += str(self.target)
        if self._at < len(text):
            raise self._unreadable()

    def as_total(self, pool: Pool) -> str:
        """Write the roll that compares a total with this pool's target."""
        if self.target or sum(bool(each.target) for each in self.pools) > 1:
            return f"({replace(pool, target=None)}){pool.target}"
        return f"({self.layout.format(*(replace(each, target=None) for each in self.pools))}){pool.target}"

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
                raise self._unreadable("A bracket is left open. Close it, as in (2d6+6)*5.")
            self.layout += ")"
            return 1, terms
        if not (operand := _OPERAND.match(self._text, self._at)):
            raise self._unreadable()
        self._at = operand.end()
        number, sides, sided, constant = operand.groups()
        if constant:
            self.layout += str(value := _number(constant))
            return value, None
        pool = Pool(int(number or 1), _number(sides or "100"))
        pool.by_digits = pool.sides in DIGIT_DICE and not sided
        self._suffixes(pool)
        self.pools.append(pool)
        self.layout += "{}"
        return 1, len(self.pools) - 1

    def _suffixes(self, pool: Pool) -> None:
        while suffix := _SUFFIX.match(self._text, self._at):
            bangs, explodes_if, explodes_on, keep, kept, compare, target, or_more = suffix.groups()
            if bangs and not pool.bangs:
                pool.bangs = bangs
            elif explodes_on and not pool.explodes_on:
                pool.explodes_on = Target(explodes_if or "=", _number(explodes_on))
            elif keep and not pool.keep:
                pool.keep, pool.lowest = _number(kept or "1"), keep == "kl"
                if not pool.keep:
                    raise Refusal("That keeps no dice. Keep at least one, as in 2d20kh1.")
            elif (compare or or_more) and not pool.target:
                pool.target = Target(compare or ">=", _number(target or or_more))
            else:
                raise self._unreadable()
            self._at = suffix.end()

    def _take(self, signs: str) -> str:
        sign = self._text[self._at : self._at + 1]
        if not sign or sign not in signs:
            return ""
        self._at += 2 if self._text.startswith(" ", self._at + 1) else 1
        return sign

    def _unreadable(self, if_at_end: str = f"The roll stops short. {_EXAMPLES}") -> Refusal:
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


def _check_pool(parser: _Parser, pool: Pool) -> None:
    if not pool.number:
        raise Refusal(f"{pool} has no dice. Roll from 1 to {ROLL_DICE:,}.")
    if not pool.sides:
        raise Refusal(f"A d0 has no sides. A die has from 1 to {LARGEST_NUMBER:,}.")
    if pool.bangs and pool.sides == 1:
        raise Refusal("A d1 would explode for ever. An exploding die needs at least 2 sides.")
    if trigger := pool.explodes_on:
        faces = (pool.least, trigger.number, pool.sides)
        explodes = [trigger.met_by(face) for face in faces if pool.least <= face <= pool.sides]
        if all(explodes) or not any(explodes):
            how = "explode for ever" if any(explodes) else "never explode"
            raise Refusal(f"{pool} would {how}. Name some of its faces, as in 3d6e>=5.")
    if pool.keep > pool.number:
        raise Refusal(f"{pool} keeps more dice than it rolls. Keep at most {pool.number}.")
    # `2d6>=7` is nearly always a question about the total, and "0 successes" would pass for its answer.
    if pool.target and pool.target.number > pool.sides and pool.bangs != "!!":
        raise Refusal(
            f"Successes are counted die by die, and a d{pool.sides} never shows {pool.target.number}. "
            f"To compare the total, roll {parser.as_total(pool)}."
        )


def _whole_readings(parser: _Parser, total: int) -> Iterator[tuple[str, str]]:
    if target := parser.target:
        reading = f"Compared the total, {total}, which had to be {target.words}."
        if not parser.layout.endswith(f"){target}"):
            reading += " To count each die instead, put the target straight after the dice, as in 5d6>=4."
        yield "total", reading
        yield from _strictness(target)
    found = _TIMES_OR_EXPLODES.search(parser.typed)
    if found and 1 < int(found[3]) <= int(found[2]):
        yield "x", f"Read x as times. To explode on {found[3]} instead, write {found[1]}e{found[3]}."


def _pool_readings(parser: _Parser, throw: Throw) -> Iterator[tuple[str, str]]:
    pool, target = throw.pool, throw.pool.target
    if pool.by_digits:
        die = f"d{pool.sides}"
        yield die, f"Rolled {die} as {DIGIT_DICE[pool.sides]}. For one die, write {die} sided."
    # One die with nothing added to it or multiplying it reads the same either way.
    if target and (pool.number > 1 or pool.trigger or parser.layout != "{}"):
        counted = f"Counted each die that shows {target.words}."
        total = f"The {'kept dice' if pool.keep else 'dice'} total {throw.sum}."
        yield "count", f"{counted} {total} To compare the total instead, roll {parser.as_total(pool)}."
    top_face_only = pool.bangs and not (pool.explodes_on or pool.keep)
    if target and top_face_only and pool.least < target.number < pool.sides:
        on = target.inclusive
        other = replace(pool, bangs="" if pool.bangs == "!" else "!!", explodes_on=on, target=None)
        yield "trigger", f"Only {pool.sides}s explode. To explode on {on.words} instead, write {other}."
    elif pool.trigger and pool.bangs != "!!" and (pool.keep or target):
        reading = "An explosion adds a separate die."
        if pool.keep:
            end = "lowest" if pool.lowest else "highest"
            reading += f" Kept the {end} {pool.keep}, of dice that total {sum(throw.faces)}."
        yield "added", f"{reading} To add explosions to their own dice, write {replace(pool, bangs='!!')}."
    for each in filter(None, (target, pool.explodes_on)):
        yield from _strictness(each)


def _strictness(target: Target) -> Iterator[tuple[str, str]]:
    if target != (other := target.inclusive):
        yield "strict", f"Read {target} as {target.words}. For {other.words}, write {other}."


def _total(terms: _Sum, throws: list[Throw]) -> int:
    total = 0
    for times, dice in terms:
        if dice is None:
            total += times
        else:
            total += times * (throws[dice].value if isinstance(dice, int) else _total(dice, throws))
    return total


def roll(text: str, face: Callable[[int], int]) -> Rolled:
    """Read and roll `text`. `face(sides)` gives one die."""
    text = plain(text).strip("`'\" ")
    if not text:
        raise Refusal(f"The roll is empty. {_EXAMPLES}")
    if len(text) > ROLL_LENGTH:
        raise Refusal(f"That roll is over {ROLL_LENGTH} characters long, the limit. Shorten it.")
    parser = _Parser(text.lower())
    if not parser.pools:
        raise Refusal(f"“{clip(text, 20)}” has no dice in it. {_EXAMPLES}")
    spare = ROLL_DICE - sum(pool.number for pool in parser.pools)
    if spare < 0:
        raise Refusal(f"That is more than {ROLL_DICE:,} dice, the limit for a roll. Roll fewer.")
    for pool in parser.pools:
        _check_pool(parser, pool)
    throws = []
    for pool in parser.pools:
        throws.append(Throw(pool, face, spare))
        spare = throws[-1].spare
    total = _total(parser.terms, throws)
    counted = all(pool.target for pool in parser.pools)
    verdict = count(total, "success", "successes") if counted else str(total)
    if parser.target:
        verdict += ": success" if parser.target.met_by(total) else ": failure"
    return Rolled(total, verdict.replace("-", "−"), parser, throws)
