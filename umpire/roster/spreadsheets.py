"""Cells under a header row, turned into the profile lines that the game already reads."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, pairwise

from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.limits import PROFILE_LENGTH
from umpire.roster.pasting import Line
from umpire.text.words import clip, fold, listing, tidy, unmarked

# If a sheet has several of these, the first here is the name.
_NAME_HEADINGS = (
    *("name", "character", "model", "figure", "fighter"),
    *("fighter name", "character name", "model name", "figure name"),
    *("unit", "unit name", "unit (stands)", "name (stands)"),
)
_HEADER_WITHIN = 12
_MOST_CELLS = 200
_COPIES_HEADINGS = ("qty", "quantity", "count", "copies")
_WHOLE_NUMBER = re.compile(r"^([+-]?\d+)[.,]0+$")
_THOUSANDS = re.compile(r"\d{1,3}[., ]\d{3}")

Rows = list[tuple[int, list[str]]]


class Spreadsheet:
    def __init__(self, above: list[Line], header: list[str], rows: Rows) -> None:
        self._above, self._header, self._rows = above, header, rows
        folded = [fold(heading) for heading in header]
        self._name = next((folded.index(heading) for heading in _NAME_HEADINGS if heading in folded), 0)
        self._copies = next((column for column, cell in enumerate(folded) if cell in _COPIES_HEADINGS), -1)
        self._left_out: set[int] = set()

    def lines(self, game: Game) -> Iterator[Line]:
        """Yield the lines above the header, and then a profile line for each row."""
        yield from self._above
        hashes = (column for column, heading in enumerate(self._header) if heading == "#")
        numbering = {column for column in hashes if self._numbers_rows(game, column)}
        for number, row in self._rows:
            cells = [_cell(cell.replace("\n", ", ")) for cell in row[:_MOST_CELLS]]
            if len(row) > _MOST_CELLS and "".join(row[_MOST_CELLS:]).strip():
                raise Refusal(f"Line {number}: a row has at most {_MOST_CELLS} cells. Remove some.")
            if len(cells) == 1:
                # No row, but a line below the table: a comment, a fence or a whole profile.
                yield Line(number, row[0])
            elif cells != self._header:
                yield Line(number, self._line(game, number, cells, numbering), is_row=True)

    def remarks(self) -> list[str]:
        """Name the columns that held something and went unread, in the rows given so far."""
        left_out = sorted(self._left_out)
        names = [clip(_at(self._header, n), 30) or f"number {n + 1} (no heading)" for n in left_out]
        return [f"Columns left out: {listing(names, most=20)}."] if names else []

    def _numbers_rows(self, game: Game, column: int) -> bool:
        """Say whether a `#` column numbers the rows. Refuse if it may be the game's statistic."""
        if game.cell("#", "2") is None:
            return True
        if re.search(rf"\b{re.escape(_at(self._header, column - 1))}(?<=[a-z])\d+ #", game.example, re.I):
            return False
        cells = (_number(_cell(row[column])).rstrip(".") for _, row in self._rows if column < len(row))
        values = [int(cell) for cell in cells if cell.isdecimal()]
        steps = {after - before for before, after in pairwise(values)}
        counts = steps <= {1} and (values[:1] == [1] or len(values) > 2)
        if column < self._name:
            if counts or not values or (steps and min(steps) > 0) or self._header.count("#") > 1:
                return True
        elif not counts:
            return False
        raise Refusal(
            "Does the # column number the rows, or is it the statistic? "
            "Head it No. for row numbers, Qty for copies, or Actions for the statistic."
        )

    def _line(self, game: Game, number: int, row: list[str], numbering: set[int]) -> str:
        items = []
        for column, cell in enumerate(row):
            if not cell or column in (self._name, self._copies):
                continue
            if (item := None if column in numbering else self._item(game, column, _number(cell))) is None:
                self._left_out.add(column)
            elif _THOUSANDS.fullmatch(cell):
                raise Refusal(f"Line {number}: {cell} could be thousands or a fraction. Type only digits.")
            elif item.strip():
                items.append(item.strip())
        name, copies = _at(row, self._name), _at(row, self._copies)
        if ":" in name.rstrip(":") and items:
            raise Refusal(f"Line {number}: the name “{clip(name, 40)}” has a colon. Leave it out.")
        if copies and not (_number(copies).isdecimal() and not _THOUSANDS.fullmatch(copies)):
            raise Refusal(f"Line {number}: “{clip(copies, 20)}” is not a number of copies. Type only digits.")
        name = name.rstrip(":")
        if name and _number(copies) not in ("", "1"):
            name += f" x{_number(copies)}"
        return name if ":" in name else f"{name}: {', '.join(items)}"

    def _item(self, game: Game, column: int, cell: str) -> str | None:
        if column < len(self._header):
            return game.cell(self._header[column], cell) if self._header[column] else None
        # An unquoted list spills past its heading, if that is the last.
        spilled = not cell.isdecimal() and self._header[-1] and game.cell(self._header[-1], cell) == cell
        return cell if spilled else None


def _at(row: list[str], column: int) -> str:
    return row[column] if 0 <= column < len(row) else ""


def _cell(text: str) -> str:
    """Tidy a cell, and cut it where it is already too long for any profile."""
    cell = tidy(text)[: PROFILE_LENGTH + 1]
    return cell if len(cell) > PROFILE_LENGTH else unmarked(cell)


def _number(cell: str) -> str:
    return _WHOLE_NUMBER.sub(r"\1", cell)


def _find_header(lines: list[str]) -> tuple[int, str] | None:
    """Return the header's line, and the separator that makes a Name column of it."""
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        # A profile may have `unit` among its details.
        for separator in "" if ": " in line else "\t;,|":
            cells = [fold(_cell(cell)).strip('" ') for cell in line.split(separator)[:_MOST_CELLS] if cell]
            if sum(map(bool, cells)) > 1 and any(cell in _NAME_HEADINGS for cell in cells):
                return number, separator
    return None


def read(text: str, most_rows: int) -> Spreadsheet | None:
    """Read the cells, stopping just past `most_rows`. None if the text has no header row."""
    lines = text.splitlines()
    if not (found := _find_header(lines)):
        return None
    start, separator = found
    above = [
        Line(number, line.rstrip(f"{separator} "), above_header=True)
        for number, line in enumerate(lines[: start - 1], 1)
        # Excel's own note of the separator.
        if line.strip('"') != f"sep={separator}"
    ]
    rows = csv.reader(io.StringIO("\n".join(lines[start - 1 :])), delimiter=separator, skipinitialspace=True)
    try:
        header = [_cell(cell) for cell in next(rows)[:_MOST_CELLS]]
        filled = ((start - 1 + rows.line_num, row) for row in rows if "".join(row).strip(" -:"))
        numbered = list(islice(filled, most_rows + 1))
    except csv.Error:
        number = start - 1 + rows.line_num
        raise Refusal(f"Line {number}: a cell never ends. Look for a stray quote.") from None
    return Spreadsheet(above, header, numbered)
