"""Where two figures in melee can go on a map, when one pushes, gives ground or circles the other."""

from typing import NamedTuple

from umpire.board import grid, paths
from umpire.board.grid import Square, Terrain
from umpire.engine.map import Map
from umpire.engine.state import Model, square_of

OBSTACLE, HAZARD = "obstacle", "hazard"
_CIRCLING_INCHES = 4


class Retreat(NamedTuple):
    path: list[Square]
    """It begins where the figure stands."""
    stopped_by: str = ""


def retreat(ground: Map, model: Model, foe: Model, inches: int) -> Retreat:
    """Straight back from the foe. Walls, the edge of the map and other figures are all obstacles."""
    board, path = ground.board, [square_of(model)]
    across, down = (mine - theirs for mine, theirs in zip(path[0], square_of(foe), strict=True))
    for _ in range(inches):
        behind = (path[-1][0] + across, path[-1][1] + down)
        if (
            behind not in board
            or behind in ground.occupants
            or board.terrain(behind) is Terrain.WALL
            or not paths.touching(board, path[-1], behind)
        ):
            return Retreat(path, OBSTACLE)
        if board.terrain(behind) is Terrain.HAZARD:
            return Retreat(path, HAZARD)
        path.append(behind)
    return Retreat(path)


def give_ground(ground: Map, leader: Model, follower: Model, path: list[Square]) -> None:
    ground.walk(follower, [square_of(follower), *path[:-1]])
    ground.walk(leader, path)


def circling(ground: Map, model: Model, foe: Model) -> list[Square]:
    """The other squares beside the foe that it can get round to, the far side first."""
    near = ground.free_within(model, _CIRCLING_INCHES)
    beside = [square for square in near if paths.touching(ground.board, square, square_of(foe))]
    return sorted(beside, key=lambda square: -grid.distance(square, square_of(model)))
