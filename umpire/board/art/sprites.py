"""Everything that stands on the ground: tokens, flags, and the lettering of the frame."""

from functools import lru_cache
from math import cos, sin, tau
from typing import NamedTuple

from PIL import Image, ImageDraw

from umpire.board.art import palette
from umpire.board.art.brush import Brush, Point, font
from umpire.board.art.palette import BLOOD, FADED, FRAME, GOLD, GRASS, HEALTH, INK, PAINT, WHITE, Colour
from umpire.board.scene import SIDE_STYLES, Token

_HEALTH_STEPS = 12
_STAR = [
    (50 + radius * sin(tau * point / 10), 53 - radius * cos(tau * point / 10))
    for point, radius in enumerate((42, 25) * 5)
]
# Each shape is a polygon and some discs, so that it can be swollen evenly for its outline.
_SHAPES: dict[str, tuple[list[Point], list[tuple[float, float, float]]]] = {
    "circle": ([], [(50, 50, 39)]),
    "square": ([(15, 15), (85, 15), (85, 85), (15, 85)], []),
    "diamond": ([(50, 8), (92, 50), (50, 92), (8, 50)], []),
    "heart": ([(15, 54), (50, 30), (85, 54), (50, 90)], [(31, 37, 23), (69, 37, 23)]),
    "star": (_STAR, []),
    "cloud": (
        [(27, 45), (73, 45), (73, 78), (27, 78)],
        [(27, 59, 19), (73, 59, 19), (42, 39, 21), (66, 41, 14)],
    ),
}


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image


def _sprite(image: Image.Image) -> Sprite:
    """Make a sprite. A palette has no half transparency, so soft edges are blended with dark grass."""
    matte = Image.alpha_composite(Image.new("RGBA", image.size, GRASS[2]), image)
    return Sprite(palette.indexed(matte), image.getchannel("A").point([0] * 80 + [255] * 176, "1"))


def token_layers(token: Token, cell: int) -> list[Sprite]:
    """Return a token's sprites, bottom first. Each is cached, so a wound does not repaint the token."""
    layers = [_labelled_token(token.style, token.label, token.spent, token.fixture, cell)]
    if token.active:
        layers.insert(0, _spotlight(cell))
    if token.spent:
        layers.append(_tick(cell))
    if token.health < 1:
        # A scratch never looks like full health, nor the last point like none.
        left = min(max(round(token.health * _HEALTH_STEPS), int(token.health > 0)), _HEALTH_STEPS - 1)
        layers.append(_health_bar(left, cell))
    return layers


def _shape(brush: Brush, side: int, colour: Colour, swell: float) -> None:
    corners, discs = _SHAPES[SIDE_STYLES[side].shape]
    if corners:
        brush.polygon(corners, colour, swell)
    for x, y, radius in discs:
        brush.disc(x, y, radius + swell, colour)


@lru_cache(maxsize=128)
def _blank_token(side: int, paint: Colour, rim: Colour, cell: int) -> Image.Image:
    brush = Brush(cell)
    for colour, swell in ((INK, 7.5), (rim, 3.5), (paint, 0)):
        _shape(brush, side, colour, swell)
    return brush.finish()


def _name_plate(side: int, paint: Colour, cell: int) -> Image.Image:
    """Paint a fixture as only a name plate, so that the door behind it shows."""
    brush = Brush(cell)
    brush.box(6, 28, 94, 74, INK, 10)
    brush.box(10, 32, 90, 70, paint, 7)
    image = brush.finish()
    image.alpha_composite(_blank_token(side, paint, WHITE, cell * 2 // 5))
    return image


@lru_cache(maxsize=2048)
def _labelled_token(side: int, label: str, spent: bool, fixture: bool, cell: int) -> Sprite:
    paint = (FADED if spent else PAINT)[side]
    rim = palette.mix(paint, WHITE, 0.4) if spent else WHITE
    image = _name_plate(side, paint, cell) if fixture else _blank_token(side, paint, rim, cell).copy()
    share = 0.56 if len(label) == 1 else 0.46
    size = round(cell * (0.34 if fixture else share))
    while font(size).getlength(label) > cell * 0.76:
        size -= 1
    place, ink = (cell / 2, cell / 2 + size * 0.36), INK if sum(paint[:2]) > 350 else WHITE
    # The stroke keeps a wide tag readable where it overhangs its shape.
    ImageDraw.Draw(image).text(place, label, ink, font(size), anchor="ms", stroke_width=1, stroke_fill=paint)
    return _sprite(image)


@lru_cache(maxsize=8)
def _spotlight(cell: int) -> Sprite:
    brush = Brush(cell * 13 // 10)
    brush.box(0, 0, 100, 100, INK, 26)
    brush.box(3.5, 3.5, 96.5, 96.5, GOLD, 23)
    brush.box(11, 11, 89, 89, WHITE, 16)
    return _sprite(brush.finish())


@lru_cache(maxsize=8)
def _tick(cell: int) -> Sprite:
    brush = Brush(cell)
    brush.disc(82, 18, 17.5, INK)
    brush.line([(73, 19), (80, 26), (91, 11)], WHITE, 6)
    return _sprite(brush.finish())


@lru_cache(maxsize=128)
def _health_bar(left: int, cell: int) -> Sprite:
    brush = Brush(cell)
    brush.box(6, 78, 94, 100, INK, 7)
    if left:
        colour = (BLOOD, GOLD, HEALTH)[(left - 1) * 3 // _HEALTH_STEPS]
        brush.box(10, 83, 10 + 80 * left / _HEALTH_STEPS, 95, colour)
    return _sprite(brush.finish())


@lru_cache(maxsize=8)
def flag(cell: int) -> Sprite:
    brush = Brush(cell)
    pennant = [(39, 24), (70, 37), (39, 50)]
    brush.polygon(pennant, INK, 4)
    brush.line([(36, 22), (36, 76)], INK, 7)
    brush.polygon(pennant, GOLD)
    return _sprite(brush.finish())


@lru_cache(maxsize=32)
def zone_marker(side: int, cell: int) -> Sprite:
    """Paint a side's shape in miniature, for the squares of its zone."""
    brush = Brush(cell * 3 // 10)
    _shape(brush, side, PAINT[side], 7)
    return _sprite(brush.finish())


@lru_cache(maxsize=1024)
def coordinate(text: str, size: int, width: int, height: int, lit: bool) -> Image.Image:
    image = Image.new("RGB", (width, height), GOLD if lit else FRAME)
    while font(size).getlength(text) > width - 5:
        size -= 1
    place = (width / 2, height / 2 + size * 0.36)
    ImageDraw.Draw(image).text(place, text, INK if lit else WHITE, font(size), anchor="ms")
    return palette.indexed(image)
