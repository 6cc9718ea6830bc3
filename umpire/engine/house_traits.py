"""Named traits of the players' own, which the bot shows and never acts on."""

import re
from collections.abc import Collection, Iterable, Sequence

from umpire.engine.profile_items import near_miss
from umpire.engine.profile_slips import Misread, Slips
from umpire.errors import Refusal
from umpire.text.words import fold, listing, read_name, tidy

MOST_TRAITS = 5

_WORD = r"[^\W\d_](?:[^\W\d_]|['’-](?=[^\W\d_])){0,60}"
_NAME = rf"{_WORD}(?: {_WORD}){{0,11}}(?: [+-]?\d{{1,2}})?"
_START = r"(?:^|(?<=[,;:|/\t])|(?<=[\d)–—-] )) ?"
_END = r"(?= ?(?:$|[,;|\t.]|[–—-] ))"
_TRAIT = re.compile(
    rf"{_START}(?:(?P<name>{_NAME}) ?\((?P<sure>house )?trait\)"
    rf"|(?P<sure_first>house )?trait ?: ?(?P<name_last>{_NAME}){_END})",
    re.I,
)


def split(details: str, known: Collection[str], slips: Slips) -> tuple[str, tuple[str, ...]]:
    """Take each `Fearless (trait)` or `trait: Fearless` out of the details. Return the rest, and the names.

    One that the game knows, or nearly knows, is left for its reader, unless it is called a house trait.
    """
    if "trait" not in details.lower():
        return details, ()
    names: dict[str, str] = {}

    def take(found: re.Match[str]) -> str:
        name = found["name"] or found["name_last"]
        if not (found["sure"] or found["sure_first"]):
            word = fold(name).rstrip("0123456789+- ")
            if word in map(fold, known):
                return f" {name}"
            if meant := near_miss(word, known):
                cure = f"Correct it, or write {name} (house trait)."
                slips.add(Misread(f"“{name}” looks like a slip for {meant}. {cure}", [(name, meant)]))
                return ""
        with slips:
            names.setdefault(fold(name), read_name(name[0].upper() + name[1:], "trait’s name"))
        return ""

    rest = _TRAIT.sub(take, "\t".join(map(tidy, details.split("\t"))))
    if len(names) > MOST_TRAITS:
        slips.add(Refusal(f"A profile has {MOST_TRAITS} house traits at most, and this has {len(names)}."))
    return rest, tuple(names.values())


def written(names: Iterable[str]) -> list[str]:
    return [f"{name} (house trait)" for name in names]


def remarks(left: Sequence[str]) -> list[str]:
    """Say that these traits or abilities are left to the players, if there are any."""
    return [f"Shown, but left to the players to apply: {listing(left)}."] if left else []
