"""The top of a campaign's standings as a PNG that can be read on a phone. Safe on a worker thread."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw

from umpire.board.art.brush import font
from umpire.board.art.palette import FRAME, GOLD, INK, WHITE, mix
from umpire.board.picture import Picture
from umpire.campaign.rankings import Ranking
from umpire.text.words import clip, count

MOST_ROWS = 12
"""Discord shrinks a picture that is much taller than it is wide."""
_WIDTH, _MARGIN, _ROW, _HEAD = 720, 20, 52, 140
_NAME, _NAME_ROOM = 104, 316
_COLUMNS = {"W": 462, "D": 522, "L": 582, "Pts": 664}
_GREY, _BAR = mix(INK, WHITE, 0.7), mix(INK, GOLD, 0.55)


@lru_cache(1024)
def _can_draw(character: str) -> bool:
    """Tell whether the font has the character, and it reads from left to right."""
    missing, drawn = (bytes(font(20).getmask(it)) for it in ("\uffff", character))
    return drawn != missing and unicodedata.bidirectional(character) not in ("R", "AL")


def _fitted(words: str, size: int, room: int, otherwise: str) -> str:
    """Return as much of the words as can be drawn in the room."""
    shown = " ".join("".join(filter(_can_draw, words)).split()) or otherwise
    while font(size).getlength(shown) > room:
        shown = clip(shown, len(shown) - 1)
    return shown


def draw(campaign: str, when: str, places: Sequence[Ranking]) -> Picture:
    shown, more = places[:MOST_ROWS], len(places) - MOST_ROWS
    image = Image.new("RGB", (_WIDTH, _HEAD + _ROW * (len(shown) + (more > 0)) + 8), INK)
    pen = ImageDraw.Draw(image)
    pen.text((_MARGIN, 44), _fitted(campaign, 40, _WIDTH - 2 * _MARGIN, "Standings"), GOLD, font(40), "lm")
    pen.text((_MARGIN, 110), when, _GREY, font(26), "lm")
    for heading, x in _COLUMNS.items():
        pen.text((x, 110), heading, _GREY, font(26), "mm")
    best = max((it.record.points for it in shown), default=0)
    for row, place in enumerate(shown):
        top, record = _HEAD + row * _ROW, place.record
        middle, colour = top + _ROW // 2 - 2, GOLD if place.number == 1 and best > 0 else WHITE
        pen.rectangle((0, top, _WIDTH, top + _ROW - 3), FRAME)
        if record.points > 0:
            pen.rectangle((0, top + _ROW - 6, _WIDTH * record.points // best, top + _ROW - 3), _BAR)
        pen.text((_NAME - 18, middle), place.label, colour, font(28), "rm")
        pen.text(
            (_NAME, middle), _fitted(place.name, 28, _NAME_ROOM, "(see Standings)"), colour, font(28), "lm"
        )
        figures = record.won, record.drawn, record.lost, record.points
        for (heading, x), figure in zip(_COLUMNS.items(), figures, strict=True):
            size = 28 if figure < (1000 if heading == "Pts" else 100) else 20
            pen.text((x, middle), str(figure), colour if heading == "Pts" else _GREY, font(size), "mm")
    if more > 0:
        rest = f"and {more} more in /campaign standings"
        pen.text((_WIDTH // 2, _HEAD + _ROW * len(shown) + _ROW // 2), rest, _GREY, font(26), "mm")
    png = BytesIO()
    image.save(png, "PNG", compress_level=3)
    rows = "; ".join(f"{it.label} {it.name}, {count(it.record.points, 'point')}" for it in shown)
    return Picture(png.getvalue(), clip(f"{campaign}. {when}. {rows}", 500))
