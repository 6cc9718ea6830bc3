"""Cells under a header row, turned into the profile lines that the game already reads."""

import csv
import io
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.limits import PROFILE_LENGTH
from umpire.roster.list_slips import ListSlips, Slip
from umpire.roster.pasting import Line, is_rated
from umpire.roster.titles import reads
from umpire.text.words import clip, fold, listing, plain, tidy, unmarked

# If a sheet has several of these, the first here is the name.
_NAME_HEADINGS = (
    *("name", "character", "model", "figure", "fighter"),
    *("fighter name", "character name", "model name", "figure name"),
    *("unit", "unit name", "unit (stands)", "name (stands)"),
)
_HEADER_WITHIN = 12
_MOST_CELLS = 200
_STAND_IN = "Model"
"""The name that a row is read under when its own is a slip, so that its other slips are found too."""
_COPIES_HEADINGS = ("qty", "quantity", "count", "copies")
_WHOLE_NUMBER = re.compile(r"^([+-]?\d+)[.,]0+$")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?E\+0?\d", re.I)
_THOUSANDS = re.compile(r"\d{1,3}[., ]\d{3}")

_NO_VALUE = re.compile(r"n/?a|[-–—?]+|tb[acd]|null|nan", re.I)
_FORMULA_ERROR = re.compile(r"#(?:[A-ZÀ-Þ¡¿][A-ZÀ-Þ/0]+[!?]|N/A|NV|#+)|Err:\d+")

Rows = list[tuple[tuple[int, int], list[str]]]
"""The first and last line of each row, and its cells."""


class Spreadsheet:
    def __init__(self, above: list[Line], start: int, header: list[str], rows: Rows) -> None:
        self._start = start
        self._above, self._header, self._rows = above, header, rows
        folded = [fold(heading) for heading in header]
        self._name = next((folded.index(heading) for heading in _NAME_HEADINGS if heading in folded), 0)
        self._copies = next((column for column, cell in enumerate(folded) if cell in _COPIES_HEADINGS), -1)
        self._left_out: set[int] = set()
        self._by_line = {first: row for (first, _), row in rows}

    def lines(self, game: Game) -> Iterator[Line]:
        """Yield the lines above the header, and then a profile line for each row."""
        yield from self._above
        hashes = (column for column, heading in enumerate(self._header) if heading == "#")
        numbering = {column for column in hashes if self._numbers_rows(game, column)}
        for (number, last), row in self._rows:
            cells = [_cell(cell.replace("\n", ", ")) for cell in row[:_MOST_CELLS]]
            try:
                if len(row) > _MOST_CELLS and "".join(row[_MOST_CELLS:]).strip():
                    raise Refusal(f"A row has at most {_MOST_CELLS} cells. Remove some.")
                if not any(cells[1:]) and (len(cells) == 1 or ":" not in cells[0]):
                    # No row, but a heading, a comment, a fence or a whole profile.
                    yield Line(number, row[0], last=last)
                elif cells != self._header:
                    text, faults = self._line(game, cells, numbering)
                    yield Line(number, text, is_row=True, last=last, slip="\n".join(faults))
            except Refusal as slip:
                yield Line(number, "", is_row=True, last=last, slip=str(slip))

    def with_cells(self, game: Game, number: int, why: str) -> str:
        """Put before a row's slip each cell that it is about and does not quote."""
        causes, faults = [], why.splitlines()
        for heading, cell in zip(self._header, map(_cell, self._by_line.get(number, ())), strict=False):
            if _FORMULA_ERROR.fullmatch(cell) or _THOUSANDS.fullmatch(cell):
                # It has a slip of its own, and was left out of the line.
                faults = [it for it in faults if not it.startswith(f"{heading} is missing")]
                continue
            named = heading and re.search(rf"(?<!\w){re.escape(heading)}(?!\w| ?\+?\d)", why, re.I)
            if named and is_rated(game, heading) and not _number(cell).lstrip("+").isdecimal():
                if not cell and "missing" in why:
                    causes.append(f"The cell under {heading} is empty.")
                elif (
                    cell and f"“{cell}”" not in why and (_NO_VALUE.fullmatch(cell) or self._numeric(heading))
                ):
                    causes.append(f"The cell under {heading} is “{clip(cell, 30)}”, and not a number.")
                    faults = [it for it in faults if not it.startswith(f"“{heading}” is not understood")]
        return "\n".join([*causes, *faults])

    def _numeric(self, heading: str) -> bool:
        """Say whether a column is one of numbers, by its first few rows."""
        column = self._header.index(heading)
        return len(self._rows) == 1 or any(_at(row, column).strip().isdecimal() for _, row in self._rows[:10])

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
        why = (
            "Does the # column number the rows, or is it the statistic? "
            "Head it No. for row numbers, Qty for copies, or Actions for the statistic."
        )
        raise ListSlips([Slip(self._start, self._start, why)])

    def _line(self, game: Game, row: list[str], numbering: set[int]) -> tuple[str, list[str]]:
        """Return the line that a row's sound cells make, and what is wrong with the others."""
        items, faults = [], []
        for column, cell in enumerate(row):
            if not cell or column in (self._name, self._copies):
                continue
            if (item := None if column in numbering else self._item(game, column, _number(cell))) is None:
                self._left_out.add(column)
            elif _THOUSANDS.fullmatch(cell):
                faults.append(f"“{cell}” could be thousands or a fraction. Type only digits.")
            elif _FORMULA_ERROR.fullmatch(cell):
                under = _at(self._header, column)
                faults.append(f"The cell under {under} is “{cell}”, a formula’s error. Type its value.")
            elif item.strip():
                items.append(item.strip())
        name, copies = _at(row, self._name), _at(row, self._copies)
        if ":" in name.rstrip(":") and items:
            faults.append(f"The name “{clip(name, 40)}” has a colon. Leave it out.")
            name = _STAND_IN
        if _FORMULA_ERROR.fullmatch(name):
            faults.append(f"The name is “{name}”, a formula’s error. Type the name.")
            name = _STAND_IN
        if copies and not (_number(copies).isdecimal() and not _THOUSANDS.fullmatch(copies)):
            faults.append(f"“{clip(copies, 20)}” is not a number of copies. Type only digits.")
            copies = ""
        name = name.rstrip(":")
        if name and _number(copies) not in ("", "1"):
            name += f" x{_number(copies)}"
        return name if ":" in name else f"{name}: {', '.join(items)}" if items or not faults else "", faults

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
    if not cell.isascii() and len(expanded := plain(cell)) > PROFILE_LENGTH:
        return expanded[: PROFILE_LENGTH + 1]
    return cell if len(cell) > PROFILE_LENGTH else unmarked(cell)


def _number(cell: str) -> str:
    if _SCIENTIFIC.fullmatch(cell):
        cell = f"{Decimal(cell.replace(',', '.')):f}"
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


def header_without_names(game: Game, text: str) -> Slip | None:
    """Find a header row of the game's columns that has no column of names."""
    for number, line in enumerate(text.splitlines()[:_HEADER_WITHIN], 1):
        if ":" in line or re.search(r"(?<![a-z])\d", line, re.I):
            continue
        cells = [cell for it in re.split("[\t;,|]", line)[:_MOST_CELLS] if (cell := _cell(it).strip('" '))]
        unknown = [cell for cell in cells if game.cell(cell, "1") is None]
        if len(cells) - len(unknown) > 1 and not reads(game, line):
            why, likely = (
                "The header has no Name column.",
                [it for it in unknown if fold(it) not in _COPIES_HEADINGS][:1],
            )
            cure = f"If “{clip(likely[0], 30)}” holds the names, head it Name." if likely else "Add one."
            return Slip(number, number, f"{why} {cure}", tuple((it, "Name") for it in likely))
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
    numbered: Rows = []
    last = start - 1
    try:
        header = [_cell(cell) for cell in next(rows)[:_MOST_CELLS]]
        last = start - 1 + rows.line_num
        for row in rows:
            first, last = last + 1, start - 1 + rows.line_num
            if "".join(row).strip(" -:"):
                numbered.append(((first, last), row))
            if len(numbered) > most_rows:
                break
    except csv.Error:
        raise ListSlips([Slip(last + 1, last + 1, "A cell never ends. Look for a stray quote.")]) from None
    return Spreadsheet(above, start, header, numbered)
