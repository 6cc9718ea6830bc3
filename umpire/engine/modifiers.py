"""What a player may state in `modifiers:`, and the reader for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from umpire.engine.state import Modifiers
from umpire.errors import Refusal
from umpire.text import lookup
from umpire.text.words import clip, fold, listing

BONUS = "+"
"""The name of the free modifier that is typed `+2` or `-1`."""

_NUMBER = re.compile(r"([+-]?) ?([0-9]+)")


class InChat(Enum):
    """Whether a player in a chat game may state a modifier."""

    OWN_CHOICE = auto()
    BY_CONSENT = auto()
    WORKED_OUT = auto()


@dataclass(frozen=True)
class Modifier:
    name: str
    """As typed, without any number: `target cover`."""
    numbers: range | None = None
    in_chat: InChat = InChat.WORKED_OUT
    ruling_only: bool = False
    """It stands in for something that a battle keeps track of."""
    aliases: tuple[str, ...] = ()

    def for_target(self) -> "Modifier":
        aliases = tuple(f"target {alias}" for alias in self.aliases)
        in_chat = InChat.WORKED_OUT if self.in_chat is InChat.OWN_CHOICE else self.in_chat
        return replace(self, name=f"target {self.name}", aliases=aliases, in_chat=in_chat)

    def spelled(self, value: int | str = "n") -> str:
        if self.name.endswith(BONUS):
            return self.name[:-1] + (f"{value:+}" if isinstance(value, int) else f"+{value}")
        return f"{self.name} {value}" if self.numbers else self.name

    def examples(self) -> list[str]:
        """List the ways that it is most often typed."""
        if not self.numbers:
            return [self.name]
        usual = (1, 2, -1) if -1 in self.numbers else (1, 2, 3)
        return [self.spelled(value) for value in usual if value in self.numbers]


def for_both(*modifiers: Modifier) -> tuple[Modifier, ...]:
    """Return these modifiers, and the target's version of each."""
    return (*modifiers, *(modifier.for_target() for modifier in modifiers))


def mirrors(known: Sequence[Modifier]) -> dict[str, str]:
    """Map each modifier that both models can have to the other model's version of it."""
    names = {modifier.name for modifier in known}
    theirs = {name: f"target {name}" for name in names if f"target {name}" in names}
    return theirs | {other: name for name, other in theirs.items()}


def free_bonus(most: int) -> Modifier:
    return Modifier(BONUS, range(-most, most + 1), InChat.BY_CONSENT)


def spell(stated: Modifiers, known: Sequence[Modifier]) -> str:
    """Return the text that reads back as `stated`."""
    return ", ".join(modifier.spelled(stated[modifier.name]) for modifier in known if modifier.name in stated)


def read(typed: str | None, known: Sequence[Modifier]) -> Modifiers:
    """Read `charge, target cover, +1` into values by name. One that takes no number has the value 1."""
    stated: Modifiers = {}
    for item in filter(None, map(str.strip, re.split(r"[,;]| and ", fold(typed or "")))):
        modifier, value = _read_one(item, known)
        if modifier.name.endswith(BONUS):
            value += stated.get(modifier.name, 0)
        elif stated.get(modifier.name, value) != value:
            raise Refusal(f"“{modifier.name}” is given twice, with different numbers. Keep one.")
        if modifier.numbers and value not in modifier.numbers:
            low, high = modifier.numbers[0], modifier.numbers[-1]
            raise Refusal(f"“{clip(item, 40)}” is out of range. Give a number from {low} to {high}.")
        stated[modifier.name] = value
    return stated


def _key(words: str) -> str:
    """Reduce words to a key that forgives `target's`, `target in cover`, `non lethal` and `nonlethal`."""
    return re.sub(r"'s\b|\b(in|is|by)\b|[\s:=_-]", "", words)


def _read_one(item: str, known: Sequence[Modifier]) -> tuple[Modifier, int]:
    number = _NUMBER.search(item)
    words = _key(_NUMBER.sub("", item, count=1))
    if number and words in ("", "target"):
        words += BONUS
    for modifier in known:
        if words in map(_key, (modifier.name, *modifier.aliases)):
            if number and not modifier.numbers:
                why = ": its bonus is worked out for you" if number[1] else ""
                raise Refusal(f"“{modifier.name}” takes no number{why}. Leave the number out.")
            if modifier.numbers and not number:
                raise Refusal(f"“{modifier.name}” needs a number, as in “{modifier.spelled(1)}”.")
            return modifier, int(number[1] + number[2][:9]) if number else 1
    if not known:
        raise Refusal("This takes no modifiers. Leave them out.")
    offered = [modifier for modifier in known if modifier.examples()]
    spellings = [modifier.spelled() for modifier in offered]
    near = lookup.guesses(_NUMBER.sub("", item), offered, lambda modifier: modifier.name, most=1)
    guess = f" Did you mean {near[0].spelled()}?" if near else ""
    raise Refusal(
        f"“{clip(item, 40)}” is not a modifier here.{guess} "
        f"Separate them with commas, and choose from: {listing(spellings, 'or', 20)}."
    )


def toggled(chosen: str, before: str | None, known: Sequence[Modifier]) -> str | None:
    """Return the modifiers ticked in a menu, as text. Of two numbers for one, the newly ticked stands."""
    had, stated = read(before, known), Modifiers()
    for item in filter(None, chosen.split(",")):
        for name, value in read(item, known).items():
            if name not in stated or value != had.get(name):
                stated[name] = value
    return spell(stated, known) or None
