"""Where a model can go, at what cost and by which way."""

from collections.abc import Iterable

from umpire.board.grid import Board, Square, Terrain, distance


def touching(board: Board, a: Square, b: Square) -> bool:
    """Say whether two squares touch. Corners count, except across a diagonal gap between two walls."""
    if distance(a, b) != 1:
        return False
    if a[0] == b[0] or a[1] == b[1]:
        return True
    return not (board.terrain((a[0], b[1])) is Terrain.WALL and board.terrain((b[0], a[1])) is Terrain.WALL)


def reach_from(board: Board, start: Square, blocked: Iterable[Square]) -> "Reach":
    """Return everywhere that can be reached from the start.

    Rough ground costs 2 to enter and other ground 1. Walls, hazards and blocked squares cannot be
    entered, nor can a model squeeze diagonally between two walls. A blocked door counts as a wall.
    """
    return Reach(board, start, board.pack(blocked))


class Reach:
    """The cost of reaching each square from a start, worked out only as far as each question needs.

    Ring n holds the squares that cost exactly n, as bits, so a whole ring advances in a few shifts.
    """

    def __init__(self, board: Board, start: Square, blocked: int) -> None:
        self._board = board
        self._start = start
        self._rough = board.ground[Terrain.ROUGH]
        self._rings = [board.pack([start])]
        self._unseen = board.standable & ~(blocked | self._rings[0])
        self._half_entered = 0  # rough squares, which join the next ring

        walls = board.ground[Terrain.WALL] | (board.ground[Terrain.DOOR] & blocked)
        self._wall_above = walls << board.stride
        self._wall_below = walls >> board.stride
        self._wall_left = walls << 1
        self._wall_right = walls >> 1

    def cost(self, square: Square) -> int | None:
        """Return what it costs to get there, or None if it is out of reach."""
        return self._first_ring(self._board.pack([square]))

    def squares(self, budget: int) -> list[Square]:
        """Return all that cost at most the budget, cheapest first, the start among them."""
        while len(self._rings) <= budget and self._grow():
            pass
        return [square for ring in self._rings[: max(budget + 1, 0)] for square in self._board.unpack(ring)]

    def nearest(self, goals: Iterable[Square]) -> Square | None:
        """Return the cheapest of the goals. Ties go to the straightest, then to reading order."""
        wanted = self._board.pack(goals)
        if (cost := self._first_ring(wanted)) is None:
            return None
        column, row = self._start
        tied = self._board.unpack(self._rings[cost] & wanted)
        return min(tied, key=lambda square: (square[0] - column) ** 2 + (square[1] - row) ** 2)

    def path(self, square: Square) -> list[Square]:
        """Return a cheapest way there, start first, as straight as it can be. Empty if there is none."""
        if (cost := self.cost(square)) is None:
            return []
        column, row = self._start
        across, down = square[0] - column, square[1] - row

        def off_line(step: Square) -> tuple[int, int]:
            x, y = step[0] - column, step[1] - row
            return abs(x * down - y * across), x * x + y * y

        way = [square]
        while cost:
            here = self._board.pack(way[-1:])
            cost -= 2 if here & self._rough else 1
            way.append(min(self._board.unpack(self._around(here) & self._rings[cost]), key=off_line))
        return way[::-1]

    def _first_ring(self, wanted: int) -> int | None:
        for cost, ring in enumerate(self._rings):
            if ring & wanted:
                return cost
        while wanted & (self._unseen | self._half_entered) and self._grow():
            if self._rings[-1] & wanted:
                return len(self._rings) - 1
        return None

    def _grow(self) -> bool:
        """Add the next ring. False if there is none."""
        if not (self._rings[-1] or self._half_entered):
            return False
        entered = self._around(self._rings[-1]) & self._unseen
        self._unseen ^= entered
        rough = entered & self._rough
        self._rings.append((entered ^ rough) | self._half_entered)
        self._half_entered = rough
        return True

    def _around(self, squares: int) -> int:
        """Return the squares one step from any of these, whatever their ground."""
        stride = self._board.stride
        left, right = squares & self._wall_left, squares & self._wall_right
        above, below = self._wall_above, self._wall_below
        up = squares | (squares ^ (left & above)) >> 1 | (squares ^ (right & above)) << 1
        down = squares | (squares ^ (left & below)) >> 1 | (squares ^ (right & below)) << 1
        return squares >> 1 | squares << 1 | up >> stride | down << stride
