"""Squares, their names and the ground on them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from string import ascii_uppercase

from umpire.errors import Refusal

Square = tuple[int, int]
"""Column and row, from 0. A1 is top left."""

MAX_SIZE = 60
STEPS = ((0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))

_NAME = re.compile(r"([A-Z]{1,2}) ?([0-9]{1,4})")


class Terrain(StrEnum):
    OPEN = "open"
    ROUGH = "rough"
    COVER = "cover"
    HEAVY_COVER = "heavy cover"
    HIGH = "high ground"
    WALL = "wall"
    DOOR = "door"
    HAZARD = "hazard"


LEGEND = {
    ".": Terrain.OPEN,
    ":": Terrain.ROUGH,
    "*": Terrain.COVER,
    "%": Terrain.HEAVY_COVER,
    "^": Terrain.HIGH,
    "#": Terrain.WALL,
    "+": Terrain.DOOR,
    "~": Terrain.HAZARD,
}
SYMBOLS = {terrain: symbol for symbol, terrain in LEGEND.items()}
IMPASSABLE = frozenset({Terrain.WALL, Terrain.HAZARD})


def column_name(column: int) -> str:
    lap, letter = divmod(column, 26)
    return (ascii_uppercase[lap - 1] if lap else "") + ascii_uppercase[letter]


def name(square: Square) -> str:
    return f"{column_name(square[0])}{square[1] + 1}"


def distance(a: Square, b: Square) -> int:
    """Count the steps between two squares, ignoring terrain. A diagonal step is one."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


@dataclass(frozen=True)
class Board:
    """A rectangle of ground, as rows of the characters in LEGEND."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        if not (0 < self.height <= MAX_SIZE and 0 < self.width <= MAX_SIZE):
            raise Refusal(f"A map is from 1 by 1 to {MAX_SIZE} by {MAX_SIZE} squares.")
        if any(len(row) != self.width or set(row) - LEGEND.keys() for row in self.rows):
            raise Refusal(f"A map is rows of one length, drawn with {' '.join(LEGEND)} only.")

    # Without these cached properties, finding a path takes a third longer.
    @cached_property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def height(self) -> int:
        return len(self.rows)

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def terrain(self, square: Square) -> Terrain:
        return LEGEND[self.rows[square[1]][square[0]]]

    def neighbours(self, square: Square) -> list[Square]:
        """Return the squares around this one, those that share an edge first."""
        column, row = square
        width, height = self.width, self.height
        return [(column + x, row + y) for x, y in STEPS if 0 <= column + x < width and 0 <= row + y < height]

    def square(self, text: str) -> Square | None:
        """Return the square that the text names, or None if it is not shaped like a square's name."""
        if not (match := _NAME.fullmatch(" ".join(text.upper().split()))):
            return None
        column = 0
        for letter in match[1]:
            column = column * 26 + ascii_uppercase.index(letter) + 1
        square = (column - 1, int(match[2]) - 1)
        if square not in self:
            # "Ox 2" is more likely a model than a square off the map.
            if match[0][2:3] == " ":
                return None
            last = name((self.width - 1, self.height - 1))
            raise Refusal(f"{match[0].replace(' ', '')} is off the map, which runs from A1 to {last}.")
        return square

    # A set of squares can be one integer, a bit a square, row after row. Each row ends in a spare
    # bit, so that shifting a set sideways never carries a square round to the opposite edge.

    @cached_property
    def stride(self) -> int:
        return self.width + 1

    @cached_property
    def ground(self) -> dict[Terrain, int]:
        """Return the squares of each terrain, as bits."""
        backwards = " ".join(self.rows)[::-1]
        return {
            terrain: int("".join("01"[cell == symbol] for cell in backwards), 2)
            for symbol, terrain in LEGEND.items()
        }

    @cached_property
    def standable(self) -> int:
        return sum(bits for terrain, bits in self.ground.items() if terrain not in IMPASSABLE)

    def pack(self, squares: Iterable[Square]) -> int:
        """Turn squares into bits, leaving out any that are off the map."""
        width, height, stride = self.width, self.height, self.stride
        bits = 0
        for column, row in squares:
            if 0 <= column < width and 0 <= row < height:
                bits |= 1 << (row * stride + column)
        return bits

    def unpack(self, bits: int) -> list[Square]:
        """Turn bits into squares, in reading order."""
        stride = self.stride
        squares = []
        while bits:
            index = bits.bit_length() - 1
            bits ^= 1 << index
            squares.append((index % stride, index // stride))
        return squares[::-1]
