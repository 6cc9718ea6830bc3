"""Everything that stands on the ground: tokens, markers, and the lettering of the frame."""

from functools import lru_cache
from math import cos, sin, tau
from typing import NamedTuple

from PIL import Image, ImageDraw

from umpire.board.art import glyphs, palette
from umpire.board.art.brush import Brush, Point, font
from umpire.board.art.palette import (
    BLOOD,
    FADED,
    FRAME,
    GOLD,
    GRASS,
    HEALTH,
    INK,
    LETTERING,
    PAINT,
    WHITE,
    Colour,
)
from umpire.board.look import Glyph
from umpire.board.scene import SIDE_STYLES, Token

_HEALTH_STEPS = 12
DIRECTIONS = 16
_STAR = [
    (50 + radius * sin(tau * point / 10), 53 - radius * cos(tau * point / 10))
    for point, radius in enumerate((48, 31) * 5)
]
# Each shape is a polygon and some discs, so that it can be swollen evenly for its outline.
_SHAPES: dict[str, tuple[list[Point], list[tuple[float, float, float]]]] = {
    "circle": ([], [(50, 50, 45)]),
    "square": ([(9, 9), (91, 9), (91, 91), (9, 91)], []),
    "diamond": ([(50, 3), (97, 50), (50, 97), (3, 50)], []),
    "heart": ([(10, 52), (50, 22), (90, 52), (50, 95)], [(31, 34, 26), (69, 34, 26)]),
    "star": (_STAR, []),
    "cloud": (
        [(25, 45), (75, 45), (75, 84), (25, 84)],
        [(25, 64, 20), (75, 64, 20), (42, 34, 25), (68, 38, 17)],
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
    """Return a token's sprites, bottom first."""
    glyph, _, down = token.look
    if token.fixture:
        layers = [_name_plate(token.style, token.label, cell)]
    else:
        layers = [_labelled_token(token.style, token.label, glyph, token.spent, bool(down), cell)]
    if token.active:
        layers.insert(0, _spotlight(cell))
    return layers


def badges(token: Token, cell: int) -> list[Sprite]:
    """Return the marks that go on top of a token. Each is cached, so a wound does not repaint the token."""
    layers = []
    if token.spent:
        layers.append(_tick(cell))
    if token.look.loaded:
        layers.append(_loaded_dot(cell))
    if token.conditions:
        initial = token.conditions[0][0].upper()
        letter = initial if initial.isascii() and initial.isalpha() else "!"
        layers.append(_condition_tag(str(len(token.conditions)) if token.conditions[1:] else letter, cell))
    if token.health < 1:
        # A scratch never looks like full health, nor the last point like none.
        left = min(max(round(token.health * _HEALTH_STEPS), int(token.health > 0)), _HEALTH_STEPS - 1)
        layers.append(_health_bar(left, cell))
    return layers


def _shape(brush: Brush, style: int, colour: Colour, swell: float) -> None:
    corners, discs = _SHAPES[SIDE_STYLES[style].shape]
    if corners:
        brush.polygon(corners, colour, swell)
    for x, y, radius in discs:
        brush.disc(x, y, radius + swell, colour)


@lru_cache(maxsize=128)
def _blank_token(style: int, paint: Colour, cell: int) -> Image.Image:
    brush = Brush(cell)
    _shape(brush, style, INK, 4.5)
    _shape(brush, style, paint, 0)
    return brush.finish()


@lru_cache(maxsize=256)
def _icon(glyph: Glyph, ink: Colour, paint: Colour, cell: int) -> Image.Image:
    brush = Brush(cell)
    glyphs.paint(brush, glyph, paint, 2)
    glyphs.paint(brush, glyph, ink)
    return brush.finish()


def _write(image: Image.Image, text: str, middle: float, share: float, ink: Colour, paint: Colour) -> None:
    """Write across a square image. `middle` and `share` are the text's height on it and its size, up to 1."""
    cell = image.width
    size = round(cell * share)
    while font(size).getlength(text) > cell * 0.74:
        size -= 1
    place = (cell / 2, cell * middle + size * 0.36)
    # The stroke keeps wide text readable where it overhangs its shape.
    ImageDraw.Draw(image).text(place, text, ink, font(size), anchor="ms", stroke_width=1, stroke_fill=paint)


@lru_cache(maxsize=64)
def _name_plate(style: int, label: str, cell: int) -> Sprite:
    """Paint a fixture as only a name plate, so that the door behind it shows."""
    brush = Brush(cell)
    brush.box(6, 28, 94, 74, INK, 10)
    brush.box(10, 32, 90, 70, PAINT[style], 7)
    image = brush.finish()
    image.alpha_composite(_blank_token(style, PAINT[style], cell * 3 // 10))
    _write(image, label, 0.5, 0.36, LETTERING[style], PAINT[style])
    return _sprite(image)


@lru_cache(maxsize=2048)
def _labelled_token(
    style: int, label: str, glyph: Glyph | None, spent: bool, down: bool, cell: int
) -> Sprite:
    paint, ink = (FADED if spent else PAINT)[style], LETTERING[style]
    face = _icon(glyph, ink, paint, cell).copy() if glyph else Image.new("RGBA", (cell, cell))
    _write(face, label, *((0.615, 0.41) if glyph else (0.5, 0.48)), ink, paint)
    if down:
        face = face.transpose(Image.Transpose.ROTATE_90)
    return _sprite(Image.alpha_composite(_blank_token(style, paint, cell), face))


@lru_cache(maxsize=8)
def _spotlight(cell: int) -> Sprite:
    brush = Brush(cell + cell // 6 * 2)
    brush.box(0, 0, 100, 100, INK, 22)
    brush.box(5.5, 5.5, 94.5, 94.5, GOLD, 17)
    return _sprite(brush.finish())


@lru_cache(maxsize=8)
def _tick(cell: int) -> Sprite:
    brush = Brush(cell)
    brush.disc(84, 16, 16, INK)
    brush.line([(75, 17), (82, 24), (92, 9)], WHITE, 6)
    return _sprite(brush.finish())


@lru_cache(maxsize=8)
def _loaded_dot(cell: int) -> Sprite:
    brush = Brush(cell)
    brush.disc(16, 16, 16, INK)
    brush.disc(16, 16, 11, GOLD)
    return _sprite(brush.finish())


@lru_cache(maxsize=128)
def _condition_tag(letter: str, cell: int) -> Sprite:
    """Paint the initial of a model's condition, or how many it has, at the token's left edge."""
    brush = Brush(cell)
    brush.box(0, 30, 30, 68, INK, 8)
    brush.box(3, 33, 27, 65, WHITE, 6)
    image = brush.finish()
    size = round(cell * (0.3 if len(letter) == 1 else 0.19))
    ImageDraw.Draw(image).text((cell * 0.15, cell * 0.49), letter, INK, font(size), anchor="mm")
    return _sprite(image)


@lru_cache(maxsize=128)
def _health_bar(left: int, cell: int) -> Sprite:
    brush = Brush(cell)
    brush.box(2, 84, 98, 100, INK, 4)
    if left:
        colour = (BLOOD, GOLD, HEALTH)[(left - 1) * 3 // _HEALTH_STEPS]
        brush.box(6, 87, 6 + 88 * left / _HEALTH_STEPS, 98, colour)
    return _sprite(brush.finish())


@lru_cache(maxsize=64)
def fallen_mark(style: int, cell: int) -> Sprite:
    brush = Brush(cell)
    for colour, width in ((palette.mix(INK, FADED[style], 0.5), 13), (FADED[style], 7)):
        brush.line([(33, 33), (67, 67)], colour, width)
        brush.line([(67, 33), (33, 67)], colour, width)
    return _sprite(brush.finish())


@lru_cache(maxsize=128)
def pin(number: int, cell: int) -> Sprite:
    """Paint a place's marker, in a shape that no side has."""
    brush = Brush(cell)
    for colour, swell in ((INK, 4), (WHITE, 0)):
        brush.disc(50, 37, 30 + swell, colour)
        brush.polygon([(27, 56), (73, 56), (50, 93)], colour, swell)
    image = brush.finish()
    _write(image, str(number), 0.39, 0.56, INK, WHITE)
    return _sprite(image)


@lru_cache(maxsize=16)
def shot_dot(cell: int) -> Sprite:
    brush = Brush(max(3, cell // 12))
    brush.disc(50, 50, 50, INK)
    return _sprite(brush.finish())


@lru_cache(maxsize=256)
def arrowhead(direction: int, hurt: bool, cell: int) -> Sprite:
    """Paint the head of a blow: solid if it hurt, and otherwise small and hollow."""
    brush, angle = Brush(cell // 2), tau * direction / DIRECTIONS
    dx, dy, size = cos(angle), sin(angle), 0.95 if hurt else 0.7

    def corners(scale: float) -> list[Point]:
        shape = ((38, 0), (-22, 28), (-22, -28))
        return [(50 + scale * (on * dx - by * dy), 50 + scale * (on * dy + by * dx)) for on, by in shape]

    brush.polygon(corners(size), INK, 9 if hurt else 12)
    if hurt:
        brush.polygon(corners(size), GOLD)
    else:
        brush.polygon(corners(size), WHITE, 7)
        brush.polygon(corners(size * 0.9), INK)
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
def zone_marker(style: int, cell: int) -> Sprite:
    """Paint a side's shape in miniature, for the squares of its zone."""
    brush = Brush(cell * 3 // 10)
    _shape(brush, style, INK, 4)
    _shape(brush, style, PAINT[style], 0)
    return _sprite(brush.finish())


@lru_cache(maxsize=1024)
def coordinate(text: str, size: int, width: int, height: int, lit: bool) -> Image.Image:
    image = Image.new("RGB", (width, height), GOLD if lit else FRAME)
    while font(size).getlength(text) > width - 5:
        size -= 1
    place = (width / 2, height / 2 + size * 0.36)
    ImageDraw.Draw(image).text(place, text, INK if lit else WHITE, font(size), anchor="ms")
    return palette.indexed(image)
