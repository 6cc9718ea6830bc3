"""What lists and chat messages put round a profile: bullets, markdown, costs and labels."""

import re
from typing import NamedTuple

from umpire.errors import Refusal
from umpire.text.words import unmarked

BULLET = re.compile(r"^(?:[-*+>–—] |[•·▪◦‣●] ?|\d{1,3}[.)] )+")
# One # begins a comment.
_MARKDOWN_START = re.compile(r"^(?:#{2,6}|-#|>>>) +")
_ONE_CELL = re.compile(r'"([^"]*)"[,;]*')
_AMOUNT = r"(\d{1,9}) ?(?:points?|pts?)\b\.?(?: each)?"
# In brackets anywhere before the details, or bare at the end of the name.
_COST = re.compile(rf"(?:[(\[{{] ?{_AMOUNT} ?[)\]}}]|(?<= ){_AMOUNT}(?=(?: [x×]\d+)? ?:))", re.I)
_POINTS = re.compile(rf"{_AMOUNT}|\bpoints:? ?(\d{{1,9}})", re.I)
_STATS = r"stats|statistics|stat ?line"
_LABEL_IN_NAME = re.compile(
    rf"(?:(?:^|(?<![ ,;–—-])[ ,;–—-]+)(?:{_STATS})|^(?:profile|attributes|details|class))$", re.I
)
_LABEL_FIRST = re.compile(rf"^ *(?:{_STATS}|profile) ?:", re.I)
_NAME_LABEL = re.compile(r"^(?:#+ +|name ?: *)", re.I)
_LABELLED = re.compile(
    rf"(?:{_STATS}|profile|attributes|details|class|type|abilit(?:y|ies)|skills|traits|special rules|weapons?"
    r"|equipment|kit|gear|(points|pts|cost)) ?: *(.+)",
    re.I,
)


class Line(NamedTuple):
    number: int
    text: str
    above_header: bool = False
    is_row: bool = False


def undecorated(line: str) -> str:
    """Remove bullets, markdown, and the quotes that a spreadsheet puts round its only cell."""
    line = line.strip()
    if cell := _ONE_CELL.fullmatch(line):
        line = cell[1]
    return BULLET.sub("", unmarked(_MARKDOWN_START.sub("", BULLET.sub("", line))))


def _cost(line: str) -> re.Match[str] | None:
    head, colon, _ = line.partition(":")
    return _COST.search(head + colon)


def has_cost(line: str) -> bool:
    return bool(_cost(line))


def cost_last(line: str) -> str:
    """Move a cost from beside the name to the end, where every game reads it."""
    if not (cost := _cost(line)):
        return line
    points = int(cost[1] or cost[2])
    rest = (line[: cost.start()].rstrip(" ,–—-") + line[cost.end() :]).strip()
    if not (again := _POINTS.search(rest)):
        return f"{rest}, {points} points"
    if (other := int(again[1] or again[2])) != points:
        raise Refusal(f"It costs both {points} and {other} points. Keep one.")
    return rest


def unlabelled(name: str, details: str) -> tuple[str, str]:
    """Remove a label such as `Stats` from after the name or before the details. That may leave no name."""
    return _LABEL_IN_NAME.sub("", name.strip()), _LABEL_FIRST.sub("", details)


def joined(above: str, line: str) -> str | None:
    """Join a labelled line to the name or profile above it. None if it has no such label."""
    if not (labelled := _LABELLED.fullmatch(undecorated(line))) or above.lstrip().startswith(("//", "```")):
        return None
    item = f"{labelled[2]} points" if labelled[1] and labelled[2].isdecimal() else labelled[2]
    above = undecorated(above)
    name = _NAME_LABEL.sub("", above).rstrip(": ")
    if item.casefold() == "none":
        return above
    return f"{above}, {item}" if ":" in name else f"{name}: {item}"
