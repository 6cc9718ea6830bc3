"""What a map shows, whether it ends up as a picture or as text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from umpire.board.grid import Board, Square, name
from umpire.board.labels import label_for
from umpire.board.look import Look

_LEAST_COLUMNS, _LEAST_ROWS = 9, 6
_ROOMY_COLUMNS, _ROOMY_ROWS = 10, 8
"""A view gets a margin only while it stays within these, since margins shrink the tokens."""


class SideStyle(NamedTuple):
    """How a side is shown. The emoji has the shape and colour of its tokens."""

    emoji: str
    colour: int
    hue: str
    shape: str
    glyph: str
    """The shape in one column of monospace text."""


# The first two differ in lightness too, for those who cannot tell their hues apart.
SIDE_STYLES = (
    SideStyle("🔴", 0xC4202C, "red", "circle", "●"),
    SideStyle("🟦", 0x9AD0FF, "blue", "square", "■"),
    SideStyle("🔶", 0xFA9420, "orange", "diamond", "◆"),
    SideStyle("💚", 0x27853A, "green", "heart", "♥"),
    SideStyle("⭐", 0xFFD83D, "yellow", "star", "★"),
    SideStyle("☁️", 0xF1F5FA, "white", "cloud", "☁"),
)
_SHADES = {"crimson": "red", "scarlet": "red", "azure": "blue", "gold": "yellow", "golden": "yellow"}


def side_styles(names: Sequence[str]) -> list[SideStyle]:
    """Return a style for each side. One that is named for a colour gets that colour, if it is free."""
    free = {style.hue: style for style in SIDE_STYLES}
    named: dict[int, SideStyle] = {}
    # The shortest name has first claim, so Blue is blue even beside the Blue Dragons.
    for side, title in sorted(enumerate(names), key=lambda pair: len(pair[1])):
        words = (word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", title.casefold()))
        if hue := next((hue for word in words if (hue := _SHADES.get(word, word)) in free), None):
            named[side] = free.pop(hue)
    left = iter(free.values())
    return [named.get(side) or next(left) for side in range(len(names))]


@dataclass(frozen=True)
class Token:
    square: Square
    style: int
    """Its side's place in SIDE_STYLES."""
    tag: str
    name: str
    health: float = 1.0
    spent: bool = False
    active: bool = False
    fixture: bool = False
    trail: tuple[Square, ...] = ()
    """Its last move, start first."""
    look: Look = Look()  # noqa: RUF009 (it is immutable)
    condition: str = ""
    """How badly it is hurt, in the game's words."""
    conditions: tuple[str, ...] = ()
    """The names of its conditions, such as Poisoned."""

    @property
    def label(self) -> str:
        return label_for(self.tag)


class Blow(NamedTuple):
    source: Square
    target: Square
    hurt: bool
    shot: bool


@dataclass(frozen=True)
class Scene:
    board: Board
    tokens: tuple[Token, ...]
    reach: tuple[Square, ...] = ()
    objective: tuple[Square, ...] = ()
    zones: tuple[tuple[int, tuple[Square, ...]], ...] = ()
    """Each side's style and its squares, during deployment."""
    open_doors: tuple[Square, ...] = ()
    whole: bool = False
    """Whether to show all of the board, and not just where the models are."""
    numbered: tuple[Square, ...] = ()
    """The places that a menu offers, from 1."""
    fallen: tuple[Token, ...] = ()
    blows: tuple[Blow, ...] = ()


class Frame(NamedTuple):
    """One picture of a replay."""

    scene: Scene
    caption: str
    scores: tuple[tuple[int, str], ...]
    """Each side's style, and the words to put beside its token."""


class View(NamedTuple):
    """The part of the board that is worth showing."""

    columns: range
    rows: range

    def shows(self, square: Square) -> bool:
        return square[0] in self.columns and square[1] in self.rows

    def __str__(self) -> str:
        return f"{name((self.columns[0], self.rows[0]))} to {name((self.columns[-1], self.rows[-1]))}"


def crop(scene: Scene) -> View:
    """Return the view that holds every model, blow, objective and numbered place.

    With no places to choose from, it holds all of the chosen model's reach. It is no taller than wide,
    if the board allows.
    """
    board = scene.board
    squares = [*(scene.numbered or scene.reach), *scene.objective, *(token.square for token in scene.tokens)]
    for blow in scene.blows:
        squares += (blow.source, blow.target)
    for _, zone in scene.zones:
        squares += zone
    if scene.whole or not squares:
        return View(range(board.width), range(board.height))
    columns, rows = zip(*squares, strict=True)
    down = _span(rows, _LEAST_ROWS, _ROOMY_ROWS, board.height)
    return View(_span(columns, max(_LEAST_COLUMNS, len(down)), _ROOMY_COLUMNS, board.width), down)


def around(centre: int, length: int, within: range) -> range:
    """Return a range of that length, as nearly centred as `within` allows."""
    length = min(length, len(within))
    start = max(within.start, min(centre - length // 2, within.stop - length))
    return range(start, start + length)


def _span(wanted: tuple[int, ...], least: int, roomy: int, size: int) -> range:
    first, last = min(wanted), max(wanted)
    if last - first + 3 <= roomy:
        first, last = max(first - 1, 0), min(last + 1, size - 1)
    return around((first + last + 1) // 2, max(last - first + 1, least), range(size))
