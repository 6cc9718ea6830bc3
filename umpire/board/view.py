"""The part of the board that is worth showing."""

from typing import NamedTuple

from umpire.board.grid import Square, name
from umpire.board.scene import Scene

_LEAST_COLUMNS, _LEAST_ROWS = 11, 8


class View(NamedTuple):
    columns: range
    rows: range

    def shows(self, square: Square) -> bool:
        return square[0] in self.columns and square[1] in self.rows

    def __str__(self) -> str:
        return f"{name((self.columns[0], self.rows[0]))} to {name((self.columns[-1], self.rows[-1]))}"


def crop(scene: Scene) -> View:
    """Return the view that holds every model, move and marked square, and a little ground around."""
    board = scene.board
    squares = [*scene.reach, *scene.objective]
    for token in scene.tokens:
        squares += (token.square, *token.trail)
    for _, zone in scene.zones:
        squares += zone
    if scene.whole or not squares:
        return View(range(board.width), range(board.height))
    columns, rows = zip(*squares, strict=True)
    return View(
        _span(min(columns), max(columns), _LEAST_COLUMNS, board.width),
        _span(min(rows), max(rows), _LEAST_ROWS, board.height),
    )


def around(centre: int, length: int, within: range) -> range:
    """Return a range of that length, as nearly centred as `within` allows."""
    length = min(length, len(within))
    start = max(within.start, min(centre - length // 2, within.stop - length))
    return range(start, start + length)


def _span(first: int, last: int, least: int, size: int) -> range:
    first, last = max(first - 1, 0), min(last + 1, size - 1)
    return around((first + last + 1) // 2, max(last - first + 1, least), range(size))
