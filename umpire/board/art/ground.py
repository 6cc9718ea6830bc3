"""Terrain tiles. Walls, hills and water join up with their own kind, and have an edge elsewhere."""

from functools import lru_cache
from math import sin, tau
from typing import NamedTuple

from PIL import Image, ImageDraw

from umpire.board.art.brush import Brush
from umpire.board.art.palette import GRASS, INDEX, LEAF, MUD, SAND, STONE, WATER, WOOD, Colour, indexed
from umpire.board.grid import STEPS, Board, Square, Terrain

_JOINS = {
    Terrain.COVER: {Terrain.COVER},
    Terrain.HEAVY_COVER: {Terrain.HEAVY_COVER},
    Terrain.WALL: {Terrain.WALL},
    Terrain.DOOR: {Terrain.WALL, Terrain.DOOR},
    Terrain.HIGH: {Terrain.HIGH, Terrain.WALL},
    Terrain.ROUGH: {Terrain.ROUGH, Terrain.HAZARD, Terrain.WALL},
    Terrain.HAZARD: {Terrain.HAZARD, Terrain.WALL},
}


class Edges(NamedTuple):
    """The sides on which a patch of terrain ends."""

    top: bool = False
    left: bool = False
    right: bool = False
    bottom: bool = False


def tile(board: Board, square: Square, cell: int, *, opened: bool = False) -> Image.Image:
    terrain = board.terrain(square)
    column, row = square
    edges = Edges()
    if joins := _JOINS.get(terrain):
        beside = [(column + x, row + y) for x, y in STEPS[:4]]
        edges = Edges(*(other in board and board.terrain(other) not in joins for other in beside))
    return _tile(terrain, edges, (column + row) % 2 == 1, opened, cell)


@lru_cache(maxsize=1024)
def _tile(terrain: Terrain, edges: Edges, odd: bool, opened: bool, cell: int) -> Image.Image:
    # A faint chequer makes diagonals easy to count.
    brush = Brush(cell, GRASS[8 if odd else 9])
    grid = GRASS[3]
    match terrain:
        case Terrain.ROUGH:
            _rough(brush, edges, odd)
            grid = grid if edges.top or edges.left else MUD[2]
        case Terrain.COVER:
            _bushes(brush, edges, odd)
        case Terrain.HEAVY_COVER:
            _boulders(brush, edges)
        case Terrain.HIGH:
            _plateau(brush, edges)
            grid = SAND[2]
        case Terrain.WALL:
            _wall(brush, edges)
        case Terrain.DOOR:
            _door(brush, opened)
        case Terrain.HAZARD:
            _water(brush, edges, odd)
    image = indexed(brush.finish(), ground=True)
    if terrain is Terrain.DOOR and edges.left + edges.right > edges.top + edges.bottom:
        image = image.transpose(Image.Transpose.TRANSPOSE)
    if terrain not in (Terrain.WALL, Terrain.DOOR, Terrain.HAZARD):
        ImageDraw.Draw(image).line([(0, cell), (0, 0), (cell, 0)], INDEX[grid])
    return image


def _patch(brush: Brush, edges: Edges, colour: Colour, inset: float, corner: float, foot: float = 0) -> None:
    """Fill the square, stopping short at the patch's own edges and running on past the others."""
    beyond = corner + 1
    left, top = inset if edges.left else -beyond, inset if edges.top else -beyond
    right = 100 - inset if edges.right else 100 + beyond
    bottom = 100 - inset - foot if edges.bottom else 100 + beyond
    brush.box(left, top, right, bottom, colour, corner)


def _rough(brush: Brush, edges: Edges, odd: bool) -> None:
    _patch(brush, edges, MUD[5], 3, 22)
    for x, y, size in ((26, 28, 8), (66, 22, 5), (76, 56, 8), (46, 52, 4), (24, 72, 5), (54, 79, 6)):
        x, y = (y, x) if odd else (x, y)
        brush.disc(x + 1, y + 2, size + 1, MUD[1])
        brush.disc(x - 1, y - 1, size - 1, MUD[7] if size > 5 else MUD[3])


def _bushes(brush: Brush, edges: Edges, odd: bool) -> None:
    _patch(brush, edges, GRASS[1], 0, 14)  # still shows when a token hides the bushes
    clumps = [(100 - x if odd else x, y, size) for x, y, size in ((46, 33, 24), (70, 56, 21), (34, 63, 24))]
    for x, y, size in clumps:
        brush.disc(x + 3, y + 6, size + 2, LEAF[2])
    for x, y, size in clumps:
        brush.disc(x, y, size + 2, LEAF[0])
        brush.disc(x, y, size - 1, LEAF[3])
        brush.disc(x - 3, y - 4, size - 7, LEAF[5])
        brush.disc(x - 7, y - 8, size - 17, LEAF[7])


def _boulders(brush: Brush, edges: Edges) -> None:
    _patch(brush, edges, STONE[8], 0, 14)
    brush.box(8, 48, 97, 95, STONE[5], 20)
    for rock in (
        [(30, 56), (34, 22), (58, 10), (82, 24), (91, 62), (66, 76)],
        [(8, 76), (13, 48), (34, 38), (54, 52), (58, 82), (30, 89)],
        [(58, 86), (62, 69), (76, 63), (88, 72), (90, 85), (74, 90)],
    ):
        brush.polygon(rock, STONE[0], 3)
        brush.polygon(rock, STONE[6])
        brush.polygon([*rock[:4], (rock[2][0], (rock[0][1] + rock[3][1]) / 2 + 4)], STONE[11])


def _plateau(brush: Brush, edges: Edges) -> None:
    _patch(brush, edges, MUD[0], 1, 20)
    _patch(brush, edges, SAND[0], 4, 18)
    if edges.bottom:
        for x in range(18, 90, 16):
            brush.line([(x, 76), (x, 93)], MUD[0], 3)
    _patch(brush, edges, SAND[7], 7, 16, foot=11)
    _patch(brush, edges, SAND[5], 11, 13, foot=11)
    brush.line([(33, 53), (50, 35), (67, 53)], SAND[2], 6)


def _wall(brush: Brush, edges: Edges) -> None:
    brush.box(0, 0, 100, 100, STONE[1])
    for course, top in enumerate(range(0, 100, 25)):
        for brick, left in enumerate(range(-25 * (course % 2), 100, 50)):
            shade = 4 if course % 2 else 3 + 2 * ((brick + course // 2) % 2)
            brush.box(left + 2, top + 2, left + 48, top + 23, STONE[shade], 3)
    rims = ((0, 0, 100, 6), (0, 0, 6, 100), (94, 0, 100, 100), (0, 88, 100, 100))
    for edge, rim in zip(edges, rims, strict=True):
        if edge:
            brush.box(*rim, STONE[0])


def _door(brush: Brush, opened: bool) -> None:
    """Paint a door in a wall that runs from left to right."""
    brush.box(0, 0, 100, 100, MUD[6])
    if opened:
        for left in (4, 78):
            brush.box(left, 8, left + 18, 92, WOOD[0], 3)
            brush.box(left + 4, 12, left + 14, 88, WOOD[4])
        return
    brush.box(0, 8, 100, 92, WOOD[0])
    for plank, left in enumerate(range(0, 100, 20)):
        brush.box(left + 2, 12, left + 18, 88, WOOD[4 + plank % 2])
    for top in (22, 68):
        brush.box(0, top, 100, top + 10, STONE[0])
        for x in range(10, 100, 20):
            brush.disc(x, top + 5, 2.5, STONE[9])


def _water(brush: Brush, edges: Edges, odd: bool) -> None:
    _patch(brush, edges, MUD[1], 0, 24)
    _patch(brush, edges, WATER[4], 4, 21)
    _patch(brush, edges, WATER[2], 10, 16)
    for left, y in ((20, 34), (38, 66)) if odd else ((38, 34), (20, 66)):
        brush.line([(left + x, y + 3.5 * sin(tau * x / 28)) for x in range(0, 43, 2)], WATER[6], 4.5)
