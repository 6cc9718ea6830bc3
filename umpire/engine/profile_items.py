"""Reading the comma-separated items of a profile, for the games' readers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from umpire.engine.profile_slips import Misread
from umpire.errors import Refusal
from umpire.text.words import clip, fold, listing, plain

T = TypeVar("T")
ITEM = re.compile(r"(?:\([^()]*\)|[^,;])+")


def items(details: str) -> list[str]:
    """Split at commas and semicolons, but not inside brackets."""
    found = ITEM.findall(plain(details))
    return [item for text in found if (item := text.strip(" ."))]


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that is one slip away: a letter added, dropped or changed, or two swapped."""
    near = process.extract(word, list(known), scorer=OSA.distance, processor=fold, score_cutoff=1)
    return next((name for name, slips, _ in near if slips), None)


def not_understood(item: str, known: Iterable[str], own_traits: bool = False) -> Refusal:
    names = list(known)
    guess = near_miss(item, names)
    cure = f"Did you mean {guess}?" if guess else f"This game knows {listing(names, most=30)}."
    if own_traits and not guess:
        cure += " For a trait of your own, put (trait) after its name."
    return Misread(f"“{clip(item, 40)}” is not understood. {cure}", [(item, guess)] if guess else [])


def missing(names: Sequence[str], cure: str, meanings: Mapping[str, str] | None = None) -> Refusal:
    """Refuse for want of these statistics, and say what each is."""
    what = "".join(f"{name} is {meanings[name]}. " for name in names if meanings and name in meanings)
    return Refusal(f"{listing(names)} {'is' if len(names) == 1 else 'are'} missing. {what}{cure}")


def number(text: str, what: str, low: int, high: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text) or not low <= int(text) <= high:
        raise Refusal(f"{what} runs from {low} to {high}, and here it is “{clip(text, 12)}”.")
    return int(text)


def over(*values: tuple[str, int, int]) -> list[str]:
    """Given each value's label, its number and the players' highest, list those that are higher."""
    return [f"{label}{value} (players stop at {most})" for label, value, most in values if value > most]


def limits_remarks(passed: Sequence[str]) -> list[str]:
    """Say that only a game master can field a profile, if it has passed any of the players' limits."""
    return [f"Only a game master can field it, as it has {listing(passed)}."] if passed else []


def once(found: dict[str, T], name: str, value: T) -> None:
    """Add an item, or refuse it if it was given already."""
    if name in found:
        raise Refusal(f"{name} is given twice. Keep one.")
    found[name] = value


def without_second_cost(details: str) -> tuple[str, list[str]]:
    """Drop a last item of points from details that state points already, and remark on it if it differs.

    A cost beside the name, as in `Champion [113pts]`, arrives as that item.
    """
    if not (last := re.search(r", (\d+) points$", details)):
        return details, []
    rest = details[: last.start()]
    first = re.search(r"\b(\d+) ?(?:points?|pts?)\b|\b(?:points|pts|cost) ?[:=]? ?(\d+)", rest, re.I)
    if not first:
        return details, []
    differs = last[1] not in first.groups()
    return rest, [f"The points are given twice, so {clip(last[1], 12)} is left out."] if differs else []


_COSTS = re.compile(r"(?:points|pts|cost)(?: each| \(each\))?")
_LISTS = re.compile(
    r"(?:profile|details|stats|statistics|(?:special )?abilit(?:y|ies)|notes?|kit|class|type|traits?|skills"
    r"|equipment|(?:(?:melee|missile|ranged) )?weapons?)(?: ?\d| ?(?:[&/(]|and ).*)?|"
)
"""Headings over items that need no label. A cell with no heading is the rest of an unquoted list."""


def from_cell(heading: str, value: str, known: bool, trait: bool = False) -> str | None:
    """Turn a cell into an item: `Body | 5` is `Body 5`, `Mounted | yes` is `Mounted`, `Kit | bow` is `bow`.

    Every game has lists and points. Any other column gives None unless it is `known`.
    Under a trait, 1 and 0 are yes and no.
    """
    is_list, is_cost = _LISTS.fullmatch(fold(heading)), _COSTS.fullmatch(fold(heading))
    if not (known or is_list or is_cost):
        return None
    if trait and not is_cost and value in ("0", "1"):
        return heading if value == "1" else ""
    if fold(value) in ("", "-", "no", "n", "false", "n/a"):
        return ""
    if fold(value) in ("yes", "y", "x", "true", "✓", "✔"):
        return heading
    if is_cost:
        return f"{value} points" if value.isdecimal() else value
    return value if is_list else f"{heading} {value}"
