"""A force as a one-page picture to print, in the largest type that fits."""

import io
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from umpire.board.art.brush import font
from umpire.engine.game import Game
from umpire.roster import sheets
from umpire.roster.forces import Force
from umpire.text.words import count

_DPI = 200
_WIDTH, _HEIGHT = 1654, 2200
"""The width of A4 and the height of Letter, so that it fits both."""
_MARGIN, _TOP, _GUTTER = 90, 260, 36
_INNER = _WIDTH - 2 * _MARGIN
_BOTTOM = _HEIGHT - _MARGIN
_BLACK, _GREY, _PALE, _WHITE = 0, 55, 228, 255
_LAYOUTS = (
    *((size, 1) for size in (40, 36, 32)),
    *((size, 2) for size in (30, 27, 24, 22, 20)),
    *((size, 3) for size in (18, 16)),
    (14, 4),
)
"""Each size of type in pixels, with its columns. The last is 5 points, the smallest that can be read."""
_BREAKS = ("(?<=[,:–] )", "(?<= )", "")
"""Where a line may break: between items, or else between words, or else anywhere."""


class Page(NamedTuple):
    png: bytes
    left_out: int
    """How many profiles found no room."""
    lacks_letters: bool


class _Block(NamedTuple):
    """One profile, placed. Its cost goes at the right of its last line of heading."""

    left: int
    top: int
    heading: list[str]
    cost: str
    details: list[str]


@lru_cache(1024)
def _letter_width(letter: str) -> float:
    return font(100).getlength(letter) / 100


def _width(words: str, size: int) -> float:
    """Measure text a letter at a time, as Pillow is too slow to measure each line of each layout."""
    return size * sum(map(_letter_width, words))


def _pieces(words: str, size: int, room: float, breaks: Sequence[str] = _BREAKS) -> Iterator[str]:
    """Split text at the best of the `breaks` that leaves each piece no wider than a line."""
    for piece in re.split(breaks[0], words):
        if breaks[1:] and _width(piece.rstrip(), size) > room:
            yield from _pieces(piece, size, room, breaks[1:])
        else:
            yield piece


def _wrapped(words: str, size: int, room: float) -> list[str]:
    lines, used = [""], 0.0
    for piece in _pieces(words, size, room):
        if piece.strip() and used + _width(piece.rstrip(), size) > room:
            lines.append("")
            used = 0
        lines[-1] += piece
        used += _width(piece, size)
    return lines


def _column_width(columns: int) -> int:
    return (_INNER - _GUTTER * (columns - 1)) // columns


def _line_height(size: int) -> int:
    return round(size * 1.3)


def _placed(entries: Sequence[sheets.SheetEntry], size: int, columns: int) -> list[_Block]:
    """Place as many entries as fit, down each column in turn."""
    width, column, top, blocks = _column_width(columns), 0, _TOP, []
    # Less a letter's width for the padding, and a little because hinting widens small type.
    room = 0.97 * width - size
    for entry in entries:
        heading, details = _wrapped(entry.heading, size, room), _wrapped(entry.details, size, room)
        if _width(f"{heading[-1]} {entry.cost}", size) > room:
            heading.append("")
        height = (len(heading) + len(details)) * _line_height(size) + size // 4
        if top + height > _BOTTOM:
            column, top = column + 1, _TOP
        if column == columns:
            break
        blocks.append(_Block(_MARGIN + column * (width + _GUTTER), top, heading, entry.cost, details))
        top += height + size // 2
    return blocks


def _lacks_letters(words: str) -> bool:
    box = bytes(font(20).getmask("\uffff"))
    return any(bytes(font(20).getmask(letter)) == box for letter in set(words) if not letter.isascii())


def draw(game: Game, force: Force) -> Page:
    entries = sheets.entries(game, force.characters)
    for size, columns in _LAYOUTS:
        if len(blocks := _placed(entries, size, columns)) == len(entries):
            break
    image = Image.new("L", (_WIDTH, _HEIGHT), _WHITE)
    pen = ImageDraw.Draw(image)
    title_size = min(72, int(0.97 * _INNER / max(_width(force.title, 1), 1)))
    pen.text((_MARGIN, _MARGIN + 60), force.title, _BLACK, font(title_size), "ls")
    about = f"{game.title} · {sheets.size_and_cost(game, force.characters)}"
    pen.text((_MARGIN, _MARGIN + 120), about, _GREY, font(34), "ls")
    pen.line((_MARGIN, _TOP - 24, _WIDTH - _MARGIN, _TOP - 24), _BLACK, 4)
    for block in blocks:
        _draw_block(pen, block, size, _column_width(columns))
    if left_out := len(entries) - len(blocks):
        pen.text((_MARGIN, _BOTTOM + 6), f"No room for {count(left_out, 'more profile')}.", _BLACK, font(24))
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3, dpi=(_DPI, _DPI))
    everything = force.title + "".join(it.heading + it.details for it in entries)
    return Page(png.getvalue(), left_out, _lacks_letters(everything))


def _draw_block(pen: ImageDraw.ImageDraw, block: _Block, size: int, width: int) -> None:
    step, pad, face = _line_height(size), size // 3, font(size)
    below = block.top + len(block.heading) * step
    pen.rectangle((block.left, block.top, block.left + width, below), _PALE)
    for number, line in enumerate(block.heading):
        pen.text((block.left + pad, block.top + number * step + step // 2), line, _BLACK, face, "lm")
    pen.text((block.left + width - pad, below - step // 2), block.cost, _GREY, face, "rm")
    for number, line in enumerate(block.details):
        pen.text((block.left + pad, below + size // 4 + number * step + step // 2), line, _GREY, face, "lm")
