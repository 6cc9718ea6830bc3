"""Which move takes a model towards a square or another model."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from umpire.board import grid, paths
from umpire.board.grid import Square
from umpire.engine import buildings, goal_status, orders
from umpire.engine.actions import Action
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.state import Model, Order, square_of
from umpire.referee.plans.usable import usable

_ALONG_A_WALL = 2
"""How many squares a model looks to each side for somewhere to climb."""


def is_legal(ground: Ground, action: Action, order: Order) -> bool:
    return not orders.objection(ground, action, order, enforced=True)


def readying(game: Game, ground: Ground, model: Model, *needed: str) -> Iterator[tuple[Action, Order]]:
    """Yield the legal orders that make one of these actions or weapons ready."""
    for action in usable(game, ground).readying:
        if any(name in action.readies for name in needed):
            for order in orders.legal_for(ground, model, action, enforced=True):
                yield action, order


def move_towards(
    game: Game, ground: Ground, model: Model, aim: Model | Square, any_move: bool = False
) -> Order | None:
    """Return the move that gains most ground, or with `any_move` the one that is quickest to find."""
    moves = list(usable(game, ground).moves)
    if not any_move:
        moves.sort(key=lambda move: (not move.follows, -move.inches(ground, model)))
    for move in moves:
        if isinstance(aim, Model):
            order = Order(move.key, model.id, aim.id)
        else:
            order = Order(move.key, model.id, square=aim, towards=True)
        if is_legal(ground, move, order) and not move.futile(ground, model, order):
            return order
    return next((order for _, order in readying(game, ground, model, *(move.key for move in moves))), None)


def stride(game: Game, ground: Ground, model: Model, actions: int) -> int:
    """Return the most inches that `move_towards` could cover with this many actions."""
    moves = [move for move in usable(game, ground).moves if not move.unable(ground, model)]
    inches, last = 0, model.did[-1] if model.did else ""
    for _ in range(actions):
        if possible := [move for move in moves if move.follows in ("", last)]:
            best = max(possible, key=lambda move: (bool(move.follows), move.pace(ground, model)))
            inches, last = inches + best.pace(ground, model), best.key
    return inches


def has_arrived(ground: Ground, model: Model, aim: Model | Square) -> bool:
    """Say whether the model is on the square, or beside whoever is."""
    if isinstance(aim, Model):
        return ground.in_contact(model, aim)
    there = ground.occupants.get(aim) if isinstance(ground, Map) else None
    return there is not None and (there is model or ground.in_contact(model, there))


def goal_square(ground: Ground, model: Model) -> Square | None:
    """Return the nearest free square of its side's goal or ground to hold, unless the model is there."""
    if not isinstance(ground, Map):
        return None
    goal, here = goal_status.goal_squares(ground, model) or ground.scenario.hold, square_of(model)
    if here in goal or not (free := [square for square in goal if square not in ground.occupants]):
        return None
    return ground.reach(model).nearest(free) or min(free, key=lambda square: grid.distance(square, here))


def travel(game: Game, ground: Ground, model: Model, aim: Model | Square) -> Order | None:
    """Return the next order on the way there. The model climbs only where walls leave no other way."""
    if has_arrived(ground, model, aim):
        return None
    if not isinstance(ground, Map):
        return move_towards(game, ground, model, aim)
    goal = square_of(aim) if isinstance(aim, Model) else aim
    if not is_walled_off(ground, model, goal):
        return move_towards(game, ground, model, aim)
    if order := _crossing(game, ground, model, goal) or move_towards(game, ground, model, aim):
        return order
    for square in ground.free_within(model, _ALONG_A_WALL * ground.square_inches):
        if _crossing(game, ground, replace(model, square=square), goal):
            return move_towards(game, ground, model, square)
    return None


def _on_foot(ground: Map, start: Square) -> paths.Reach:
    """Return the reach from a square if only walls and shut doors were in the way."""
    doors = [square for square, model in ground.occupants.items() if model.sheet.fixture and square != start]
    return paths.reach_from(ground.board, start, [*doors, *(it for it in ground.shut_doors if it != start)])


def is_walled_off(ground: Map, model: Model, goal: Square) -> bool:
    return ground.reach(model).cost(goal) is None and _on_foot(ground, goal).cost(square_of(model)) is None


def _crossing(game: Game, ground: Map, model: Model, goal: Square) -> Order | None:
    """Return an order that takes the model over a wall, and nearer to the goal."""
    gap = grid.distance(square_of(model), goal)
    for action in game.actions_in(ground.battle):
        if action.planned and type(action).landing_of is not Action.landing_of:
            for order in orders.legal_for(ground, model, action, enforced=True):
                landing = action.landing_of(ground, model, order.choice)
                if landing and grid.distance(landing, goal) < gap:
                    return order
    return None


def spread(ground: Map, models: Sequence[Model], centre: Square) -> dict[int, Square]:
    """Give each model its own square round the centre, within the objective if the centre is in one."""
    scenario, own = buildings.scenario_now(ground.battle), {model.square for model in models}
    areas = (scenario.hold, goal_status.goal_squares(ground, models[0]))
    objective = next((set(area) for area in areas if centre in area), set())
    around, most = _on_foot(ground, centre), 2 * ground.board.width * ground.board.height
    free: list[Square] = []
    radius = 1
    while len(free) < len(models) + len(objective) and radius < most:
        radius *= 2
        free = [
            square for square in around.squares(radius) if square in own or square not in ground.occupants
        ]
    free = sorted(free, key=lambda square: square not in objective)[: len(models)]
    staying = {model.id: square_of(model) for model in models if model.square in free}
    vacant = [square for square in free if square not in ground.occupants]
    moving = (model.id for model in models if model.id not in staying)
    return dict(zip(moving, vacant, strict=False)) | staying
