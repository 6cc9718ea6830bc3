"""Finding the entry that answers a question, or that none does."""

import math
from collections.abc import Set
from functools import cache
from typing import NamedTuple

from umpire.rulebook.books import COMMON, RuleEntry, book, book_keys
from umpire.rulebook.index import SearchTerm, index, terms_in, words_in
from umpire.text.words import fold

MOST_TOPICS = 25
_LONGEST_QUESTION = 300


class Finding(NamedTuple):
    entries: list[RuleEntry]
    """The best first."""
    sure: bool = True
    """False if the first is only the nearest."""
    tied: bool = False
    """Whether no game was given, and these are the answers of several."""


def search(query: str, key: str | None) -> list[RuleEntry]:
    """Return the entries that answer a question, best first. With no key, search every game's."""
    # Menus and suggestions give a label, which need not be read as a question.
    if chosen := index().by_label.get(fold(query)):
        return [chosen]
    question = _Question(query, key)
    return list(question.answers(question.key))


def consult(query: str, key: str | None) -> Finding:
    """Search, and say how far the first answer can be trusted."""
    question = _Question(query, key)
    if not (found := question.answers(question.key)):
        return Finding([])
    if not question.key and next(iter(found)).key != COMMON:
        firsts = (first for each in book_keys() for first in list(question.answers(each).items())[:1])
        by_game = {entry: sure for entry, sure in firsts if sure and entry.key != COMMON}
        if len(by_game) > 1:
            return Finding(list(by_game), tied=True)
        found = by_game | found
    return Finding(list(found), next(iter(found.values())))


def topics(typed: str, key: str | None) -> list[RuleEntry]:
    """Suggest entries as someone types. An entry's `label` always searches to that entry alone."""
    names, begun = _names(key).items(), _spaced(typed)
    found = [entry for entry, (label, _) in names if label.startswith(begun)]
    found += [entry for entry, (label, _) in names if begun in label]
    found += [entry for entry, (_, also) in names if begun in also]
    # The last word of a question may be only half typed.
    found = found or search(typed, key) or search(typed.rpartition(" ")[0], key)
    return list(dict.fromkeys(found))[:MOST_TOPICS]


def _spaced(text: str) -> str:
    return " " + " ".join(words_in(text))


@cache
def _names(key: str | None) -> dict[RuleEntry, tuple[str, str]]:
    """Return the entries that a game can see, each with its label and its other names."""
    entries = book(key).entries + book(COMMON).entries if key else index().by_label.values()
    return {it: (_spaced(it.label), _spaced(" ".join(it.other_names))) for it in entries}


class _Question:
    def __init__(self, query: str, key: str | None) -> None:
        self._folded = fold(query)
        text = self._folded[:_LONGEST_QUESTION]
        # A game's name says where to look, and not what for.
        self.key = key or next((it for it in words_in(text) if it in book_keys() and it != COMMON), None)
        name, terms = terms_in(f"{self.key} {book(self.key).name}") if self.key else [], terms_in(text)
        self._terms = [index().look_up(term) for term in [it for it in terms if it not in name] or terms]

    def answers(self, key: str | None) -> dict[RuleEntry, bool]:
        """Return a game's answers, best first, each with whether it is surely what was asked about."""
        if chosen := index().by_label.get(self._folded):
            return {chosen: True}
        entries = _names(key)
        if exact := [entry for entry in index().by_topic.get(self._folded, ()) if entry in entries]:
            return dict.fromkeys(exact, True)
        weights = {term: _weight(term, entries.keys()) for term in self._terms}
        met = {entry for term in weights for entry in term.found if entry in entries}
        matches = {entry: match for entry in met if (match := _match(entry, weights))}
        ranked = sorted(matches, key=lambda entry: (-matches[entry][0], entry.key == COMMON, entry.label))
        return {it: matches[it][1] for it in ranked if matches[it][0] >= matches[ranked[0]][0] / 2}


def _weight(term: SearchTerm, entries: Set[RuleEntry]) -> float:
    """Return how much of a question a term is: more if it is rare, and most if the game never uses it."""
    if term.is_vague:
        return 0.3
    uses = len(term.found.keys() & entries)
    return math.log(1 + len(entries) / uses) if uses else 6 if term.found else 4.5


def _match(entry: RuleEntry, weights: dict[SearchTerm, float]) -> tuple[float, bool] | None:
    """Return an entry's score and whether it is sure, or None if it leaves too much unanswered."""
    found = {term: term.found[entry] for term in weights if entry in term.found}
    share = sum(weights[term] for term in found) / sum(weights.values())
    if share < 0.42:
        return None
    passages = [passage for scores in found.values() for passage in scores]
    columns = [{passage.column for passage in found[term]} for term in found if not term.is_vague]
    # The question must have all of a name: `run` is not `run away`.
    named = any(it.column != "text" and passages.count(it) >= len(it.terms) for it in passages)
    # The less plainly an entry is asked for, the more of the question it must account for.
    if named or (share >= 0.7 and any(it != {"text"} for it in columns)) or (share >= 0.9 and columns[1:]):
        score = sum(max(found[term].values()) * (0.1 if term.is_vague else 1) for term in found)
        return score * (1.5 if named else 1), named or any("topic" in it for it in columns)
    return None
