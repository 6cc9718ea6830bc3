"""The icons on tokens. Each is a bold silhouette, since a phone shows it about 12 pixels wide."""

from collections.abc import Sequence
from typing import NamedTuple

from umpire.board.art.brush import Brush, Point
from umpire.board.art.palette import Colour
from umpire.board.look import Glyph


class _Stroke(NamedTuple):
    points: Sequence[Point]
    width: float = 0
    """With no width, the points are the corners of a solid shape."""


def _stroke(*numbers: float, width: float = 0) -> _Stroke:
    return _Stroke(list(zip(numbers[::2], numbers[1::2], strict=True)), width)


# They lie in the upper half of a token: from 20 to 80 across, and from 11 to 45 down.
_STROKES = {
    Glyph.BLADE: [
        _stroke(38, 24, 70, 24, 82, 30, 70, 36, 38, 36),
        _stroke(36, 17, 36, 42, width=7),
        _stroke(23, 30, 36, 30, width=7),
    ],
    Glyph.AXE: [_stroke(23, 23, 74, 23, width=7), _stroke(56, 15, 68, 15, 68, 28, 78, 44, 46, 44, 56, 28)],
    Glyph.CLUB: [_stroke(23, 30, 60, 30, width=7), _stroke(55, 15, 74, 15, 74, 44, 55, 44)],
    Glyph.POLEARM: [_stroke(17, 38, 60, 29, width=5), _stroke(53, 30, 60, 17, 84, 24, 65, 40)],
    Glyph.BOW: [
        _stroke(38, 12, 49, 17, 54, 28, 49, 39, 38, 44, width=6),
        _stroke(38, 12, 27, 28, 38, 44, width=3),
        _stroke(27, 28, 68, 28, width=4),
        _stroke(65, 19, 81, 28, 65, 37),
    ],
    Glyph.GUN: [_stroke(30, 19, 80, 19, 80, 29, 50, 29, 42, 34, 38, 45, 21, 45)],
    Glyph.SHOOTER: [
        _stroke(50, 18, 59, 21, 62, 29, 59, 37, 50, 40, 41, 37, 38, 29, 41, 21, 50, 18, width=5),
        _stroke(26, 29, 38, 29, width=6),
        _stroke(62, 29, 74, 29, width=6),
        _stroke(50, 11, 50, 18, width=6),
    ],
    Glyph.HORSE: [_stroke(43, 14, 50, 7, 55, 14, 78, 29, 73, 38, 56, 32, 59, 46, 27, 46, 32, 26)],
    Glyph.MAGIC: [_stroke(50, 7, 56, 22, 74, 28, 56, 34, 50, 48, 44, 34, 26, 28, 44, 22)],
    Glyph.LEADER: [_stroke(30, 44, 25, 16, 40, 29, 50, 10, 60, 29, 75, 16, 70, 44)],
    Glyph.BANNER: [_stroke(35, 14, 35, 44, width=6), _stroke(35, 13, 74, 13, 63, 24, 74, 35, 35, 35)],
    Glyph.RAM: [
        _stroke(21, 21, 79, 21, 79, 38, 21, 38),
        _stroke(37, 15, 37, 44, width=6),
        _stroke(63, 15, 63, 44, width=6),
    ],
}


def paint(brush: Brush, glyph: Glyph, colour: Colour, swell: float = 0) -> None:
    for points, width in _STROKES[glyph]:
        if width:
            brush.line(points, colour, width + 2 * swell)
        else:
            brush.polygon(points, colour, swell)
