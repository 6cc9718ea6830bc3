"""The map as a PNG, pasted together from cached pieces. Safe to call from a worker thread."""

from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from math import dist
from typing import NamedTuple

from PIL import Image, ImageDraw

from umpire.board.art import sprites
from umpire.board.art.brush import Point
from umpire.board.art.ground import tile
from umpire.board.art.palette import CHANNELS, FRAME, GOLD, INDEX, INK, LIGHTEN, PAINT, WHITE, Colour
from umpire.board.grid import Board, Square, column_name
from umpire.board.scene import Scene, Token, View, crop
from umpire.board.text import alt_text

# Pixels a square. There are few sizes, so that the cached pieces serve many pictures.
_CELLS = (48, 40, 32, 28, 24)
_SPAN = 660  # with the border, twice a phone's width. Large maps are wider, so that they can be zoomed
_BORDER = 32


class Picture(NamedTuple):
    png: bytes
    alt: str


def draw(scene: Scene) -> Picture:
    view = crop(scene)
    canvas = _Canvas(_background(scene.board, view).copy(), view)
    for door in filter(view.shows, scene.open_doors):
        canvas.image.paste(tile(scene.board, door, canvas.cell, opened=True), canvas.corner(door))
    canvas.light(scene.reach)
    canvas.outline(scene.reach, WHITE)
    for side, zone in scene.zones:
        canvas.outline(zone, PAINT[side])
        canvas.stamp(sprites.zone_marker(side, canvas.cell), zone)
    canvas.outline(scene.objective, GOLD)
    canvas.stamp(sprites.flag(canvas.cell), scene.objective)
    for token in scene.tokens:
        canvas.arrow(token)
    for token in sorted(scene.tokens, key=lambda token: (not token.fixture, not token.active)):
        if token.active:
            canvas.coordinates([token.square[0]], [token.square[1]], lit=True)
        for layer in sprites.token_layers(token, canvas.cell):
            canvas.stamp(layer, [token.square])
    png = BytesIO()
    canvas.image.save(png, "PNG", compress_level=1)
    return Picture(png.getvalue(), alt_text(scene, view))


def _cell_size(view: View) -> int:
    squares = max(len(view.columns), len(view.rows))
    return next((cell for cell in _CELLS if cell * squares <= _SPAN), _CELLS[-1])


@lru_cache(maxsize=16)
def _background(board: Board, view: View) -> Image.Image:
    cell = _cell_size(view)
    size = (len(view.columns) * cell + 2 * _BORDER, len(view.rows) * cell + 2 * _BORDER)
    canvas = _Canvas(Image.new("P", size, INDEX[FRAME]), view)
    canvas.image.putpalette(CHANNELS)
    for row in view.rows:
        for column in view.columns:
            canvas.image.paste(tile(board, (column, row), cell), canvas.corner((column, row)))
    canvas.coordinates(view.columns, view.rows)
    return canvas.image


class _Canvas:
    """A picture being drawn, addressed by the board's squares."""

    def __init__(self, image: Image.Image, view: View) -> None:
        self.image = image
        self.cell = _cell_size(view)
        self._left = _BORDER - view.columns.start * self.cell
        self._top = _BORDER - view.rows.start * self.cell
        self._pen = ImageDraw.Draw(image)

    def corner(self, square: Square) -> tuple[int, int]:
        return self._left + square[0] * self.cell, self._top + square[1] * self.cell

    def coordinates(self, columns: Iterable[int], rows: Iterable[int], *, lit: bool = False) -> None:
        cell = self.cell
        size = min(22, cell * 7 // 10)
        for column in columns:
            letters = sprites.coordinate(column_name(column), size, cell, _BORDER, lit)
            for y in (0, self.image.height - _BORDER):
                self.image.paste(letters, (self._left + column * cell, y))
        for row in rows:
            number = sprites.coordinate(str(row + 1), size, _BORDER, cell, lit)
            for x in (0, self.image.width - _BORDER):
                self.image.paste(number, (x, self._top + row * cell))

    def stamp(self, sprite: sprites.Sprite, squares: Iterable[Square]) -> None:
        inset = (self.cell - sprite.image.width) // 2
        for x, y in map(self.corner, squares):
            self.image.paste(sprite.image, (x + inset, y + inset), sprite.mask)

    def light(self, squares: Iterable[Square]) -> None:
        """Brighten the ground, a row of adjoining squares at a time."""
        chosen = set(squares)
        if not chosen:
            return
        lit = self.image.point(LIGHTEN)
        for column, row in chosen:
            if (column - 1, row) not in chosen:
                end = column
                while (end, row) in chosen:
                    end += 1
                box = (*self.corner((column, row)), *self.corner((end, row + 1)))
                self.image.paste(lit.crop(box), box)

    def outline(self, squares: Iterable[Square], colour: Colour) -> None:
        inside = set(squares)
        entry, width, last = INDEX[colour], self.cell // 18, self.cell - 1
        for column, row in inside:
            x, y = self.corner((column, row))
            if (column, row - 1) not in inside:
                self._pen.rectangle((x, y, x + last, y + width), entry)
            if (column, row + 1) not in inside:
                self._pen.rectangle((x, y + last - width, x + last, y + last), entry)
            if (column - 1, row) not in inside:
                self._pen.rectangle((x, y, x + width, y + last), entry)
            if (column + 1, row) not in inside:
                self._pen.rectangle((x + last - width, y, x + last, y + last), entry)

    def arrow(self, token: Token) -> None:
        """Draw the token's last move. Joining the middles of its steps smooths the zigzag."""
        cell = self.cell
        centres = [(x + cell / 2, y + cell / 2) for x, y in map(self.corner, token.trail)]
        if len(centres) < 2 or centres[-2] == centres[-1]:
            return
        (x0, y0), (x1, y1) = centres[-2:]
        step = dist(centres[-2], centres[-1]) / cell
        dx, dy = (x1 - x0) / step, (y1 - y0) / step

        def behind(back: float, aside: float = 0) -> Point:
            return x1 - dx * back - dy * aside, y1 - dy * back + dx * aside

        middles = [((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in pairwise(centres[:-1])]
        shaft = [centres[0], *middles, behind(0.8)]
        for colour, swell in ((INK, 0.035), (PAINT[token.style], 0)):
            entry = INDEX[colour]
            self._pen.line(shaft, entry, round(cell * (0.1 + 2 * swell)))
            for bend in middles:
                self._pen.circle(bend, cell * (0.04 + swell), entry)
            self._pen.circle(shaft[0], cell * (0.11 + swell), entry)
            base, wing = 0.82 + swell, 0.19 + 1.8 * swell
            self._pen.polygon([behind(0.47 - 2 * swell), behind(base, wing), behind(base, -wing)], entry)
