"""Dice sources. A rule is written once, against `Dice`, and cannot tell which one it has."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from typing import Concatenate, ParamSpec, TypeVar

from umpire.dice.requests import Request
from umpire.errors import Refusal
from umpire.limits import TABLE_DICE
from umpire.text.words import clip, count, fold, listing

T = TypeVar("T", bound=Hashable)
Args = ParamSpec("Args")
RollDie = Callable[[int], int]

_WORD_VALUES = 1 << 32
_words: list[int] = []


def roll_die(sides: int) -> int:
    """Roll one fair die with the operating system's generator."""
    # `secrets.randbelow` makes a system call for each die. That takes 1000d6 seven times as long, and
    # misses the target in benchmarks/dice.py.
    while True:
        try:
            word = _words.pop()
        except IndexError:
            _words.extend(memoryview(os.urandom(4096)).cast("I"))
            continue
        if word < _WORD_VALUES - _WORD_VALUES % sides:
            return word % sides + 1


class Dice(ABC):
    @abstractmethod
    def roll(self, request: Request[T], what: str) -> T:
        """Answer a request. `what` tells a player at a table what the dice are for: `Brad's injury`."""

    @abstractmethod
    def step(self, rule: Callable[Concatenate["Dice", Args], T], *args: Args.args, **named: Args.kwargs) -> T:
        """Run part of a rule. For odds, its branches are merged by outcome and cached by its arguments."""

    @abstractmethod
    def tell(self, line: Callable[[list[int]], str], *house: str) -> None:
        """Record a line of working, made from the last roll's faces, and the house rules that it uses."""


class ThrownDice(Dice):
    """Dice that give real faces, random or typed, and keep what a report will need."""

    origin = ""
    """Where the faces came from, if a report should say."""

    def __init__(self) -> None:
        self.working: list[str] = []
        self.house: list[str] = []
        self.faces: list[int] = []
        self.throws: list[list[int]] = []
        """The last roll's faces, a list for each time that dice were picked up."""
        self.shown = False
        """Whether any die or card has been revealed."""
        self._what = ""

    def roll(self, request: Request[T], what: str) -> T:
        self._what, self.throws = what, []
        return request.throw(self)

    def step(self, rule: Callable[Concatenate[Dice, Args], T], *args: Args.args, **named: Args.kwargs) -> T:
        return rule(self, *args, **named)

    def tell(self, line: Callable[[list[int]], str], *house: str) -> None:
        self.working += line([face for throw in self.throws for face in throw]).splitlines()
        self.house += house

    def take(self, count: int, sides: int, detail: str = "") -> list[int]:
        faces = self._faces(count, sides, self._what + detail)
        self.throws.append(faces)
        self.faces += faces
        self.shown |= count > 0
        return list(faces)

    def draw(self, deck: Mapping[str, int]) -> str:
        self.shown = True
        return self._card(deck)

    def finish(self) -> None:
        """Refuse any typed dice that the action did not use."""

    @abstractmethod
    def _faces(self, number: int, sides: int, what: str) -> list[int]: ...

    @abstractmethod
    def _card(self, deck: Mapping[str, int]) -> str: ...


class RandomDice(ThrownDice):
    def __init__(self, face: RollDie = roll_die) -> None:
        super().__init__()
        self._face = face

    def _faces(self, number: int, sides: int, what: str) -> list[int]:
        return [self._face(sides) for _ in range(number)]

    def _card(self, deck: Mapping[str, int]) -> str:
        cards = [kind for kind, left in deck.items() for _ in range(left)]
        return cards[self._face(len(cards)) - 1]


class UnusableDice(Refusal):
    """A refusal of table dice that keeps them, to be added to or corrected."""

    def __init__(self, why: str, wanted: str, so_far: list[str]) -> None:
        super().__init__(why)
        self.wanted = wanted
        self.so_far = " ".join(so_far)


class MoreDice(UnusableDice):
    """A refusal that asks for more dice. The faces given so far are good."""

    def __init__(self, wanted: str, so_far: list[str]) -> None:
        why = f"Still to roll: {wanted}. Nothing is recorded until the roll is whole."
        super().__init__(why, wanted, so_far)


class BadDice(UnusableDice):
    """A refusal of a face that no die has, or of more dice than the roll takes."""

    def __init__(self, why: str, so_far: list[str]) -> None:
        super().__init__(why, why, so_far)


class TableDice(ThrownDice):
    """A player's real dice, used in the order typed."""

    origin = "table dice"

    def __init__(self, typed: str) -> None:
        super().__init__()
        # A phone ends a word with a full stop at two taps of the space bar. In `4.5` it separates nothing.
        spaced = re.sub(r"\b(then|and)\b|(?<!\.)\.+(?!\S)", " ", fold(typed))
        self.typed = re.findall(r"[^\s,;/|🎲()\[\]]+", spaced)
        self._used = 0
        if len(self.typed) > TABLE_DICE:
            raise Refusal(f"That is more than {TABLE_DICE:,} dice, the limit for one action.")

    def _faces(self, number: int, sides: int, what: str) -> list[int]:
        words = self.typed[self._used : self._used + number]
        faces = [self._read(word, sides, what) for word in words]
        if missing := number - len(faces):
            more = " more" if faces else ""
            raise MoreDice(f"{missing}{more} d{sides} for {what}", self.typed)
        self._used += number
        return faces

    def _read(self, word: str, sides: int, what: str) -> int:
        face = int(word) if word.isdecimal() and len(word) < 4 else -1
        if face == 0 and sides == 10:
            return 10
        if not 1 <= face <= sides:
            sums = " Leave bonuses out: Umpire adds them." if "+" in word or word.startswith("-") else ""
            # `what` goes on to name the dice that come later, which are not at fault.
            purpose = re.sub(r", then \d+ for .*", "", what)
            raise BadDice(
                f"“{clip(word, 20)}” is not a face of the d{sides} for {purpose}. "
                f"Type each die as 1 to {sides}, with spaces between.{sums}",
                self.typed,
            )
        return face

    def _card(self, deck: Mapping[str, int]) -> str:
        left = [kind for kind, cards in deck.items() if cards]
        if self._used == len(self.typed):
            raise MoreDice(f"a card, {listing(left, 'or')}", self.typed)
        word: str = self.typed[self._used]
        if word not in left:
            why = f"“{clip(word, 20)}” is not a card left in the deck. Type {listing(left, 'or')}."
            raise BadDice(why, self.typed)
        self._used += 1
        return word

    def finish(self) -> None:
        if self.typed and not self._used:
            raise Refusal("This takes no dice. Leave them out.")
        if spare := self.typed[self._used :]:
            raise BadDice(
                f"This takes {count(self._used, 'die', 'dice')}, and you gave {len(self.typed)}. "
                f"Leave out the last {len(spare)}: {clip(' '.join(spare), 60)}.",
                self.typed,
            )


class ToppedUpDice(TableDice):
    """A player's real dice as far as they go, and then Umpire's."""

    def __init__(self, typed: str, face: RollDie) -> None:
        super().__init__(typed)
        self._face = face

    def _faces(self, number: int, sides: int, what: str) -> list[int]:
        given = min(number, len(self.typed) - self._used)
        if given < number:
            self.origin = f"table dice: {clip(' '.join(self.typed), 200)}, and Umpire rolled the rest"
        return super()._faces(given, sides, what) + [self._face(sides) for _ in range(number - given)]


def dice_for(typed: str | None, face: RollDie, roll_rest: bool = False) -> ThrownDice:
    if typed is None:
        return RandomDice(face)
    return ToppedUpDice(typed, face) if roll_rest else TableDice(typed)
