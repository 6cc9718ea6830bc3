"""The rules in our own words, read from data/rules, and the search that finds them."""

import math
import re
from collections import defaultdict
from enum import Enum
from functools import cache, lru_cache

import msgspec
from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from data import FOLDER
from umpire.errors import Refusal
from umpire.words import clip, fold, listing, tidy

COMMON = "common"
"""The key of the book whose entries are found from every game."""
MOST_TOPICS = 25


class Standing(Enum):
    """A line of an entry's text begins with one of these names. The value is what players read."""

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
    """With backticks round whatever is typed or shown."""

    @property
    def text(self) -> str:
        return re.sub("`(.*?)`", r"“\1”", self.marked)


class Entry(Struct, frozen=True, eq=False):
    topic: str
    label: str
    """The topic with its game. No two entries share one, so this is what autocomplete offers."""
    also: tuple[str, ...]
    statements: tuple[Statement, ...]
    settings: dict[str, str]
    """Each setting's name and default."""
    key: str
    title: str
    author: str

    @property
    def has_rule(self) -> bool:
        return any(statement.standing.is_rule for statement in self.statements)

    @property
    def credit(self) -> str:
        """Names the author without handing them our house rules."""
        if self.key == COMMON:
            return self.title
        ours = any(statement.standing is Standing.HOUSE for statement in self.statements)
        return f"{self.title}, by {self.author}" + (". House rules are Umpire's own" if ours else "")

    @property
    def answer(self) -> str:
        """Everything between the topic and the credit, as plain text."""
        lines = [f"{statement.standing.value}: {statement.text}" for statement in self.statements]
        lines += [f"Setting: {name}, by default {default}" for name, default in self.settings.items()]
        return "\n".join(lines)


class Section(Struct, frozen=True):
    title: str
    entries: tuple[Entry, ...]


class Book(Struct, frozen=True):
    key: str
    name: str
    title: str
    author: str
    source: str
    introduction: str
    sections: tuple[Section, ...]

    @property
    def entries(self) -> list[Entry]:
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
    """Every book's key, the common one last."""
    found = (path.stem for path in (FOLDER / "rules").glob("*.toml"))
    return tuple(sorted(found, key=lambda key: (key == COMMON, key)))


def _statement(line: str) -> Statement:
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

    def entry(written: _WrittenEntry) -> Entry:
        return Entry(
            topic=written.topic,
            label=f"{written.topic} ({file.name})",
            also=tuple(filter(None, map(str.strip, written.also.split(",")))),
            statements=tuple(map(_statement, filter(None, map(str.strip, written.text.splitlines())))),
            settings=written.settings,
            key=key,
            title=file.title,
            author=file.author,
        )

    sections = tuple(Section(section.title, tuple(map(entry, section.entry))) for section in file.section)
    return Book(key, file.name, file.title, file.author, file.source, file.introduction, sections)


def search(query: str, key: str | None) -> list[Entry]:
    """The entries that answer a question, best first. With no key, every game's are searched."""
    wanted = fold(query)
    if chosen := _index(None).labels.get(wanted):
        return [chosen]
    if exact := _index(key).topics.get(wanted):
        return list(exact)
    said = _words(wanted[:_LONGEST_QUESTION])
    key = key or next((word for word in said if word in book_keys() and word != COMMON), None)
    # A game's name says where to look, not what for.
    name = {key, *_words(book(key).name)} if key else set()
    terms = _terms([word for word in said if word not in name]) or _terms(said)
    return _index(key).find(frozenset(map(_corrected, terms)))


def topics(typed: str, key: str | None) -> list[Entry]:
    """What to offer as someone types. An entry's `label` always searches to that entry alone."""
    spelt = _index(key).spelt
    begun = " " + " ".join(_words(typed))
    found = [entry for entry, label, _ in spelt if label.startswith(begun)]
    found += [entry for entry, label, _ in spelt if begun in label]
    found += [entry for entry, _, also in spelt if begun in also]
    # The last word of a question may be only half typed.
    found = found or search(typed, key) or search(typed.rpartition(" ")[0], key)
    return list(dict.fromkeys(found))[:MOST_TOPICS]


def _words(text: str) -> list[str]:
    return re.findall(r"[\w&]+", re.sub(r"'s\b|'", "", fold(text)))


@lru_cache(4096)
def _stem(word: str) -> str:
    """One form for a word's endings, and for its British and American spellings. It need not be a word."""
    word = _SAME.get(word, word)
    word = re.sub("(?<=..)i(es|ed)$", "y", re.sub("^(.)(ied|ying)$", r"\1ie", word))
    word = re.sub("(?<=..[^su])s$", "", word)
    word = re.sub("(?<=...)(ing|ed)$", "", word)
    for british, american in (("(?<=...)our", "or"), ("ence$", "ense"), ("tre$", "ter"), ("ise?$", "iz")):
        word = re.sub(british, american, word)
    return re.sub(r"(?<=..)([a-z])\1$", r"\1", re.sub("(?<=..)e$", "", word))


def _terms(words: list[str]) -> frozenset[str]:
    return frozenset(_stem(word) for word in words if word not in _FILLER)


@lru_cache(4096)
def _corrected(term: str) -> str:
    """Mends a slip. Short words are too near their neighbours for that, unless two letters are swapped."""
    # Against every game's words, or one game's rule would be a slip for something else in another.
    known = _index(None)
    if term in known.places or not term.isalpha():
        return term
    slips = 2 if len(term) > 8 else 1
    for near, _, _ in process.extract(term, known.headwords, scorer=OSA.distance, score_cutoff=slips):
        least = 3 if sorted(near) == sorted(term) else 5 if len(near) != len(term) else 6
        if near[0] == term[0] and max(len(near), len(term)) >= least:
            return near
    return term


class _Index:
    """The entries that one game can see, arranged for looking up."""

    def __init__(self, entries: list[Entry]) -> None:
        self.labels = {fold(entry.label): entry for entry in entries}
        self.topics: dict[str, list[Entry]] = {}
        self.spelt: list[tuple[Entry, str, str]] = []
        self.names: dict[Entry, list[frozenset[str]]] = {}
        self.places: dict[str, dict[Entry, float]] = {}
        for entry in entries:
            label, topic = _words(entry.label), _words(entry.topic)
            also = [_words(name) for name in (*entry.also, *entry.settings)]
            others = [word for name in also for word in name]
            text = _words(" ".join(statement.marked for statement in entry.statements))
            self.topics.setdefault(fold(entry.topic), []).append(entry)
            self.spelt.append((entry, " " + " ".join(label), " " + " ".join(others)))
            self.names[entry] = [terms for name in (topic, *also) if (terms := _terms(name))]
            for words, worth in ((text, _IN_TEXT), (others, _IN_ALSO), (topic, _IN_TOPIC)):
                for term in _terms(words):
                    self.places.setdefault(term, {})[entry] = worth
        self.headwords = sorted({term for names in self.names.values() for name in names for term in name})

    def weight(self, term: str) -> float:
        """A rare word says most about what is wanted, and one that the game never uses says most of all."""
        if term in _VAGUE or term.isdigit():
            return _SLIGHT
        if term in self.places:
            return math.log(1 + len(self.names) / len(self.places[term]))
        return 6 if term in _index(None).headwords else 4.5

    def find(self, terms: frozenset[str]) -> list[Entry]:
        weights = {term: self.weight(term) for term in sorted(terms)}
        hits: dict[Entry, list[str]] = defaultdict(list)
        for term in weights:
            for entry in self.places.get(term, ()):
                hits[entry].append(term)
        scores = {}
        for entry, met in hits.items():
            share = sum(weights[term] for term in met) / sum(weights.values())
            asked = (name for name in self.names[entry] if name <= terms)
            named = max((sum(weights[term] for term in name) for name in asked), default=0)
            telling = [self.places[term][entry] for term in met if weights[term] > _SLIGHT]
            # The less plainly an entry is asked for, the more of the question it has to account for.
            # One word met in passing is never enough.
            if (
                (named and share >= 0.42)
                or (max(telling, default=0) > _IN_TEXT and share >= 0.7)
                or (len(telling) > 1 and share >= 0.9)
            ):
                scores[entry] = named / 2 + sum(weights[term] * self.places[term][entry] for term in met)
        ranked = sorted(
            scores, key=lambda entry: (-round(scores[entry], 6), entry.key == COMMON, entry.label)
        )
        return [entry for entry in ranked if scores[entry] >= scores[ranked[0]] / 2]


@cache
def _index(key: str | None) -> _Index:
    seen = dict.fromkeys((key, COMMON)) if key else book_keys()
    return _Index([entry for each in seen for entry in book(each).entries])


_LONGEST_QUESTION = 300
_SLIGHT = 0.3
_IN_TOPIC, _IN_ALSO, _IN_TEXT = 1.0, 0.85, 0.35
_SAME = {"zero": "0", "six": "6", "sixes": "6", "6s": "6", "eleven": "11", "thirteen": "13"}
_SAME |= {"max": "maximum", "min": "minimum", "los": "sight"}
_FILLER = frozenset(
    _words(
        """a about actually again all allowed also am an and another any anyone are as at be been being both
        but by can can't cannot could did do does doesn't don't each else ever exactly explain for from get
        gets getting give gives got had happen happens has have having he her here him his how i if i'm in
        is isn't it its just know me mean means much must my now of ok on or our please possible really rule
        rules say says she should so some someone something tell than that the their them then there these
        they this those to us want was we were what when where whether which while who why will with work
        works would you your"""
    )
)
# These can tip the balance between two entries, but are too common in questions to rule one out.
_VAGUE = _terms(
    _words(
        """after already before calculate count decide determine dice different during enemy far figure foe
        game go good guy handle help into long make man many maximum men mini miniature minimum model more
        need not number off one only opponent other out own play player resolve roll same still take time
        unit up use used using way"""
    )
)
