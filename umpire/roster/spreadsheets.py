"""Cells under a header row, turned into the profile lines that the game already reads."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, repeat

from umpire.errors import Refusal
from umpire.games.game import Game
from umpire.limits import PROFILE_LENGTH
from umpire.words import clip, fold, tidy

_NAME_HEADINGS = (
    "name",
    "character",
    "model",
    "figure",
    "fighter",
    "fighter name",
    "character name",
    "model name",
    "figure name",
    "unit",
    "unit name",
    "unit (stands)",
    "name (stands)",
)
_HEADER_WITHIN = 12
_COPIES_HEADINGS = ("qty", "quantity", "count", "copies")
# A player's own bookkeeping. Read as details, a 2 under ID would be a weapon called ID.
_BOOKKEEPING = re.compile(r"remarks?|comments?|description|background|painted|player|owner|id|ref|row")
_WHOLE_NUMBER = re.compile(r"^([+-]?\d+)[.,]0+$")
_THOUSANDS = re.compile(r"\d{1,3}[., ]\d{3}")

Rows = list[tuple[int, list[str]]]


class Spreadsheet:
    def __init__(self, header: list[str], rows: Rows) -> None:
        self._header, self._rows = header, rows
        folded = dict(enumerate(map(fold, header)))
        self._name = next((column for column, cell in folded.items() if cell in _NAME_HEADINGS), 0)
        self._copies = next((column for column, cell in folded.items() if cell in _COPIES_HEADINGS), -1)
        unread = [column for column, cell in folded.items() if _BOOKKEEPING.fullmatch(cell)]
        self._not_details = {self._name, self._copies, *unread}
        self.left_out = list(dict.fromkeys(header[column] for column in unread))

    def lines(self, game: Game) -> Iterator[tuple[int, str]]:
        for number, row in self._rows:
            if [_cell(cell) for cell in row] != self._header:
                yield number, self._line(game, number, [_cell(cell.replace("\n", ", ")) for cell in row])

    def _line(self, game: Game, number: int, row: list[str]) -> str:
        cells = {column: _WHOLE_NUMBER.sub(r"\1", cell) for column, cell in enumerate(row)}
        items: list[str] = []
        # Cells past the last heading are what an unquoted list spills into.
        for column, (heading, cell) in enumerate(zip(chain(self._header, repeat("")), row, strict=False)):
            if not cell or column in self._not_details:
                continue
            if _THOUSANDS.fullmatch(cell):
                raise Refusal(f"Line {number}: {cell} could be thousands or a fraction. Type only digits.")
            items += filter(None, [game.cell(heading, cells[column]).strip()])
            if len(items) > PROFILE_LENGTH:
                break
        name, copies = cells.get(self._name, ""), cells.get(self._copies, "")
        if copies and not copies.isdecimal():
            raise Refusal(f"Line {number}: “{clip(copies, 20)}” is not a number of copies. Type only digits.")
        if name and copies not in ("", "1"):
            name += f" x{copies}"
        return f"{name}: {', '.join(items)}"


def _cell(text: str) -> str:
    """Cut where it is already too long for any profile."""
    return tidy(text)[: PROFILE_LENGTH + 1]


def _find_header(lines: list[str]) -> tuple[int, str] | None:
    """The header's line, and the separator that makes a Name column of it."""
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        for separator in "\t;,|":
            cells = [fold(_cell(cell)).strip('" ') for cell in line.split(separator) if cell]
            if sum(map(bool, cells)) > 1 and any(cell in _NAME_HEADINGS for cell in cells):
                return number, separator
    return None


def read(text: str) -> Spreadsheet | None:
    """None if the text has no header row."""
    lines = text.splitlines()
    if not (found := _find_header(lines)):
        return None
    start, separator = found
    rows = csv.reader(io.StringIO("\n".join(lines[start - 1 :])), delimiter=separator, skipinitialspace=True)
    try:
        header = [_cell(cell) for cell in next(rows)]
        numbered = [(start - 1 + rows.line_num, row) for row in rows if "".join(row).strip(" -:")]
    except csv.Error:
        raise Refusal(
            f"Line {start - 1 + rows.line_num}: a cell never ends. Look for a stray quote."
        ) from None
    return Spreadsheet(header, numbered)
