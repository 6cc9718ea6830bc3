"""Finding the entry that answers a question."""

import math
import re
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from umpire.rulebook.books import COMMON, RuleEntry, book, book_keys
from umpire.text.words import fold

MOST_TOPICS = 25


def search(query: str, key: str | None) -> list[RuleEntry]:
    """The entries that answer a question, best first. With no key, every game's are searched."""
    wanted = fold(query)
    if chosen := _index(None).labels.get(wanted):
        return [chosen]
    if exact := _index(key).topics.get(wanted):
        return list(exact)
    key, terms = _asked(query, key)
    return _index(key).find(terms)


class Finding(NamedTuple):
    entries: list[RuleEntry]
    """The best first."""
    sure: bool = True
    """False if the first is only the nearest."""
    tied: bool = False
    """No game was given, and these are the answers of several."""


def consult(query: str, key: str | None) -> Finding:
    """A search, and how far to trust it."""
    found = search(query, key)
    if not found or fold(query) in _index(None).labels:
        return Finding(found)
    key, terms = _asked(query, key)

    def is_sure(entry: RuleEntry) -> bool:
        return fold(query) == fold(entry.topic) or _index(None).is_about(entry, terms)

    if not key and found[0].key != COMMON:
        firsts = (entry for each in book_keys() for entry in search(query, each)[:1])
        answers = [entry for entry in firsts if entry.key != COMMON and is_sure(entry)]
        if len(answers) > 1:
            return Finding(answers, tied=True)
        found = list(dict.fromkeys(answers + found))
    return Finding(found, is_sure(found[0]))


def _asked(query: str, key: str | None) -> tuple[str | None, frozenset[str]]:
    """Where to look, and what for. A game's name says only where."""
    said = _words(fold(query)[:_LONGEST_QUESTION])
    key = key or next((word for word in said if word in book_keys() and word != COMMON), None)
    name = {key, *_words(book(key).name)} if key else set()
    terms = _terms([word for word in said if word not in name]) or _terms(said)
    return key, frozenset(map(_corrected, terms))


def topics(typed: str, key: str | None) -> list[RuleEntry]:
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
        if near[0] == term[0] and max(len(near), len(term)) >= _shortest_to_mend(term, near):
            return near
    return term


class _Index:
    """The entries that one game can see, arranged for looking up."""

    def __init__(self, entries: list[RuleEntry]) -> None:
        self.labels = {fold(entry.label): entry for entry in entries}
        self.topics: dict[str, list[RuleEntry]] = {}
        self.spelt: list[tuple[RuleEntry, str, str]] = []
        self.names: dict[RuleEntry, list[frozenset[str]]] = {}
        self.places: dict[str, dict[RuleEntry, float]] = {}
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

    def is_about(self, entry: RuleEntry, terms: frozenset[str]) -> bool:
        """The question uses one of its names in full, or a word of its topic. `run` is not `run away`."""
        topic = _terms(_words(entry.topic))
        return any(name <= terms for name in self.names[entry]) or bool(topic & terms - _VAGUE)

    def find(self, terms: frozenset[str]) -> list[RuleEntry]:
        weights = {term: self.weight(term) for term in sorted(terms)}
        hits: dict[RuleEntry, list[str]] = defaultdict(list)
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


def _shortest_to_mend(term: str, near: str) -> int:
    """Swapped letters are the surest slip, then a letter added or dropped, then one changed."""
    if sorted(near) == sorted(term):
        return 3
    return 5 if len(near) != len(term) else 6
