"""Reads the text of a `/roll` into pools of dice, and the sum that they are in."""

import re
from dataclasses import replace

from umpire.dice.pools import DIGIT_DICE, LARGEST_NUMBER, Pool, Target
from umpire.errors import Refusal
from umpire.text.words import clip, plain

ROLL_REPEATS = 20
EXAMPLES = "Try 2d6+3, 4d6kh3, 3d6! or 10d6>=4."

_SPELLINGS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "="}
_COMPARE = r"[<>]=?|=[<>=]?|[≥≤]"
# The plus of `4+` adds nothing: no number, bracket or die follows it.
_OR_MORE = r"(\d+)\+(?= ?(?:$|[),rke!]))"
# Spaces may stand between the parts of a roll, but never join two numbers: `1d6 3` is not a d63.
_OPERAND = re.compile(r"(\d*) ?d ?(?:(\d+)( ?sided)?|%) ?|(\d+) ?")
_TARGET = re.compile(rf"(?:({_COMPARE}) ?(\d+)|{_OR_MORE}) ?")
_SUFFIX = re.compile(rf"(?:(!!?)|(e|r[or]?) ?({_COMPARE})? ?(\d+)(?:'?s)?|(k[hl]?) ?(\d*)) ?")
_REPEAT = re.compile(r"(\d+)(?: ?# ?|x )")
_FACE_NAMES = {"ones": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6}
_FACE = rf"(?:\d+(?:['’]?s)?|{'|'.join(_FACE_NAMES)})\b"
REROLL_IN_WORDS = re.compile(
    rf"(?:, ?)?re-?roll(?:ing|s)? ?(?:all )?"
    rf"(?:(misses|fails|failures|failed(?: (?:hits|wounds|saves|rolls))?)\b"
    rf"|({_FACE}(?:(?:,| and| or| ?&) ?{_FACE}(?!\+))*))(?: once\b)? ?"
)

# A sum is a list of terms. A term is a multiplier, with its sign, and what it multiplies:
# a pool (by its place among the pools), a sum in brackets, or nothing.
Sum = list[tuple[int, "int | Sum | None"]]


class Parsed:
    """A roll as it was read: its pools, the sum that they are in, and any target for the total."""

    repeats = 1
    target: Target | None = None
    """What the total must be."""
    beyond_one_die = False
    """Whether the target was written for each die, and is the total's because no die could show it."""
    _target_end = 0

    def __init__(self, typed: str) -> None:
        self._typed = typed
        self.text = text = (typed if typed.isascii() else plain(typed)).lower()
        self.pools: list[Pool] = []
        self.layout = ""
        """The roll, evenly spaced, with `{}` for each pool."""
        self._at = 0
        if ("#" in text or "x " in text) and (repeat := _REPEAT.match(text)):
            self.repeats, self._at = int(repeat[1]), repeat.end()
            if not 1 <= self.repeats <= ROLL_REPEATS:
                raise Refusal(f"A roll can be repeated from 1 to {ROLL_REPEATS} times.")
        self.terms = self._sum()
        if self._at < len(text):
            self._ending()
        elif self._target_end:
            self._move_target_to_total()
        if self.target:
            self.layout += str(self.target)

    def written(self, layout: str = "") -> str:
        """Write out the whole roll, or the same repeats of another."""
        once = layout or self.layout.format(*self.pools)
        return f"{self.repeats}#{once}" if self.repeats > 1 else once

    def as_total(self, pool: Pool) -> str:
        """Write the roll that compares a total with this pool's target."""
        if self.target or sum(bool(each.target) for each in self.pools) > 1:
            return self.written(f"({replace(pool, target=None)}){pool.target}")
        whole = self.layout.format(*(replace(each, target=None) for each in self.pools))
        return self.written(f"({whole}){pool.target}")

    def _ending(self) -> None:
        """Read what follows the sum: a target for the total, and a reroll in words for its only dice."""
        self.target = self._target()
        if len(self.pools) == 1:
            self._reroll_in_words(self.pools[0])
            self.target = self.target or self._target()
        if self._at < len(self.text):
            raise self._unreadable()

    def _move_target_to_total(self) -> None:
        # `2d6>=7` is a question about the total, and "0 successes" would pass for its answer.
        *others, last = self.pools
        ends_the_roll = self._target_end == len(self.text)
        if ends_the_roll and last.target_is_beyond_it and not any(pool.target for pool in others):
            self.target, last.target, self.beyond_one_die = last.target, None, True
            self.layout = f"({self.layout})"

    def _sum(self) -> Sum:
        sign = self._take("+-")
        if sign == "-":
            self.layout += "−"
        terms = [self._term(sign)]
        while sign := self._take("+-"):
            self.layout += " − " if sign == "-" else " + "
            terms.append(self._term(sign))
        return terms

    def _term(self, sign: str) -> tuple[int, int | Sum | None]:
        times, dice = self._factor()
        while self._take("*x"):
            self.layout += " × "
            number, more_dice = self._factor()
            if more_dice is not None:
                if dice is not None:
                    raise Refusal("A roll can be multiplied only by a plain number, as in 2d6*10.")
                dice = more_dice
            times *= number
        return -times if sign == "-" else times, dice

    def _factor(self) -> tuple[int, int | Sum | None]:
        if not (operand := _OPERAND.match(self.text, self._at)):
            return 1, self._brackets()
        self._at = operand.end()
        number, sides, sided, constant = operand.groups()
        if constant:
            self.layout += str(value := _number(constant))
            return value, None
        pool = Pool(int(number or 1), _number(sides or "100"))
        pool.by_digits = pool.sides in DIGIT_DICE and not sided
        while self._at < len(self.text) and self.text[self._at] not in "+-*)" and self._suffix(pool):
            pass
        self.pools.append(pool)
        self.layout += "{}"
        return 1, len(self.pools) - 1

    def _brackets(self) -> Sum:
        if not self._take("("):
            raise self._unreadable()
        self.layout += "("
        terms = self._sum()
        if not self._take(")"):
            raise self._unreadable("A bracket is left open. Close it, as in (2d6+6)*5.")
        self.layout += ")"
        return terms

    def _suffix(self, pool: Pool) -> bool:
        """Read one rule for the pool, and return whether there was one."""
        if not (suffix := _SUFFIX.match(self.text, self._at)):
            if not pool.target and (target := self._target()):
                pool.target, self._target_end = target, self._at
                return True
            if pool.target and _TARGET.match(self.text, self._at):
                raise self._unreadable()
            return self._reroll_in_words(pool)
        bangs, letters, compare, face, keep, kept = suffix.groups()
        if bangs and not pool.bangs:
            pool.bangs = bangs
        elif letters == "e" and not pool.explodes_on:
            pool.explodes_on = _read_target(compare or "=", face)
        elif letters and letters != "e":
            _add_reroll(pool, _read_target(compare or "=", face), once=letters == "ro")
        elif keep and not pool.keep:
            pool.keep, pool.lowest = _number(kept or "1"), keep == "kl"
            if not pool.keep:
                raise Refusal("That keeps no dice. Keep at least one, as in 2d20kh1.")
        else:
            raise self._unreadable()
        self._at = suffix.end()
        return True

    def _target(self) -> Target | None:
        if not (found := _TARGET.match(self.text, self._at)):
            return None
        self._at = found.end()
        return _read_target(found[1] or ">=", found[2] or found[3])

    def _reroll_in_words(self, pool: Pool) -> bool:
        """Read `reroll 1s` or `reroll misses`. At a wargames table, that is once."""
        if not (found := REROLL_IN_WORDS.match(self.text, self._at)):
            return False
        if found[1]:
            if not (misses := pool.target and pool.target.opposite):
                raise Refusal("To reroll misses, first say what each die needs, as in 10d6 3+ reroll misses.")
            _add_reroll(pool, misses, once=True)
        for face in re.findall(rf"\d+|{'|'.join(_FACE_NAMES)}", found[2] or ""):
            _add_reroll(pool, Target("=", _FACE_NAMES.get(face) or _number(face)), once=True)
        self._at = found.end()
        return True

    def _take(self, signs: str) -> str:
        sign = self.text[self._at : self._at + 1]
        if not sign or sign not in signs:
            return ""
        self._at += 2 if self.text.startswith(" ", self._at + 1) else 1
        return sign

    def _unreadable(self, if_at_end: str = f"The roll stops short. {EXAMPLES}") -> Refusal:
        # A few characters, such as ½, are several once made plain, and then the places differ.
        typed = self._typed if len(self._typed) == len(self.text) else self.text
        read, rest = typed[: self._at].strip(), typed[self._at :]
        if not rest:
            return Refusal(if_at_end)
        if not read:
            return Refusal(f"“{clip(rest, 60)}” is not a roll. {EXAMPLES}")
        if rest.lower().startswith(("reroll", "re-roll")):
            advice = "Say which dice, as in 10d6 3+ reroll 1s, or 10d6 3+ reroll misses."
        elif " " in typed and not any(map(str.isdigit, rest)):
            advice = f"{EXAMPLES} For a note, put # before it."
        else:
            advice = EXAMPLES
        return Refusal(f"Umpire cannot read “{clip(rest, 20)}” after “{clip(read, 40)}”. {advice}")


def _number(digits: str) -> int:
    if (number := int(digits)) > LARGEST_NUMBER:
        raise Refusal(f"{clip(digits, 20)} is over {LARGEST_NUMBER:,}, the limit for a number in a roll.")
    return number


def _read_target(compare: str, digits: str) -> Target:
    return Target(_SPELLINGS.get(compare, compare), _number(digits))


def _add_reroll(pool: Pool, faces: Target, once: bool) -> None:
    """Give a pool its reroll. `r1r2` and `reroll 1s and 2s` come to `r<=2`."""
    if earlier := pool.reroll:
        from_one = earlier.compare == "<=" or earlier == Target("=", 1)
        if not (from_one and faces == Target("=", earlier.number + 1) and once == pool.once):
            raise Refusal("Dice can have only one reroll. Give its faces as a range, as in 4d6r<=2.")
        faces = Target("<=", faces.number)
    pool.reroll, pool.once = faces, once
