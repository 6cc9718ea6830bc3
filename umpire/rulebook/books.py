"""The rules in our own words, read from data/rules."""

import re
from collections.abc import Mapping
from enum import Enum
from functools import cache

import msgspec
from msgspec import Struct

from data import FOLDER
from umpire.errors import Refusal
from umpire.text.words import clip, listing, tidy

COMMON = "common"
"""The key of the book whose entries are found from every game."""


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


class RuleEntry(Struct, frozen=True, eq=False):
    topic: str
    label: str
    """The topic with its game. No two entries share one, so this is what autocomplete offers."""
    also: tuple[str, ...]
    """Other names that it is searched by."""
    statements: tuple[Statement, ...]
    settings: dict[str, str]
    """Each setting's name and default."""
    key: str
    title: str
    author: str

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


class Section(Struct, frozen=True):
    title: str
    entries: tuple[RuleEntry, ...]


class Book(Struct, frozen=True):
    key: str
    name: str
    title: str
    author: str
    source: str
    introduction: str
    sections: tuple[Section, ...]

    @property
    def entries(self) -> list[RuleEntry]:
        return [entry for section in self.sections for entry in section.entries]


class _WrittenEntry(Struct, forbid_unknown_fields=True):
    topic: str
    text: str
    also: str = ""
    settings: dict[str, str] = {}


class _WrittenSection(Struct, forbid_unknown_fields=True):
    title: str
    entry: list[_WrittenEntry]


class _WrittenBook(Struct, forbid_unknown_fields=True):
    name: str
    title: str
    author: str
    source: str
    introduction: str
    section: list[_WrittenSection]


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


@cache
def book(key: str) -> Book:
    if key not in book_keys():
        raise Refusal(
            f"There are no rules for “{clip(tidy(key), 40)}”. Choose from {listing(book_keys(), 'or')}."
        )
    file = msgspec.toml.decode((FOLDER / "rules" / f"{key}.toml").read_bytes(), type=_WrittenBook)

    def entry(written: _WrittenEntry) -> RuleEntry:
        return RuleEntry(
            topic=written.topic,
            label=f"{written.topic} ({file.name})",
            also=tuple(filter(None, map(str.strip, written.also.split(",")))),
            statements=tuple(map(_read_statement, filter(None, map(str.strip, written.text.splitlines())))),
            settings=written.settings,
            key=key,
            title=file.title,
            author=file.author,
        )

    sections = tuple(Section(section.title, tuple(map(entry, section.entry))) for section in file.section)
    return Book(key, file.name, file.title, file.author, file.source, file.introduction, sections)
