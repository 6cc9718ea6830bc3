"""Smooth drawing on one square, measured from 0 to 100 whatever its size in pixels."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from data import FOLDER
from umpire.board.art.palette import Colour

Point = tuple[float, float]
_OVERSAMPLE = 4  # Pillow's shapes have hard edges, so they are drawn this much too large and then shrunk


@lru_cache(maxsize=64)
def font(size: int) -> ImageFont.FreeTypeFont:
    file = FOLDER / "fonts" / "DejaVuSans-Bold.ttf"
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


class Brush:
    def __init__(self, cell: int, background: Colour = (0, 0, 0, 0)) -> None:
        self._image = Image.new("RGBA", (cell * _OVERSAMPLE, cell * _OVERSAMPLE), background)
        self._draw = ImageDraw.Draw(self._image)
        self._scale = cell * _OVERSAMPLE / 100

    def box(
        self, left: float, top: float, right: float, bottom: float, colour: Colour, corner: float = 0
    ) -> None:
        x0, y0, x1, y1 = (round(edge * self._scale) for edge in (left, top, right, bottom))
        bounds = x0, y0, max(x0, x1 - 1), max(y0, y1 - 1)
        self._draw.rounded_rectangle(bounds, int(corner * self._scale), colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._draw.circle((x * self._scale, y * self._scale), radius * self._scale, colour)

    def polygon(self, corners: Sequence[Point], colour: Colour, swell: float = 0) -> None:
        """Fill a polygon. `swell` pushes its edge out by that much, and rounds the corners."""
        self._draw.polygon(self._scaled(corners), colour)
        if swell:
            self.line([*corners, corners[0]], colour, 2 * swell)

    def line(self, joints: Sequence[Point], colour: Colour, width: float) -> None:
        self._draw.line(self._scaled(joints), colour, round(width * self._scale))
        for x, y in joints:
            self.disc(x, y, width / 2 - 0.3, colour)

    def finish(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLE)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]
