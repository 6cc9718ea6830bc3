"""Line of sight: the exact line between two squares' centres, and so the same from both ends."""

from collections.abc import Collection

from umpire.board.grid import Board, Square, Terrain, distance


def in_sight(board: Board, a: Square, b: Square, open_doors: Collection[Square] = ()) -> bool:
    """Say whether no wall or shut door is in the way. High ground sees over a wall beside it."""
    high_ends = [end for end in (a, b) if board.terrain(end) is Terrain.HIGH]

    def opaque(square: Square) -> bool:
        terrain = board.terrain(square)
        if terrain is Terrain.WALL:
            return all(distance(square, end) > 1 for end in high_ends)
        return terrain is Terrain.DOOR and square not in open_doors

    column, row = a
    across, down = abs(b[0] - column), abs(b[1] - row)
    step_x, step_y = (1 if b[0] > column else -1), (1 if b[1] > row else -1)
    lead = across - down  # positive while the line next leaves its square by the side
    while (column, row) != b:
        if (column, row) != a and opaque((column, row)):
            return False
        # Exactly through a corner: one wall is only grazed, but two leave no gap.
        if lead == 0 and opaque((column + step_x, row)) and opaque((column, row + step_y)):
            return False
        sideways, onwards = lead >= 0, lead <= 0
        if sideways:
            column += step_x
            lead -= 2 * down
        if onwards:
            row += step_y
            lead += 2 * across
    return True
