"""Finding the entry that answers a question, or that none does."""

import math
from collections.abc import Iterable, Set
from functools import cache
from typing import NamedTuple

from umpire.rulebook.books import COMMON, RuleEntry, book, book_keys
from umpire.rulebook.index import SearchTerm, citation, index, terms_in, words_in
from umpire.text.words import fold

MOST_TOPICS = 25
_MOST_NEAREST = 5
_LONGEST_QUESTION = 300
_HOW_TO_PLAY = "play playing played game learn started help quick reference summary overview basic basics qrs"
_HOW_TO_PLAY_TERMS = frozenset([*_HOW_TO_PLAY.split(), "cheat", "sheet"])


class Finding(NamedTuple):
    entries: list[RuleEntry]
    """The best first."""
    sure: bool = True
    """False if the first is only the nearest."""
    tied: bool = False
    """Whether these are the answers of several games, and the asker must choose."""
    elsewhere: bool = False
    """Whether the game asked about has no answer, and these are other games'."""


def search(query: str, key: str | None) -> list[RuleEntry]:
    """Return the entries that answer a question, best first. With no key, search every game's."""
    # Menus and suggestions give a label, which need not be read as a question.
    if chosen := _labelled().get(fold(query)):
        return [chosen]
    question = _Question(query, key)
    return list(question.answers(question.key))


def consult(query: str, key: str | None) -> Finding:
    """Find the best that can be said to a question, and how far it can be trusted.

    That is the game's own answer, or else other games' sure ones, or else the game's nearest entries.
    """
    if chosen := _labelled().get(fold(query)):
        return Finding([chosen])
    if _asks_how_to_play(query):
        key = _game_named(query) or key
        return Finding([book(it).quick_reference for it in ([key] if key else _games())], tied=not key)
    question = _Question(query, key)
    found = question.answers(question.key)
    if found and (question.key or next(iter(found)).key == COMMON):
        return Finding(list(found), next(iter(found.values())))
    if key and (named := _game_named(query)) and named != key and (there := consult(query, named)).entries:
        return there
    firsts = (first for each in _games() for first in list(question.answers(each).items())[:1])
    by_game = {entry: sure for entry, sure in firsts if sure and entry.key != COMMON}
    if question.key:
        by_game = {entry: True for entry in by_game if question.is_all_in(entry)}
    if len(by_game) > 1:
        return Finding(list(by_game), tied=True, elsewhere=bool(question.key))
    if found := by_game | found:
        return Finding(list(found), next(iter(found.values())), elsewhere=bool(question.key))
    return Finding(question.nearest(), sure=False)


def topics(typed: str, key: str | None) -> list[RuleEntry]:
    """Suggest entries as someone types. An entry's `label` always searches to that entry alone."""
    names, begun = _names(key).items(), _spaced(typed)
    found = [entry for entry, (label, _) in names if label.startswith(begun)]
    found += [entry for entry, (label, _) in names if begun in label]
    found += [entry for entry, (_, also) in names if begun in also]
    # The last word of a question may be only half typed.
    found = found or search(typed, key) or search(typed.rpartition(" ")[0], key)
    return list(dict.fromkeys(found))[:MOST_TOPICS]


def _games() -> list[str]:
    return [key for key in book_keys() if key != COMMON]


@cache
def _labelled() -> dict[str, RuleEntry]:
    references = (book(key).quick_reference for key in _games())
    return index().by_label | {fold(entry.label): entry for entry in references}


def _game_named(query: str) -> str | None:
    games = _games()
    return next((word for word in words_in(query[:_LONGEST_QUESTION]) if word in games), None)


def _name_terms(key: str | None) -> list[str]:
    return terms_in(f"{key} {book(key).name}") if key else []


def _asks_how_to_play(query: str) -> bool:
    """Return whether a question is about a game as a whole: nothing, `how do I play`, `HAVOC rules`."""
    text = query[:_LONGEST_QUESTION]
    if not (terms := set(terms_in(text))):
        return not text.strip() or "rules" in words_in(text)
    return terms.difference(_name_terms(_game_named(text))) <= _HOW_TO_PLAY_TERMS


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
        self.key = key or _game_named(text)
        self._citation = citation(text)
        name, terms = _name_terms(self.key), terms_in(text)
        self._terms = [index().look_up(term) for term in [it for it in terms if it not in name] or terms]

    def answers(self, key: str | None) -> dict[RuleEntry, bool]:
        """Return a game's answers, best first, each with whether it is surely what was asked about."""
        entries = _names(key)
        named = (*index().by_topic.get(self._folded, ()), *index().by_citation.get(self._citation, ()))
        if exact := [entry for entry in named if entry in entries]:
            return dict.fromkeys(exact, True)
        weights = {term: _weight(term, entries.keys()) for term in self._terms}
        met = {entry for term in weights for entry in term.found if entry in entries}
        matches = {entry: match for entry in met if (match := _match(entry, weights))}
        ranked = sorted(matches, key=lambda entry: (-matches[entry][0], entry.key == COMMON, entry.label))
        return {it: matches[it][1] for it in ranked if matches[it][0] >= matches[ranked[0]][0] / 2}

    def is_all_in(self, entry: RuleEntry) -> bool:
        """Return whether an entry has every word that matters, or is cited by them."""
        has_all = all(term.is_vague or entry in term.found for term in self._terms)
        return has_all or entry in index().by_citation.get(self._citation, ())

    def nearest(self) -> list[RuleEntry]:
        """Return the few entries that are named by some word of a question that none answers."""
        entries = _names(self.key)
        near = {
            entry
            for term in self._terms
            for entry, passages in term.found.items()
            if entry in entries and not term.is_vague and any(it.column != "text" for it in passages)
        }
        return sorted(near, key=lambda entry: (-_score(entry, self._terms), entry.label))[:_MOST_NEAREST]


def _score(entry: RuleEntry, terms: Iterable[SearchTerm]) -> float:
    return sum(
        max(it.found[entry].values()) * (0.1 if it.is_vague else 1) for it in terms if entry in it.found
    )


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
        is_asked_for = named or any("topic" in it for it in columns)
        return _score(entry, found) * (1.5 if named else 1), is_asked_for and share >= 0.6
    return None
