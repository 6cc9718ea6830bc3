"""A full-text index of every book. SQLite stems the words and scores each match."""

import re
import sqlite3
from functools import cache
from threading import Lock

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA
from sqlite_utils import Database

from umpire.rulebook.books import RuleEntry, book, book_keys
from umpire.text.words import fold

_SYNONYMS = {"zero": "0", "six": "6", "sixes": "6s", "eleven": "11", "thirteen": "13"}
_SYNONYMS |= {"max": "maximum", "min": "minimum", "los": "sight"}
_SYNONYMS |= {"affect": "effect", "affects": "effect", "stat": "statistic", "stats": "statistic"}
_STOP_WORDS = """a about actually again all allowed also am an and another any anyone are as at be been being
    both but by can cant cannot could did do does doesnt dont each else ever exactly explain for from get gets
    getting give gives got had happen happens has have having he her here him his how i if im in is isnt it
    its just know me mean means much must my now of ok on or our please possible really rule rules say says
    she should so some someone something tell than that the their them then there these they this those to us
    want was we were what when where whether which while who why will with work works would you your"""
# These can tip the balance between two entries, but are too common in questions to rule one out.
_VAGUE_WORDS = """after already before calculate count decide determine dice different during enemy far figure
    foe game go good guy handle help into long make man many maximum men mini miniature minimum model more
    need not number off one only opponent other out own play player resolve roll same still take time unit up
    use used using way"""
_IGNORED = frozenset(_STOP_WORDS.split())
# Typos are compared without these, so that `chrages` finds `charge`.
_ENDING = re.compile("(?<=...)(ing|ed|es|e|s)$")
# A word counts for most in a topic, then in another name, and least in the text.
_MATCH = "select rowid, -bm25(passages_fts, 4, 3, 1) from passages_fts where passages_fts match ?"


def words_in(text: str) -> list[str]:
    return re.findall(r"[\w&]+", re.sub(r"'s\b|'", "", fold(text)))


def terms_in(text: str) -> list[str]:
    """Return the distinct words that are worth searching for, in American spelling."""
    words = (_SYNONYMS.get(word, word) for word in words_in(text) if word not in _IGNORED)
    american = re.sub(r"(?<=\w{3})our", "or", " ".join(words)).replace("fence", "fense")
    # SQLite would split `T&L` and `ties_hit` in two.
    return list(dict.fromkeys(re.sub("[&_]", "", american).split()))


def citation(text: str) -> str:
    """Return the form in which a reply's words for a house rule are looked up. Their numbers may vary."""
    return re.sub(r"\d+", "0", " ".join(words_in(text))).removeprefix("house rule ")


class IndexedText(Struct, eq=False):
    """A row of the index: an entry's topic, one of its other names, or its text."""

    entry: RuleEntry
    column: str
    terms: list[str]


class SearchTerm(Struct, eq=False):
    """A word of a question."""

    found: dict[RuleEntry, dict[IndexedText, float]]
    """The passages that have it, with their scores."""
    is_vague: bool


class Index:
    def __init__(self) -> None:
        self.by_label = {fold(entry.label): entry for key in book_keys() for entry in book(key).entries}
        self.by_topic: dict[str, list[RuleEntry]] = {}
        self._passages: list[IndexedText] = []
        for entry in self.by_label.values():
            self.by_topic.setdefault(fold(entry.topic), []).append(entry)
            self._passages += [
                IndexedText(entry, "topic", terms_in(entry.topic)),
                *(IndexedText(entry, "also", terms_in(name)) for name in entry.other_names),
                IndexedText(entry, "text", terms_in(" ".join(it.marked for it in entry.statements))),
            ]
        self.by_citation: dict[str, list[RuleEntry]] = {}
        for each in map(book, book_keys()):
            for words, topic in each.cited.items():
                entry = self.by_label[fold(f"{topic} ({each.name})")]
                self.by_citation.setdefault(citation(words), []).append(entry)
        names = (term for it in self._passages if it.column != "text" for term in it.terms)
        self._headwords = {term: _ENDING.sub("", term) for term in sorted(names)}
        # Any thread may search, one at a time.
        self._lock = Lock()
        self._db = Database(sqlite3.connect(":memory:", check_same_thread=False))
        table = self._db.table("passages").create({"topic": str, "also": str, "text": str})
        table.insert_all({it.column: " ".join(it.terms)} for it in self._passages)
        # The vague words are the last row, so that they are stemmed like the rest.
        table.insert({"text": _VAGUE_WORDS})
        table.enable_fts(["topic", "also", "text"], tokenize="porter")

    def look_up(self, term: str) -> SearchTerm:
        """Find a term in every book. Only one that no book has is taken for a typo."""
        rows = self._match(term) or self._match(self._corrected(term))
        is_vague = rows.pop(len(self._passages) + 1, None) is not None or term.isdigit()
        found: dict[RuleEntry, dict[IndexedText, float]] = {}
        for row, score in rows.items():
            passage = self._passages[row - 1]
            found.setdefault(passage.entry, {})[passage] = score
        return SearchTerm(found, is_vague)

    def _match(self, term: str) -> dict[int, float]:
        with self._lock:
            return dict(self._db.execute(_MATCH, [f'"{term}"']))

    def _corrected(self, term: str) -> str:
        """Correct a typo. A short word is too near its neighbours for that, unless letters are swapped."""
        typed = _ENDING.sub("", term)
        typos = 2 if len(typed) > 8 else 1
        for near, _, word in process.extract(typed, self._headwords, scorer=OSA.distance, score_cutoff=typos):
            shortest = 3 if sorted(near) == sorted(typed) else 5 if len(near) != len(typed) else 6
            if typed.isalpha() and near[0] == typed[0] and max(len(near), len(typed)) >= shortest:
                return word
        return term


index = cache(Index)
"""The one index, built on first use."""
