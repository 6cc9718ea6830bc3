"""The map as a PNG, pasted together from cached pieces. Safe to call from a worker thread."""

from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from math import atan2, dist, tau
from typing import NamedTuple

from PIL import Image, ImageDraw

from umpire.board.art import sprites
from umpire.board.art.brush import Point
from umpire.board.art.ground import tile
from umpire.board.art.palette import CHANNELS, FRAME, GOLD, INDEX, INK, LIGHTEN, PAINT, WHITE, Colour
from umpire.board.grid import Board, Square, column_name, distance
from umpire.board.scene import Blow, Scene, Token, View, crop
from umpire.board.text import alt_text

# Pixels a square. There are few sizes, so that the cached pieces serve many pictures.
_CELLS = (64, 56, 48, 40, 32, 28, 24)
_SPAN = 640  # about twice a phone's width. Large maps are wider, so that they can be zoomed
_BORDER = 28  # at the top and left, for the coordinates
_EDGE = 4  # at the right and bottom


class Picture(NamedTuple):
    png: bytes
    alt: str


def draw(scene: Scene) -> Picture:
    view = crop(scene)
    png = BytesIO()
    paint(scene, view, cell_size(view)).save(png, "PNG", compress_level=1)
    return Picture(png.getvalue(), alt_text(scene, view))


def paint(scene: Scene, view: View, cell: int) -> Image.Image:
    """Draw this part of a scene, at this many pixels a square."""
    background = _background(scene.board, view, cell)
    canvas = _Canvas(background.copy(), view, cell)
    for door in filter(view.shows, scene.open_doors):
        canvas.image.paste(tile(scene.board, door, canvas.cell, opened=True), canvas.corner(door))
    canvas.light(filter(view.shows, scene.reach))
    canvas.outline(scene.reach, WHITE)
    for style, zone in scene.zones:
        canvas.outline(zone, PAINT[style])
        canvas.stamp(sprites.zone_marker(style, canvas.cell), zone)
    canvas.outline(scene.objective, GOLD)
    canvas.stamp(sprites.flag(canvas.cell), set(scene.objective).difference(scene.numbered))
    for body in scene.fallen:
        canvas.stamp(sprites.fallen_mark(body.style, canvas.cell), [body.square])
    for token in scene.tokens:
        canvas.trail(token)
    for blow in scene.blows:
        canvas.shaft(blow)
    canvas.restore_frame(background)
    for token in sorted(scene.tokens, key=lambda token: (not token.fixture, token.active)):
        if token.active:
            canvas.coordinates([token.square[0]], [token.square[1]], lit=True)
        for layer in sprites.token_layers(token, canvas.cell):
            canvas.stamp(layer, [token.square])
    pairs = {(blow.source, blow.target) for blow in scene.blows}
    for blow in sorted(scene.blows, key=lambda blow: blow.hurt):
        canvas.arrowhead(blow, answered=(blow.target, blow.source) in pairs)
    # These come last, since arrowheads and the chosen token's frame overlap other tokens.
    for token in scene.tokens:
        for badge in sprites.badges(token, canvas.cell):
            canvas.stamp(badge, [token.square])
    for number, square in enumerate(scene.numbered, 1):
        canvas.stamp(sprites.pin(number, canvas.cell), [square])
    return canvas.image


def cell_size(view: View) -> int:
    squares = max(len(view.columns), len(view.rows))
    return next((cell for cell in _CELLS if cell * squares <= _SPAN), _CELLS[-1])


@lru_cache(maxsize=16)
def _background(board: Board, view: View, cell: int) -> Image.Image:
    size = (len(view.columns) * cell + _BORDER + _EDGE, len(view.rows) * cell + _BORDER + _EDGE)
    canvas = _Canvas(Image.new("P", size, INDEX[FRAME]), view, cell)
    canvas.image.putpalette(CHANNELS)
    for row in view.rows:
        for column in view.columns:
            canvas.image.paste(tile(board, (column, row), cell), canvas.corner((column, row)))
    canvas.coordinates(view.columns, view.rows)
    return canvas.image


class _Canvas:
    """A picture being drawn, addressed by the board's squares."""

    def __init__(self, image: Image.Image, view: View, cell: int) -> None:
        self.image = image
        self.cell = cell
        self._left = _BORDER - view.columns.start * self.cell
        self._top = _BORDER - view.rows.start * self.cell
        self._pen = ImageDraw.Draw(image)

    def corner(self, square: Square) -> tuple[int, int]:
        return self._left + square[0] * self.cell, self._top + square[1] * self.cell

    def centre(self, square: Square) -> Point:
        x, y = self.corner(square)
        return x + self.cell / 2, y + self.cell / 2

    def restore_frame(self, background: Image.Image) -> None:
        """Cover whatever has run off the view and onto the frame."""
        width, height = background.size
        for box in (
            (0, 0, width, _BORDER),
            (0, 0, _BORDER, height),
            (width - _EDGE, 0, width, height),
            (0, height - _EDGE, width, height),
        ):
            self.image.paste(background.crop(box), box)

    def coordinates(self, columns: Iterable[int], rows: Iterable[int], *, lit: bool = False) -> None:
        cell = self.cell
        size = min(22, cell * 7 // 10)
        for column in columns:
            letters = sprites.coordinate(column_name(column), size, cell, _BORDER, lit)
            self.image.paste(letters, (self._left + column * cell, 0))
        for row in rows:
            number = sprites.coordinate(str(row + 1), size, _BORDER, cell, lit)
            self.image.paste(number, (0, self._top + row * cell))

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

    def trail(self, token: Token) -> None:
        """Draw the token's last move. Joining the middles of its steps smooths the zigzag."""
        if len(token.trail) < 2:
            return
        centres = list(map(self.centre, token.trail))
        middles = [((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in pairwise(centres)]
        for colour, swell in ((INK, 1), (PAINT[token.style], 0)):
            width = max(1, self.cell // 20) + 2 * swell
            self._pen.line([centres[0], *middles, centres[-1]], INDEX[colour], width)
            self._pen.circle(centres[0], self.cell // 11 + swell, INDEX[colour])

    def shaft(self, blow: Blow) -> None:
        """Draw the line of a blow: dotted for a shot, and solid for a melee whose fighters have parted."""
        (x0, y0), (x1, y1) = ends = self.centre(blow.source), self.centre(blow.target)
        if blow.shot:
            dots, dot = round(dist(*ends) / self.cell * 4), sprites.shot_dot(self.cell)
            for n in range(1, dots - 2):
                self._stamp_at(dot, x0 + (x1 - x0) * n / dots, y0 + (y1 - y0) * n / dots)
        elif distance(blow.source, blow.target) > 1:
            self._pen.line(ends, INDEX[INK], self.cell // 9 + 2)
            self._pen.line(ends, INDEX[GOLD if blow.hurt else WHITE], self.cell // 9 - 1)

    def arrowhead(self, blow: Blow, answered: bool) -> None:
        """Draw a blow's head at the edge of its target's square, to one side if a blow came back."""
        (x0, y0), (x1, y1) = self.centre(blow.source), self.centre(blow.target)
        squares = distance(blow.source, blow.target)
        dx, dy = (x1 - x0) / squares, (y1 - y0) / squares
        back = 0.5 if squares == 1 else 0.55
        aside = 0.2 if answered and squares == 1 else 0
        direction = round(atan2(dy, dx) / tau * sprites.DIRECTIONS) % sprites.DIRECTIONS
        head = sprites.arrowhead(direction, blow.hurt, self.cell)
        self._stamp_at(head, x1 - dx * back - dy * aside, y1 - dy * back + dx * aside)

    def _stamp_at(self, sprite: sprites.Sprite, x: float, y: float) -> None:
        half = sprite.image.width / 2
        self.image.paste(sprite.image, (round(x - half), round(y - half)), sprite.mask)
