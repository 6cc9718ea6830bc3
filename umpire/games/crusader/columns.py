"""The book's stat line: finding where the name ends, and giving each column its label."""

import re

from umpire.engine.equipment import is_weapon
from umpire.engine.profile_items import from_cell
from umpire.errors import Refusal
from umpire.games.crusader.profile import MORALE, RANGES, SKILLS
from umpire.text.words import fold, listing, plain, tidy

# Each statistic in the book's order, and the ways that it is spelled.
LABELS = {
    "Stands": r"(?:(?:number|no\.?) of )?stands?",
    "Morale": r"morale(?: class)?",
    "CS": r"cs|combat skill",
    "BS": r"bs|bow skill",
    "Wnd": r"wnds?|wounds",
    "Hatk": r"hatks?|hand[ -]to[ -]hand attacks",
    "Matk": r"matks?|missile attacks",
    "T&L": r"t ?[&+/]? ?l|t and l|training(?: (?:and|&) leadership)?",
    "Move": r"move(?:ment)?",
    "Armour": r"armou?r",
}
# The notes that the bot acts on, and the ways that each is spelled.
KEYWORDS = {
    "infantry": "infantry",
    "cavalry": "cavalry",
    "chariots": "chariots?",
    "elephants": "elephants?",
    "may skirmish": "(?:may|can) skirmish",
    "skirmishers": "skirmishers?",
    "army list": "army[ -]list",
} | {weapon: f"{weapon}s?" for weapon in RANGES}
EXTRA_HEAVY = r"(?:extra|ex?|x)\.?[ -]?heavy"

_GAP = r"[\s,;|\"]+"
_CLASS = rf"(?:{'|'.join(MORALE)})\b"
_SKILL = rf"(?:{'|'.join(SKILLS)})\b"
_BRACKETED = r"\( ?(\d{1,3})(?: stands?)? ?\)"
_STANDS = rf"(?:{_BRACKETED}|(\d+)(?: stands?)?\b)"

# Signs of a profile, which no name, list of names or title has.
_STATISTICS = re.compile(
    rf"\b(?:{_CLASS}|{_SKILL}){_GAP}{_SKILL}|\b\d+{_GAP}\d+{_GAP}\d+\b|\b(?:t ?& ?l|move)\W{{0,3}}\d"
    rf"|{_BRACKETED}[ :]*{_CLASS}",
    re.I,
)
_AFTER_NAME = re.compile(rf"{_BRACKETED}(?P<copies> ?[x×*] ?\d+)?", re.I)
# Where the details begin when nothing marks the place, the surest first.
_DETAILS_STARTS = [
    re.compile(rf"(?<![^\s,;|\"])(?:{pattern})", re.I)
    for pattern in (
        rf"\d+(?: stands?)?{_GAP}{_CLASS}{_GAP}(?:{_SKILL}|[-\d])",
        rf"\d+ stands?\b|stands\W{{1,3}}\d|\d+{_GAP}{_CLASS}",
        rf"{_CLASS}{_GAP}{_SKILL}|\d",
        rf"{_CLASS}|{_SKILL}|t ?& ?l|move",
    )
]
_ROW = re.compile(rf"{_STANDS}[\s,;|:]*(?=\S)", re.I)
_COLUMN = re.compile(rf"({EXTRA_HEAVY}|[^\s,;|]+)(?: armou?r\b)?[\s,;|]*", re.I)
_QUOTES_AND_INCHES = re.compile(r"\"|(?<=\d)(?:′′|''|in\b| ?inch(?:es)?\b)", re.I)
_POINTS, _WIDTH = r"\b(?:points?|pts?|cost)\b", r"\b(?:wide|width|frontage)\b"
_BLANK_CELL = re.compile(r"(?<=[\t,;|]) *(?=[\t,;|])")
_HEADING = re.compile("|".join(rf"\b({spelling})\b" for spelling in LABELS.values()), re.I)


def split(line: str) -> tuple[str, str] | None:
    """Split a line into name and details. A mistyped row splits too, to be refused and not skipped."""
    head, colon, tail = line.partition(":")
    # A colon may also follow a label, or end a spreadsheet's only cell.
    among_details = _STATISTICS.search(head) or label(head.split(",")[-1])
    if colon and tail.strip() and (not among_details or re.match(r" *\d+ stands?,", tail)):
        name, details = head, tail
    elif _STATISTICS.search(line):
        name, details = line.rstrip(": "), ""
    else:
        _check_header(line)
        return None
    if mark := _AFTER_NAME.search(name):
        details = f"({mark[1]}) {name[mark.end() :]} {details}"
        name = name[: mark.start()].strip(' "') + (f" {mark['copies'].strip()}" if mark["copies"] else "")
    elif not details:
        start = next((found.start() for place in _DETAILS_STARTS if (found := place.search(name))), 0)
        name, details = name[:start], name[start:]
    return name.strip(' \t,;|"').removesuffix(" -").removesuffix(" –"), details


def _check_header(line: str) -> None:
    """Refuse a header that is not in the book's order, as the rows below it would be misread."""
    order = [found.lastindex or 0 for found in _HEADING.finditer(line)]
    if len(order) > len(LABELS) // 2 and order != sorted(order):
        raise Refusal(
            f"The header is not in the book’s order: Unit, {listing(LABELS)}. "
            "Reorder the columns, or separate them with commas or tabs under a first heading of Unit."
        )


def label(heading: str) -> str | None:
    """Return the statistic that a heading names, however it is spelled."""
    return next((name for name, spelling in LABELS.items() if re.fullmatch(spelling, fold(heading))), None)


def cell(heading: str, value: str) -> str | None:
    if name := label(heading):
        return "" if fold(value) in ("-", "n/a") else f"{name} {value}"
    if re.search(r"notes|special|type|troops", fold(heading)):
        return from_cell("notes", value, known=True)
    if re.search(f"{_POINTS}|{_WIDTH}", fold(heading)):
        return from_cell(heading, value, known=True)
    known = re.fullmatch("|".join([*KEYWORDS.values(), "shields?"]), fold(heading)) or is_weapon(heading)
    return from_cell(heading, value, bool(known), trait=True)


def labelled(details: str) -> str:
    """Turn details in the book's columns into labelled items. Any others stay as they are."""
    # A run of tabs may line the columns up, or may hold a cell left blank.
    packed, spaced = (_unquoted(text) for text in (details, _BLANK_CELL.sub("-", details)))
    if re.match(rf"{_CLASS}{_GAP}{_SKILL}", packed, re.I):
        raise Refusal("The number of stands is missing. Put it after the name, as in Saxon Fyrd (8).")
    cells, notes = _cells(packed)
    if not _is_row(cells) and not _fits_columns(_cells(spaced)[0]):
        return re.sub(rf"^{_BRACKETED}[ :]*", r"\1 stands, ", packed, flags=re.I)
    if not _fits_columns(cells):
        cells, notes = _cells(spaced)
    if not _fits_columns(cells):
        raise Refusal(
            f"The row does not fit the book’s columns: {listing(LABELS)}, as in "
            "(8) Trained average poor 3 2 0 6 4 Light. Give every one, with a dash for any left out."
        )
    items = [f"{name} {value}" for name, value in zip(LABELS, cells, strict=True) if value != "-"]
    # The book's last column is the points, and spaces alone do not part it from the notes.
    if not re.search(rf"{_POINTS}|(?<!\d ){_WIDTH}\W*\d+$", notes, re.I):
        notes = re.sub(r",? (\d+)$", r", \1 points", notes)
    return ", ".join([*items, notes])


def _unquoted(text: str) -> str:
    return tidy(_QUOTES_AND_INCHES.sub("", plain(text.replace("\t", ",").replace("|", ",")))).strip(" ,;")


def _cells(text: str) -> tuple[list[str], str]:
    """Return the first ten columns, and the notes after them."""
    if not (row := _ROW.match(text)):
        return [], text
    cells, end = [row[1] or row[2]], row.end()
    while len(cells) < len(LABELS) and (column := _COLUMN.match(text, end)):
        cells.append(column[1])
        end = column.end()
    return cells, text[end:]


def _is_row(cells: list[str]) -> bool:
    """Return whether three numbers stand side by side, which they never do in labelled items."""
    return "nnn" in "".join("n" if value.isdecimal() or value == "-" else "w" for value in cells[1:])


def _fits_columns(cells: list[str]) -> bool:
    numbers = [value.isdecimal() for value in cells]
    return (
        len(cells) == len(LABELS)
        and not any(numbers[1:4] + numbers[9:])
        and all(value.isdecimal() or value == "-" for value in cells[4:9])
    )
