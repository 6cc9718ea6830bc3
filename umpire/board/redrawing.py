"""Changing squares in a scenario's text, and nothing else in it."""

import re
from collections.abc import Collection

from umpire.board.grid import SYMBOLS, Square, Terrain
from umpire.board.scenario_text import ScenarioText


class _Drawing(ScenarioText):
    def line_numbers(self) -> list[int]:
        """Return the line of each row of the map. A line of letters only names the columns."""
        return [line.number for line in self._drawing if not line.text[0].isalpha()]


def with_terrain(text: str, squares: Collection[Square], terrain: Terrain) -> str:
    """Return the scenario with these squares redrawn. Every line keeps its number."""
    drawing, lines = _Drawing(text), re.split(r"\r\n?|\n", text)
    rows, numbers = list(map(list, drawing.board().rows)), drawing.line_numbers()
    for column, row in squares:
        rows[row][column] = SYMBOLS[terrain]
    for row in {row for _, row in squares}:
        lines[numbers[row] - 1] = "".join(rows[row])
    return "\n".join(lines)
