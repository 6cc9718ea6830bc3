"""Sets of squares as people write them: A1-C12, F4."""

import re
from collections.abc import Iterable

from umpire.board.grid import Board, Square, name
from umpire.errors import Refusal

_THROUGH = re.compile(r" ?(?:[-‐‑–—−:]+|\.\.+|\bto\b) ?", re.IGNORECASE)
_BETWEEN = re.compile(r"[ ,;&]+")


def read_square(board: Board, text: str) -> Square:
    if (square := board.square(text)) is None:
        raise Refusal(f"“{text[:20]}” is not a square. Write a square as C7 and a block as A1-C12.")
    return square


def read_area(board: Board, text: str) -> int:
    """Read squares and blocks of squares, and return them as the board's bits."""
    bits = 0
    for block in _BETWEEN.split(_THROUGH.sub("-", " ".join(text.lower().rstrip(".").split()))):
        if block in ("", "and"):
            continue
        corners = [read_square(board, corner) for corner in block.split("-", 1)]
        columns, rows = (sorted(axis) for axis in zip(*corners, strict=True))
        strip = (2 << columns[-1]) - (1 << columns[0])
        for row in range(rows[0], rows[-1] + 1):
            bits |= strip << row * board.stride
    return bits


def area_name(squares: Iterable[Square], most: int = 3) -> str:
    """Name the squares as a few blocks, or as "the marked squares" and their bounds if it takes more."""
    everything = set(squares)
    left = set(everything)
    blocks: list[str] = []
    while left:
        if len(blocks) == most:
            columns, rows = zip(*everything, strict=True)
            bounds = f"{name((min(columns), min(rows)))}-{name((max(columns), max(rows)))}"
            return f"the marked squares in {bounds}"
        first = right, bottom = min(left)
        while (right, bottom + 1) in left:
            bottom += 1
        height = range(first[1], bottom + 1)
        while all((right + 1, row) in left for row in height):
            right += 1
        left -= {(column, row) for column in range(first[0], right + 1) for row in height}
        blocks.append(name(first) if first == (right, bottom) else f"{name(first)}-{name((right, bottom))}")
    return ", ".join(blocks)
