"""Frames of a map as an animated GIF. Safe to call from a worker thread."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any

from PIL import Image, ImageDraw

from umpire.board import picture
from umpire.board.art import sprites
from umpire.board.art.brush import font
from umpire.board.art.palette import FRAME, WHITE, indexed
from umpire.board.scene import Frame, Token, View, crop

MOST_BYTES = 2_000_000
_MOST_FRAMES, _FEWEST_FRAMES = 60, 3
_WIDEST, _LEAST_CELL = 960, 16
"""Pixels. Pillow holds the interpreter while it packs a frame, so a large map is drawn small."""
_STRIP = 44
_FIRST_MS, _EACH_MS, _LAST_MS = 1500, 900, 4000


def animate(frames_of: Callable[[int], Sequence[Frame]], pause: Callable[[], None]) -> bytes:
    """Return a GIF of under `MOST_BYTES`. `frames_of` is given the most frames that there is room for.

    `pause` is called as each frame is drawn and packed, so that the caller can let other work in.
    """
    most = _MOST_FRAMES
    while len(gif := _gif(frames := frames_of(most), pause)) >= MOST_BYTES and most > _FEWEST_FRAMES:
        most = max(_FEWEST_FRAMES, int(len(frames) * 0.8 * MOST_BYTES / len(gif)))
    return gif


def _view(frames: Sequence[Frame]) -> View:
    """Return the one view that holds all that happens."""
    tokens = [token for it in frames for token in (*it.scene.tokens, *it.scene.fallen)]
    squares = {square for token in tokens for square in (token.square, *token.trail)}
    return crop(replace(frames[0].scene, numbered=tuple(squares)))


def _gif(frames: Sequence[Frame], pause: Callable[[], None]) -> bytes:
    class File(BytesIO):
        def write(self, data: Any) -> int:
            pause()
            return super().write(data)

    def drawn(frame: Frame) -> Image.Image:
        pause()
        return _captioned(picture.paint(frame.scene, view, cell), frame)

    view, file = _view(frames), File()
    cell = max(_LEAST_CELL, min(picture.cell_size(view), _WIDEST // max(map(len, view)) // 4 * 4))
    images = map(drawn, frames)
    times = [_FIRST_MS, *[_EACH_MS] * (len(frames) - 2), _LAST_MS]
    next(images).save(file, "GIF", save_all=True, append_images=images, duration=times, loop=0)
    return file.getvalue()


def _captioned(image: Image.Image, frame: Frame) -> Image.Image:
    """Add a strip under the map, with the caption on the left and each side's score on the right."""
    width, height = image.size
    strip, letters = Image.new("RGB", (width, _STRIP), FRAME), font(24 if len(frame.scores) < 4 else 18)
    pen, right, marks = ImageDraw.Draw(strip), width - 10, []
    pen.text((10, _STRIP // 2), frame.caption, WHITE, letters, anchor="lm")
    for style, score in reversed(frame.scores):
        pen.text((right, _STRIP // 2), score, WHITE, letters, anchor="rm")
        mark = sprites.token_layers(Token((0, 0), style, "", ""), 28)[0]
        right -= round(letters.getlength(score)) + mark.image.width + 4
        marks.append((mark, (right, height + (_STRIP - mark.image.height) // 2)))
        right -= 12
    whole = image.crop((0, 0, width, height + _STRIP))
    whole.paste(indexed(strip), (0, height))
    for mark, corner in marks:
        whole.paste(mark.image, corner, mark.mask)
    return whole
