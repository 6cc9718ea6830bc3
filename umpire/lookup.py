"""Finding the thing that a player means by a name."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from umpire.errors import Refusal
from umpire.words import clip, fold, listing, tidy

T = TypeVar("T")


class Ambiguous(Refusal):
    pass


@lru_cache(4096)
def _loose(name: str) -> str:
    """Folded, and without the accents that a phone's keyboard hides."""
    return "".join(c for c in unicodedata.normalize("NFD", fold(name)) if not unicodedata.combining(c))


def exactly(typed: str, things: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    wanted = fold(typed)
    return [thing for thing in things if fold(name(thing)) == wanted]


def _begun(typed: str, things: Sequence[T], name: Callable[[T], str]) -> list[T]:
    """Those with a word that begins as typed; the whole name, and then its start, come first."""
    wanted = _loose(typed)
    spaced = " " + wanted
    places = ((_loose(name(thing)), thing) for thing in things)
    hits = [(text, thing) for text, thing in places if text.startswith(wanted) or spaced in text]
    hits.sort(key=lambda hit: (hit[0] != wanted, not hit[0].startswith(wanted)))
    return [thing for _, thing in hits]


def _alike(typed: str, things: Sequence[T], name: Callable[[T], str], most: int) -> list[T]:
    names = [_loose(name(thing)) for thing in things]
    found = process.extract(_loose(typed), names, scorer=fuzz.WRatio, limit=most, score_cutoff=60)
    return [things[index] for _, _, index in found]


def suggest(typed: str, things: Sequence[T], name: Callable[[T], str] = str, most: int = 25) -> list[T]:
    """The likeliest first. Equals keep the order that they came in."""
    if not typed.strip():
        return list(things[:most])
    return _begun(typed, things, name)[:most] or _alike(typed, things, name, most)


def find(typed: str, things: Sequence[T], what: str, name: Callable[[T], str] = str) -> T:
    """An exact name wins, then the only one begun. A guess is only ever offered, never taken."""
    begun = _begun(typed, things, name) if fold(typed) else []
    same = [thing for thing in begun if _loose(name(thing)) == _loose(typed)]
    found = exactly(typed, same, name) or same or begun
    if len(found) == 1:
        return found[0]
    shown = clip(tidy(typed), 60)
    if found:
        raise Ambiguous(f"“{shown}” could be {listing(map(name, found), 'or', 8)}. Which do you mean?")
    if near := _alike(typed, things, name, 3):
        raise Refusal(f"There is no {what} called “{shown}”. Did you mean {listing(map(name, near), 'or')}?")
    choices = f"Choose from {listing(map(name, things), 'or')}." if things else "There are none yet."
    raise Refusal(f"There is no {what} called “{shown}”. {choices}")
