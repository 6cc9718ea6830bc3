"""Cells under a header row, turned into the profile lines that the game already reads."""

import csv
import io
import re

from umpire.errors import Refusal
from umpire.games.game import Game
from umpire.words import fold, tidy

_NAME_HEADINGS = (
    "name",
    "character",
    "model",
    "figure",
    "unit",
    "unit name",
    "unit (stands)",
    "name (stands)",
)
_HEADER_WITHIN = 12
_WHOLE_NUMBER = re.compile(r"^([+-]?\d+)[.,]0+$")


def _find_header(text: str) -> tuple[int, str] | None:
    """The header's line, and the separator that makes a Name column of it."""
    for number, line in enumerate(text.splitlines()[:_HEADER_WITHIN], 1):
        for separator in "\t;,|":
            cells = [fold(cell).strip('" ') for cell in line.split(separator)]
            if sum(map(bool, cells)) > 1 and any(cell in _NAME_HEADINGS for cell in cells):
                return number, separator
    return None


def as_lines(game: Game, text: str) -> list[tuple[int, str]] | None:
    """Numbered profile lines, or None if the text has no header row."""
    if not (found := _find_header(text)):
        return None
    start, separator = found
    rows = csv.reader(
        io.StringIO("\n".join(text.splitlines()[start - 1 :])), delimiter=separator, skipinitialspace=True
    )
    try:
        header = [tidy(cell) for cell in next(rows)]
        numbered = [(start - 1 + rows.line_num, row) for row in rows if "".join(row).strip(" -:")]
    except csv.Error:
        raise Refusal(
            f"Line {start - 1 + rows.line_num}: a cell never ends. Look for a stray quote."
        ) from None
    return [(number, _line(game, header, row)) for number, row in numbered if list(map(tidy, row)) != header]


def _line(game: Game, header: list[str], row: list[str]) -> str:
    named = next((column for column, cell in enumerate(header) if fold(cell) in _NAME_HEADINGS), 0)
    # Cells past the last heading are what an unquoted list spills into.
    headings = header + [""] * (len(row) - len(header))
    cells = [_WHOLE_NUMBER.sub(r"\1", tidy(cell.replace("\n", ", "))) for cell in row]
    items = (
        game.cell(headings[column], cell).strip()
        for column, cell in enumerate(cells)
        if cell and column != named
    )
    return f"{cells[named] if named < len(cells) else ''}: {', '.join(filter(None, items))}"
