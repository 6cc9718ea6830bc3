"""A map as it is being drawn."""

from collections.abc import Iterable
from math import hypot
from random import Random

from umpire.board import paths
from umpire.board.grid import SYMBOLS, Board, Square, Terrain
from umpire.referee.battlefields.layout import Block, Layout


class Canvas:
    """Whatever is painted is also painted half a turn round, so that neither side has the better ground."""

    def __init__(self, layout: Layout, needed: Iterable[Block], random: Random) -> None:
        self.layout, self.random = layout, random
        self.width, self.height = layout.width, layout.height
        self.painted: dict[Square, Terrain] = {}
        self.needed = frozenset(self._with_opposites(it for block in needed for it in block.squares))
        """The squares of the zones and objectives."""
        self.kept = set(self.needed)
        """The squares that stay as they are: those, and roads and doorways."""

    def _with_opposites(self, squares: Iterable[Square]) -> list[Square]:
        inside = [(x, y) for x, y in squares if 0 <= x < self.width and 0 <= y < self.height]
        return inside + [(self.width - 1 - x, self.height - 1 - y) for x, y in inside]

    def keep(self, squares: Iterable[Square]) -> None:
        self.kept.update(self._with_opposites(squares))

    def paint(self, squares: Iterable[Square], terrain: Terrain) -> None:
        self.painted.update((it, terrain) for it in self._with_opposites(squares) if it not in self.kept)

    def fill(self, squares: Iterable[Square], terrain: Terrain) -> None:
        """Paint only those squares that are still bare."""
        self.paint([it for it in squares if it not in self.painted], terrain)

    def cover_one_side(self, block: Block) -> None:
        """Put cover on a block's bare squares, even kept ones, and not on those opposite."""
        for square in block.squares:
            self.painted.setdefault(square, Terrain.COVER)

    def is_bare(self, block: Block) -> bool:
        return self.kept.isdisjoint(squares := block.squares) and self.painted.keys().isdisjoint(squares)

    def anywhere(self) -> Square:
        """Choose a square in the top half, which stands for the bottom half too."""
        return self.random.randrange(self.width), self.random.randrange(self.height // 2)

    def times(self, on_a_small_map: float) -> range:
        """Count out a number of features, which grows with the map."""
        return range(max(1, round(on_a_small_map * self.width * self.height / 200)))

    def patch(self, centre: Square, radius: float) -> list[Square]:
        """List the squares of a rough oval."""
        (x, y), chance = centre, self.random.random
        stretch = 0.8 + 0.5 * chance()
        return [
            (column, row)
            for column, row in Block(x, y, x, y).grown(int(radius * 1.3) + 1).squares
            if hypot((column - x) / stretch, (row - y) * stretch) <= radius + 0.6 * chance() - 0.3
        ]

    def scatter(self, terrain: Terrain, on_a_small_map: float, radius: float) -> None:
        for _ in self.times(on_a_small_map):
            self.fill(self.patch(self.anywhere(), radius), terrain)

    def board(self) -> Board | None:
        """Return the map, with any ground that cannot be walked to filled in. None if some is needed."""
        drawn = self._board()
        reach = paths.reach_from(drawn, (self.layout.zone.left, self.layout.zone.top), ())
        for square in drawn.unpack(drawn.standable):
            if reach.cost(square) is None:
                if square in self.needed:
                    return None
                wet = any(drawn.terrain(it) is Terrain.HAZARD for it in drawn.neighbours(square))
                self.painted[square] = Terrain.HAZARD if wet else Terrain.WALL
        return self._board()

    def _board(self) -> Board:
        rows = [[SYMBOLS[Terrain.OPEN]] * self.width for _ in range(self.height)]
        for (x, y), terrain in self.painted.items():
            rows[y][x] = SYMBOLS[terrain]
        return Board(tuple(map("".join, rows)))
