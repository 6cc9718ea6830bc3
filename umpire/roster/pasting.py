"""What lists and chat messages put round a profile: bullets, markdown, costs and labels."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.limits import PROFILE_LENGTH
from umpire.text.words import plain, tidy, unmarked, visible

BULLET = re.compile(r"^(?:[-*+>–—] |[•·▪◦‣●] ?|\d{1,3}[.)] )+")
TOTAL = re.compile(r"(?:grand |sub-?)?totals?(?: points| pts| cost)?(?: ?[:=]| (?:[-–—] )?\[?x?\d)", re.I)
COPIES = re.compile(r"(.+?) [x×*] ?(\d+)|(\d+) ?[x×] (.+)", re.I)
# `Guard (x3)`, `Guard 3x` and `x3 Guard`, before the details or a cost.
_COPIES_AFTER = re.compile(r"^([^:]+?) (?:[(\[][x×] ?(\d+)[)\]]|\(?(\d+)[x×]\)?)(?= ?[:(\[]|$)", re.I)
_COPIES_BEFORE = re.compile(r"^[x×](\d+) (?=[^\W\d])", re.I)
# BattleScribe's dots before a unit's parts, and New Recruit's numbering of characters.
_BUILDER_START = re.compile(r"^(?:\. ?)+(?<= )|^Char\d+: (?=\d+x )")
# One # begins a comment.
_MARKDOWN_START = re.compile(r"^(?:#{2,6}|-#|>>>) +")
_ONE_CELL = re.compile(r'"([^"]*)"[,;]*')
_AMOUNT = r"(\d{1,3}(?:,\d{3})+|\d{1,9}) ?(?:points?|pts?)\b\.?(?: each| a model)?"
# In brackets anywhere before the details, or bare at the end of the name.
_COST = re.compile(rf"(?:[(\[{{] ?{_AMOUNT} ?[)\]}}]|(?<= ){_AMOUNT}(?=(?: [x×]\d+)? ?:))", re.I)
_SQUARE_COST = re.compile(rf",? ?\[ ?{_AMOUNT} ?\]", re.I)
# As Umpire's own sheets show a cost. House points are worked out anew, and never taken as typed.
_HOUSE_COST = re.compile(
    r"(?:,| [·–—-])? ?[(\[]?(?<![\d,])\d[\d,]{0,10} house points(?: each| a model)?[)\]]?", re.I
)
_SHEET_COST = re.compile(r" · ([\d,]{1,11} (?:house )?points)(?: each)?$")
_POINTS = re.compile(r"(\d{1,9}) ?(?:points?|pts?)\b|\bpoints:? ?(\d{1,9})", re.I)
_STATS = r"stats|statistics|stat ?line"
_LABEL_IN_NAME = re.compile(
    rf"(?:(?:^|(?<![ ,;–—-])[ ,;–—-]+)(?:{_STATS})|^(?:profile|attributes|details|class))$", re.I
)
_LABEL_FIRST = re.compile(rf"^ *(?:{_STATS}|profile) ?:", re.I)
_NAME_LABEL = re.compile(r"^(?:#+ +|name ?: *)", re.I)
_LABELLED = re.compile(
    rf"(?:{_STATS}|profile|attributes|details|class|type|abilit(?:y|ies)|skills|traits|special rules|weapons?"
    r"|equipment|kit|gear|wargear|selections|options|upgrades|rules|(points|pts|cost)) ?: *(.*)",
    re.I,
)


class Line(NamedTuple):
    number: int
    text: str
    above_header: bool = False
    is_row: bool = False
    last: int = 0
    """The number of its last line, if it takes several."""
    slip: str = ""
    """What is wrong with a row's cells. Its text is then the line that its other cells make, if any."""

    @property
    def end(self) -> int:
        return self.last or self.number


def too_long(text: str) -> bool:
    """Measure the text normalised too, as the games read it: one sign can become eighteen letters."""
    return len(tidy(text)) > PROFILE_LENGTH or len(plain(text)) > PROFILE_LENGTH


def fitted(text: str) -> str:
    """Return text that is short enough for a game's reader, with less padding if need be, or refuse it."""
    if len(text) <= PROFILE_LENGTH and text.isascii():
        return text
    if too_long(text):
        raise Refusal(f"A profile is at most {PROFILE_LENGTH} characters. Shorten this one.")
    if len(text) > PROFILE_LENGTH:
        # Tabs stay, up to more than a row has columns, as they can mark blank cells.
        text = re.sub(r"(\s{24})\s+", r"\1", re.sub(r"[^\S\t]+", " ", visible(text)))
    return text if len(text) <= PROFILE_LENGTH else tidy(text)


def is_rated(game: Game, label: str) -> bool:
    """Say whether a label or a column's heading takes a value, as a statistic does and a trait does not."""
    return game.cell(label, "1") not in (None, "1", "1 points") and (game.cell(label, "1") or "").endswith(
        "1"
    )


def undecorated(line: str) -> str:
    """Remove bullets, markdown, house points, and the quotes that a spreadsheet puts round its only cell."""
    line = line.strip()
    if cell := _ONE_CELL.fullmatch(line):
        line = cell[1]
    line = _BUILDER_START.sub("", BULLET.sub("", unmarked(_MARKDOWN_START.sub("", BULLET.sub("", line)))))
    line = _HOUSE_COST.sub("", _SHEET_COST.sub(r" [\1 a model]:", line))
    return _COPIES_BEFORE.sub(r"\1x ", _COPIES_AFTER.sub(r"\1 x\2\3", line))


def has_copies(name: str) -> bool:
    return bool(COPIES.fullmatch(without_cost(name)))


def without_cost(name: str) -> str:
    return " ".join(_COST.sub("", f"{name.rstrip(': ')}:").split()).strip(" :,–—-")


def uncounted(details: str, copies: int) -> str:
    """Remove a roster builder's counts of kit, where each model has one: `1x bow`, `5 with bow`."""
    return re.sub(rf"(?:^|(?<=[,:] )) ?(?:1|{copies})(?: ?[x×]| with) (?=[^\W\d])", "", details)


def _cost(line: str) -> re.Match[str] | None:
    head, colon, _ = line.partition(":")
    return _COST.search(head + colon)


def has_cost(line: str) -> bool:
    return bool(_cost(line) or _SQUARE_COST.search(line))


def has_whole_cost(line: str) -> bool:
    """Say whether the cost is a whole model's, which the game is not to multiply for stands or traits."""
    return bool((cost := _cost(line)) and "a model" in cost[0].lower())


def cost_last(line: str) -> tuple[str, list[str]]:
    """Move a cost to the end, where every game reads it. Remark on one that could be for several models."""
    if not (cost := _cost(line)):
        if len(costs := list(_SQUARE_COST.finditer(line))) != 1 or costs[0].end() < len(line.rstrip(". ")):
            return _SQUARE_COST.sub("", line), ["Costs of single items are left out."] * bool(costs)
        cost = costs[0]
    points = int(next(filter(None, cost.groups())).replace(",", ""))
    rest = (line[: cost.start()].rstrip(" ,–—-") + line[cost.end() :]).strip()
    # The cost beside the name includes those of its kit.
    rest = _SQUARE_COST.sub("", rest)
    counted = COPIES.fullmatch(rest.partition(":")[0].strip())
    copies = (
        int((counted[2] or counted[3])[:9]) if counted and not re.search("each|model", cost[0], re.I) else 1
    )
    if again := _POINTS.search(rest):
        if points not in (other := int(again[1] or again[2]), other * copies):
            raise Refusal(f"It costs both {points} and {other} points. Keep one.")
        return rest, []
    if not counted or copies < 2:
        return f"{rest}, {points} points", []
    # Roster builders put the count first, and give the cost of them all.
    if counted[3] and points % copies == 0:
        remark = "The cost is taken for all of the copies together. For the cost of one, write [30pts each]."
        return f"{rest}, {points // copies} points", [remark]
    return f"{rest}, {points} points", ["The cost is taken for each copy."]


def unlabelled(name: str, details: str) -> tuple[str, str]:
    """Remove a label such as `Stats` from after the name or before the details. That may leave no name."""
    return _LABEL_IN_NAME.sub("", name.strip()), _LABEL_FIRST.sub("", details)


def after_label(line: str) -> str | None:
    """Return what follows a label such as `Abilities:`. None if the line has no such label."""
    if not (labelled := _LABELLED.fullmatch(line)):
        return None
    item = f"{labelled[2]} points" if labelled[1] and labelled[2].isdecimal() else labelled[2]
    return "" if item.casefold() == "none" else item


def joined(head: str, items: Sequence[str]) -> str:
    """Make one line of a name, or the start of a profile, and the items on the lines below it."""
    head = _NAME_LABEL.sub("", head).rstrip(":, ")
    line = f"{head}{',' if ':' in head else ':'} {', '.join(it.rstrip(', ') for it in items if it)}"
    return line.rstrip(", ")
