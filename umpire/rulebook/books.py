"""The rules in our own words, read from data/rules."""

import re
from collections.abc import Mapping
from enum import Enum
from functools import cache

import msgspec
from msgspec import Struct, field

from data import FOLDER
from umpire.errors import Refusal
from umpire.text.words import clip, listing, tidy

COMMON = "common"
"""The key of the book whose entries are found from every game."""
QUICK_LINES = 8
QUICK_ROOM = 800
"""The most lines and characters in a quick reference, which is about one phone screen."""


class Standing(Enum):
    """Whose rule a statement is. Its line in a book begins with the name, and players read the value."""

    PRINTED = "Printed"
    READING = "Reading"
    HOUSE = "House rule"
    NAMED = "Named, no rule given"
    USAGE = "Using Umpire"

    @property
    def is_rule(self) -> bool:
        return self not in (Standing.NAMED, Standing.USAGE)


class Statement(Struct, frozen=True):
    standing: Standing
    marked: str
    """The text, with backticks round whatever is typed or shown."""

    @property
    def text(self) -> str:
        return re.sub("`(.*?)`", r"“\1”", self.marked)


class RuleEntry(Struct, eq=False, forbid_unknown_fields=True):
    """An entry as its file has it. `book` fills in the fields from `label` on."""

    topic: str
    text: str
    also: str = ""
    settings: dict[str, str] = {}
    """Each setting's name and default."""
    label: str = ""
    """The topic with its game. No two entries share one, so this is what autocomplete offers."""
    key: str = ""
    title: str = ""
    author: str = ""

    @property
    def other_names(self) -> list[str]:
        """List what it is searched by, besides its topic."""
        return [*filter(None, map(str.strip, self.also.split(","))), *self.settings]

    @property
    def statements(self) -> list[Statement]:
        return [_read_statement(line.strip()) for line in self.text.splitlines() if line.strip()]

    @property
    def credit(self) -> str:
        """Name the game and its author, without crediting the author with our house rules."""
        if self.key == COMMON:
            return self.title
        ours = any(statement.standing is Standing.HOUSE for statement in self.statements)
        return f"{self.title}, by {self.author}" + (". House rules are Umpire’s own" if ours else "")

    @property
    def answer(self) -> str:
        """Return everything between the topic and the credit, as plain text."""
        return self.answer_under({}, "")

    def answer_under(self, in_force: Mapping[str, int | str], where: str) -> str:
        """Return the answer, with the values that its settings have `where`: `in this battle`."""
        lines = [f"{statement.standing.value}: {statement.text}" for statement in self.statements]
        for name, default in self.settings.items():
            here = f" is {in_force[name]} {where}" if name in in_force else ""
            lines.append(f"Setting: {name}{here}, by default {default}")
        return "\n".join(lines)


class Section(Struct, forbid_unknown_fields=True):
    title: str
    entries: list[RuleEntry] = field(name="entry")


class Book(Struct, forbid_unknown_fields=True):
    name: str
    title: str
    author: str
    source: str
    introduction: str
    sections: list[Section] = field(name="section")
    quick_reference: RuleEntry = field(default_factory=lambda: RuleEntry("Quick reference", ""))
    """How to play, on one screen. It is in no section, and is not searched."""
    cited: dict[str, str] = {}
    """The words by which replies name a house rule, each with its entry's topic."""
    key: str = ""

    @property
    def entries(self) -> list[RuleEntry]:
        return [entry for section in self.sections for entry in section.entries]


@cache
def book_keys() -> tuple[str, ...]:
    """Return every book's key, the common one last."""
    found = (path.stem for path in (FOLDER / "rules").glob("*.toml"))
    return tuple(sorted(found, key=lambda key: (key == COMMON, key)))


def _read_statement(line: str) -> Statement:
    standing, _, text = line.partition(":")
    if standing.upper() not in Standing.__members__:
        raise ValueError(f"This line does not begin with a standing: {line}")
    return Statement(Standing[standing.upper()], text.strip())


def _first_rules(entries: list[RuleEntry]) -> str:
    """Make a quick reference for a book that has none, from the first rule of its first entries."""
    lines, room = [], QUICK_ROOM
    for entry in entries:
        for rule in [it for it in entry.statements if it.standing.is_rule][:1]:
            if (room := room - len(f"{rule.standing.value}: {entry.topic}. {rule.marked}\n")) >= 0:
                lines.append(f"{rule.standing.name}: {entry.topic}. {rule.marked}")
    return "\n".join(lines[:QUICK_LINES])


@cache
def book(key: str) -> Book:
    if key not in book_keys():
        choices = listing(book_keys(), "or")
        raise Refusal(f"There are no rules for “{clip(tidy(key), 40)}”. Choose from {choices}.")
    found = msgspec.toml.decode((FOLDER / "rules" / f"{key}.toml").read_bytes(), type=Book)
    found.key = key
    found.quick_reference.text = found.quick_reference.text or _first_rules(found.entries)
    for entry in (*found.entries, found.quick_reference):
        entry.label = f"{entry.topic} ({found.name})"
        entry.key, entry.title, entry.author = key, found.title, found.author
    return found


@cache
def house_topics(key: str) -> tuple[str, ...]:
    """Return the topics of a game's book that hold a house rule. A game need not have a book."""
    entries = book(key).entries if key in book_keys() else []
    return tuple(it.topic for it in entries if any(s.standing is Standing.HOUSE for s in it.statements))
