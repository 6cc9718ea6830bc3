"""Finding the thing that a player means by a name."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from umpire.errors import Refusal
from umpire.text.words import clip, fold, listing, tidy

T = TypeVar("T")

_LEAST_LIKENESS = 0.7


@lru_cache(4096)
def unaccented(name: str) -> str:
    """Fold a name, and remove the accents that a phone's keyboard hides."""
    return "".join(c for c in unicodedata.normalize("NFD", fold(name)) if not unicodedata.combining(c))


def exactly(typed: str, things: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    wanted = fold(typed)
    return [thing for thing in things if fold(name(thing)) == wanted]


def _starting_with(typed: str, things: Sequence[T], name: Callable[[T], str]) -> list[T]:
    """Return those with a word that begins as typed. A whole name comes first, then the start of one."""
    wanted = unaccented(typed)
    spaced = " " + wanted
    places = ((unaccented(name(thing)), thing) for thing in things)
    hits = [(text, thing) for text, thing in places if text.startswith(wanted) or spaced in text]
    hits.sort(key=lambda hit: (hit[0] != wanted, not hit[0].startswith(wanted)))
    return [thing for _, thing in hits]


def suggest(typed: str, things: Sequence[T], name: Callable[[T], str] = str, most: int = 25) -> list[T]:
    """Return what to offer as someone types, likeliest first. Equals keep their order."""
    if not typed.strip():
        return list(things[:most])
    if begun := _starting_with(typed, things, name):
        return begun[:most]
    names = [unaccented(name(thing)) for thing in things]
    found = process.extract(unaccented(typed), names, scorer=fuzz.WRatio, limit=most, score_cutoff=60)
    return [things[index] for _, _, index in found]


def guesses(typed: str, things: Sequence[T], name: Callable[[T], str] = str, most: int = 3) -> list[T]:
    """Return those that it could be a typo for: most letters are right, in the name or in a word of it."""
    wanted = unaccented(typed)

    def likeness(thing: T) -> float:
        whole = unaccented(name(thing))
        if f" {whole} " in f" {wanted} ":
            return _LEAST_LIKENESS
        return max(OSA.normalized_similarity(wanted, form) for form in (whole, *whole.split()))

    ranked = sorted(((likeness(thing), thing) for thing in things), key=lambda pair: -pair[0])
    return [thing for score, thing in ranked[:most] if score >= _LEAST_LIKENESS]


def match(typed: str, things: Sequence[T], name: Callable[[T], str] = str) -> T | None:
    """Return the thing with this name, or else the only one that begins so. Refuse if several do."""
    begun = _starting_with(typed, things, name) if fold(typed) else []
    same = [thing for thing in begun if unaccented(name(thing)) == unaccented(typed)]
    found = exactly(typed, same, name) or same or begun
    if len(found) > 1:
        shown = clip(tidy(typed), 60)
        raise Refusal(f"“{shown}” could be {listing(map(name, found), 'or', 8)}. Which do you mean?")
    return found[0] if found else None


def find(typed: str, things: Sequence[T], what: str, name: Callable[[T], str] = str) -> T:
    """Return the match, or refuse. A guess is only ever offered, never taken."""
    if (found := match(typed, things, name)) is not None:
        return found
    raise _not_found(typed, things, what, name)


def find_exact(typed: str, things: Sequence[T], what: str, name: Callable[[T], str] = str) -> T:
    """Return the thing whose whole name was typed, or refuse. For commands that remove or overwrite."""
    same = [thing for thing in things if unaccented(name(thing)) == unaccented(typed)]
    if found := match(typed, same, name):
        return found
    near = _starting_with(typed, things, name)[:3] if fold(typed) else []
    raise _not_found(typed, things, what, name, near)


def _not_found(
    typed: str, things: Sequence[T], what: str, name: Callable[[T], str], near: Sequence[T] = ()
) -> Refusal:
    if near := near or guesses(typed, things, name):
        advice = f"Did you mean {listing(map(name, near), 'or')}?"
    elif things:
        advice = f"Choose from {listing(map(name, things), 'or')}."
    else:
        advice = "There are none to choose from."
    return Refusal(f"There is no {what} called “{clip(tidy(typed), 60)}”. {advice}")
