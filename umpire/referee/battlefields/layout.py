"""How large a random battlefield is, and where its zones and objectives are."""

import tomllib
from functools import cache
from math import ceil, sqrt
from typing import NamedTuple

import msgspec

from data import FOLDER
from umpire.board.grid import Square, name

_WIDEST = 21
"""The most columns that a phone shows clearly."""


class Spacing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The distances, in squares, and the time that suit a game's moves and how fast its models fall."""

    gap: int = 9
    """Between the two zones."""
    rear: int = 2
    """Between a zone and the edge of the map behind it."""
    rounds: int = 12
    head_start: int = 0
    """How much nearer the second side's goal is than the first's, in a game that favours the first."""
    second_defends: bool = False
    """Whether the second side starts in cover and wins at the round limit, for the same reason."""
    shelter: bool = True
    """Whether a leader that a goal names starts behind a wall."""


@cache
def spacing_for(game_key: str, mission: str) -> Spacing:
    """Read a game's file in data/battlefields, if it has one. A mission's table overrides the top lines."""
    path = FOLDER / "battlefields" / f"{game_key}.toml"
    table = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
    usual = {key: value for key, value in table.items() if not isinstance(value, dict)}
    return msgspec.convert(usual | table.get(mission, {}), Spacing)


class Block(NamedTuple):
    """A rectangle of squares, with its edges included."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def squares(self) -> list[Square]:
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1)]

    def moved(self, right: int) -> "Block":
        return self._replace(left=self.left + right, right=self.right + right)

    def grown(self, by: int) -> "Block":
        return Block(self.left - by, self.top - by, self.right + by, self.bottom + by)


class Layout:
    """The first side starts on the left. The second has the same ground, turned half way round."""

    def __init__(self, spacing: Spacing, sizes: tuple[int, int]) -> None:
        self.sizes = sizes
        """How many models each side has."""
        models = max(sizes)
        # An odd height and width give the map a middle square.
        front = max(5, ceil(2 * sqrt(models))) | 1
        depth = max(2, ceil(1.5 * models / front))
        self.height = front + 2 * max(3 + front // 8, (13 - front) // 2)
        self.width = 2 * (spacing.rear + depth) + (spacing.gap | 1)
        self.middle = self.width // 2, self.height // 2
        self.zone = self.across(spacing.rear, spacing.rear + depth - 1, front // 2)
        self.spacing = spacing
        self.upright = self.width > max(_WIDEST, self.height)
        """Whether it is written with its columns as rows, so that the first side starts at the top."""
        self.rounds = spacing.rounds + depth - 2

    def named(self, block: Block) -> str:
        """Write a block as the scenario file has it: `C4-D10`."""
        corners = (block.left, block.top), (block.right, block.bottom)
        return "-".join(dict.fromkeys(name((y, x) if self.upright else (x, y)) for x, y in corners))

    def across(self, left: int, right: int, reach: int) -> Block:
        """Return these columns, for `reach` rows above and below the middle one."""
        return Block(left, self.middle[1] - reach, right, self.middle[1] + reach)

    def opposite(self, block: Block) -> Block:
        right, bottom = self.width - 1, self.height - 1
        return Block(right - block.right, bottom - block.bottom, right - block.left, bottom - block.top)
