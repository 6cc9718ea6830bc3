"""Where two figures in melee can go, when one pushes, gives ground or circles the other."""

from umpire.board import grid, paths
from umpire.board.grid import Square, Terrain
from umpire.engine.map import Map
from umpire.engine.state import square_of
from umpire.engine.wording import Movement
from umpire.games.joyous.state import Ground, Model, Play

OBSTACLE, HAZARD = "obstacle", "hazard"
_CIRCLING_INCHES = 4


def map_under(ground: Ground, model: Model, foe: Model) -> Map | None:
    """Return the map, if it shows the two in contact. A table may fight where its map allows no contact."""
    return ground if isinstance(ground, Map) and ground.in_contact(model, foe) else None


def _retreat(ground: Map, model: Model, foe: Model, inches: int) -> tuple[list[Square], str]:
    """Return the path straight back from the foe, and what cut it short. Figures and edges are obstacles."""
    board, path = ground.board, [square_of(model)]
    across, down = (mine - theirs for mine, theirs in zip(path[0], square_of(foe), strict=True))
    for _ in range(inches):
        step = (path[-1][0] + across, path[-1][1] + down)
        blocked = step not in board or not ground.is_free(model, step) or board.terrain(step) is Terrain.WALL
        if blocked or not paths.touching(board, path[-1], step):
            return path, OBSTACLE
        if board.terrain(step) is Terrain.HAZARD:
            return path, HAZARD
        path.append(step)
    return path, ""


def behind(ground: Ground, model: Model, foe: Model, inches: int) -> str:
    """Return what would stop the model going back this far: an obstacle, a hazard or nothing."""
    if mapped := map_under(ground, model, foe):
        return _retreat(mapped, model, foe, inches)[1]
    return next((thing for thing in (OBSTACLE, HAZARD) if thing in model.declared), "")


def give_ground(play: Play, model: Model, follower: Model, inches: int) -> Movement | None:
    """Move the model back as far as there is room, with its foe following. Return its move, if any."""
    if mapped := map_under(play.ground, model, follower):
        play.cite_house_rule("giving ground on a map")
        path, _ = _retreat(mapped, model, follower, inches)
        mapped.walk(follower, [square_of(follower), *path[:-1]])
        mapped.walk(model, path)
        return Movement(path, []) if len(path) > 1 else None
    if behind(play.ground, model, follower, inches):
        return None
    for figure in (model, follower):
        play.ground.set_off(figure)
    play.ground.engage(model, follower)
    return Movement([], [], inches=inches)


def circling(ground: Map, model: Model, foe: Model) -> list[Square]:
    """Return the other squares beside the foe that the model can get round to, the far side first."""
    near = ground.free_within(model, _CIRCLING_INCHES)
    beside = [square for square in near if paths.touching(ground.board, square, square_of(foe))]
    return sorted(beside, key=lambda square: -grid.distance(square, square_of(model)))
