"""Rolls dice notation, for `/roll`: `2d6+3`, `4d6r1kh3`, `3d6!`, `10d6 4+`, `d10+3>=8`, `6#4d6kh3`.

The whole text is read and checked before any die falls.
"""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from umpire.dice.notes import check_note, split_note
from umpire.dice.parsing import EXAMPLES, Parsed, Sum
from umpire.dice.pools import ROLL_DICE, Throw
from umpire.dice.readings import readings
from umpire.errors import Refusal
from umpire.text.words import clip, count, tidy

ROLL_LENGTH = 200

_QUOTES = "`'\"“”‘’ "


@dataclass(slots=True)
class Rolled:
    totals: list[int]
    """One for each repeat."""
    note: str
    """The words after the roll."""
    _note_is_guessed: bool
    _parsed: Parsed
    _throws: list[list[Throw]]

    @property
    def total(self) -> int:
        return sum(self.totals)

    @property
    def verdict(self) -> str:
        """Return `14`, `3 successes` or `14: success`; for repeats, `7, 9, 4` or `2 of 3 succeeded`."""
        if len(self.totals) > 1 and (target := self._parsed.target):
            return f"{sum(map(target.met_by, self.totals))} of {len(self.totals)} succeeded"
        return ", ".join(map(self._result, self.totals))

    @property
    def expression(self) -> str:
        """Write out how the text was read."""
        return self._parsed.written()

    @property
    def readings(self) -> list[str]:
        """Say how each spelling with several meanings was read, and how to ask for another."""
        return readings(self._parsed, self._throws[0], self.totals[0])

    @property
    def key(self) -> list[str]:
        """Say what the marks on the dice mean, and whether words were taken for a note."""
        marks = dict.fromkeys(mark for throws in self._throws for throw in throws for mark in throw.key)
        return [*marks, *["the words after the roll are a note"] * self._note_is_guessed]

    def detail(self, room: int) -> str:
        """Show every die, with a line for each repeat. Cut pools to fit `room`.

        `1→4` was rerolled, `6!` exploded, `+2` was added, `[1]` was dropped and `5✓` succeeded.
        """
        if len(whole := self._showing(ROLL_DICE)) <= room:
            return whole
        longest = max(len(throw.faces) for throws in self._throws for throw in throws)
        most = bisect_right(range(1, longest), room, key=lambda most: len(self._showing(most)))
        return clip(self._showing(most), room)

    def _showing(self, most: int) -> str:
        layout = self._parsed.layout
        if len(self.totals) == 1:
            return layout.format(*[throw.show(most) for throw in self._throws[0]])
        return "\n".join(
            f"{layout.format(*[throw.show(most) for throw in throws])} gives {self._result(total)}"
            for throws, total in zip(self._throws, self.totals, strict=True)
        )

    def _result(self, total: int) -> str:
        counted = all(pool.target for pool in self._parsed.pools)
        result = count(total, "success", "successes") if counted else str(total)
        if target := self._parsed.target:
            result += ": success" if target.met_by(total) else ": failure"
        return result.replace("-", "−")


def roll(text: str, face: Callable[[int], int]) -> Rolled:
    """Read and roll `text`. `face(sides)` gives one die. A refusal quotes the text."""
    # Tidying takes a quarter of the time of `1d20`, which has nothing to tidy.
    is_tidy = text.isascii() and text.isprintable() and "  " not in text
    typed = (text if is_tidy else tidy(text)).strip(_QUOTES)
    if not typed:
        raise Refusal(f"The roll is empty. {EXAMPLES}")
    try:
        return _roll(typed, face)
    except Refusal as refusal:
        if str(refusal).startswith(quoted := f"“{clip(typed, 60)}”"):
            raise
        raise Refusal(f"{quoted} was not rolled. {refusal}") from None


def _roll(typed: str, face: Callable[[int], int]) -> Rolled:
    if len(typed) > ROLL_LENGTH:
        raise Refusal(f"It is over {ROLL_LENGTH} characters long, the limit. Shorten it.")
    dice, note, guessed = split_note(typed) if " " in typed or "#" in typed else (typed, "", False)
    parsed = Parsed(dice.rstrip(_QUOTES))
    if guessed:
        check_note(dice, note)
    spare = _check(parsed)
    totals, all_throws = [], []
    for _ in range(parsed.repeats):
        throws = []
        for pool in parsed.pools:
            throws.append(throw := Throw(pool, face, spare))
            spare = throw.spare
        all_throws.append(throws)
        totals.append(_total(parsed.terms, throws))
    return Rolled(totals, note.strip(_QUOTES), guessed, parsed, all_throws)


def _check(parsed: Parsed) -> int:
    """Refuse a roll that cannot be made. Return how many dice it leaves for rerolls and explosions."""
    if not parsed.pools:
        raise Refusal(f"It has no dice in it. {EXAMPLES}")
    spare = ROLL_DICE
    for pool in parsed.pools:
        spare -= pool.number * parsed.repeats
        if spare < 0:
            raise Refusal(f"That is more than {ROLL_DICE:,} dice, the limit for a roll. Roll fewer.")
        pool.check()
        if pool.target and pool.target_is_beyond_it:
            raise Refusal(
                f"Successes are counted die by die, and a d{pool.sides} never shows {pool.target.number}. "
                f"To compare the total, roll {parsed.as_total(pool)}."
            )
    return spare


def _total(terms: Sum, throws: list[Throw]) -> int:
    total = 0
    for times, dice in terms:
        if dice is None:
            total += times
        else:
            total += times * (throws[dice].value if isinstance(dice, int) else _total(dice, throws))
    return total
