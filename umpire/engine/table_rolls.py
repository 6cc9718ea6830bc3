"""A roll, or a sum, that stands alone: it needs a few numbers, and no battle or character."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from umpire.dice.sources import ThrownDice
from umpire.engine import modifiers
from umpire.engine.modifiers import Modifier
from umpire.engine.report import Report, ReportEntry, Term
from umpire.engine.roll_offs import roll_off
from umpire.engine.state import Modifiers
from umpire.errors import Refusal
from umpire.text.words import count, fold, listing

SIDE_NAMES = ("First side", "Second side")
_BARE_NUMBERS = re.compile(r"[\s+-]*[0-9][0-9\s+-]*")


@dataclass(frozen=True)
class Number:
    name: str
    """As typed, in lower case."""
    label: str
    values: range
    default: int


@dataclass(frozen=True)
class TableRoll:
    name: str
    about: str
    """One line of at most 100 characters."""
    rule: Callable[[ThrownDice, Modifiers], str]
    """Given the dice and every number, it tells its working and returns the verdict."""
    numbers: tuple[Number, ...] = ()
    switches: tuple[str, ...] = ()
    """What is either so or not. They share a menu, each number has its own, and there is room for three."""
    has_dice: bool = True
    printed: bool = True
    """False for a roll of ours, where the author gives none."""
    reading: str = ""
    """What we have taken the author to mean, where that decides the result."""

    @property
    def known(self) -> list[Modifier]:
        numbers = (Modifier(it.name, it.values, aliases=(it.name.rstrip("s"),)) for it in self.numbers)
        return [*numbers, *map(Modifier, self.switches)]

    @property
    def standing(self) -> str:
        if not self.printed:
            return "a house rule: the text that we have gives no such roll"
        return f"the author’s rule · our reading: {self.reading}" if self.reading else "the author’s rule"

    def read(self, typed: str | None) -> Modifiers:
        """Read `wounds 3, augment 1`. Bare numbers go, in order, to those that were not named."""
        if typed and not self.known:
            raise Refusal(f"{self.name} takes no numbers. Leave them out, or give your faces as dice.")
        try:
            return self._read(fold(typed or ""))
        except Refusal:
            return self._read(self._with_commas(fold(typed or "")))

    def _with_commas(self, typed: str) -> str:
        """Put in the commas that `wounds 3 augment 1` and `4 steel` leave out."""
        if self.switches:
            typed = re.sub(rf"\b({'|'.join(map(re.escape, self.switches))})\b", r",\1,", typed)
        return re.sub(r"([a-z] [0-9]+) (?=[a-z])", r"\1,", typed) if typed[:1].isalpha() else typed

    def _read(self, typed: str) -> Modifiers:
        items = re.split("[,;]", typed)
        bare = [n for it in items if _BARE_NUMBERS.fullmatch(it) for n in re.findall("[+-]?[0-9]+", it)]
        named = modifiers.read(",".join(it for it in items if not _BARE_NUMBERS.fullmatch(it)), self.known)
        left = [number.name for number in self.numbers if number.name not in named]
        if len(bare) > len(left):
            names = listing(number.name for number in self.numbers)
            takes = count(len(self.numbers), "number") + (f": {names}" if names else "")
            raise Refusal(f"{self.name} takes {takes}. Leave out the rest, or give your faces as dice.")
        placed = ",".join(f"{name} {n}" for name, n in zip(left, bare, strict=False))
        return self.filled(named | modifiers.read(placed, self.known))

    def filled(self, stated: Modifiers) -> Modifiers:
        return {number.name: number.default for number in self.numbers} | stated

    def make(self, dice: ThrownDice, stated: Modifiers) -> Report:
        """Roll it. The small print gives every number that was used, and whose rule it is."""
        stated = self.filled(stated)
        verdict = self.rule(dice, stated)
        dice.finish()
        notes = [dice.origin * dice.shown, modifiers.spell(stated, self.known), self.standing]
        entry = ReportEntry(f"{self.name}: {verdict}", dice.working)
        return Report([entry], list(filter(None, notes)), list(dict.fromkeys(dice.house)), dice.faces)


def initiative(
    name: str, sides: int, bonus: str = "", most: int = 0, printed: bool = False, does: str = "goes"
) -> TableRoll:
    """Make a roll-off between two sides, each adding its `bonus`, if there is one, of up to `most`."""

    def rule(dice: ThrownDice, stated: Modifiers) -> str:
        bonuses: list[list[Term]] = [[(stated.get(fold(side), 0), bonus)] for side in SIDE_NAMES]
        winner, _ = roll_off(dice, sides, SIDE_NAMES, bonuses, name)
        return f"{SIDE_NAMES[winner]} {does} first"

    numbers = tuple(
        Number(fold(side), f"{side}’s {bonus}", range(most + 1), 0) for side in SIDE_NAMES if bonus
    )
    about = f"Each side rolls a d{sides}{f' and adds its {bonus}' if bonus else ''}. The higher {does} first"
    return TableRoll(name, about, rule, numbers, printed=printed)
