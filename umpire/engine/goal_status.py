"""How the goals that name a model or a thing stand, and where each model is wanted for them."""

from collections.abc import Iterator

from msgspec.structs import replace

from umpire.board import goals, grid, paths
from umpire.board.areas import area_name
from umpire.board.goals import Goal
from umpire.board.grid import Board, Square
from umpire.board.scenario import Scenario
from umpire.engine.buildings import scenario_now
from umpire.engine.map import Map
from umpire.engine.state import Battle, Model, square_of


def _find(battle: Battle, id: int | None) -> Model | None:
    return None if id is None else next((model for model in battle.models if model.id == id), None)


def named(battle: Battle, key: str) -> Model | None:
    """Return the model that a goal names, unless it is hidden, yet to arrive, or removed."""
    return _find(battle, battle.progress.named.get(key))


def carrier(battle: Battle, key: str) -> Model | None:
    return _find(battle, battle.progress.carriers.get(key))


def move_carried(battle: Battle) -> None:
    """Put whatever is carried on its carrier's square."""
    progress = battle.progress
    moved = {key: square_of(holder) for key in progress.carriers if (holder := carrier(battle, key))}
    if moved:
        battle.progress = replace(progress, squares=progress.squares | moved)


def name_of(battle: Battle, goal: Goal) -> str:
    model = named(battle, goal.key) if goal.leader_of is not None else None
    return model.name if model else goal.name


def has_fallen(battle: Battle, goal: Goal) -> bool:
    if goal.thing and goal.thing.door:
        return goal.thing.square not in battle.progress.shut
    if goal.thing:
        return goal.key not in battle.progress.squares
    return (model := named(battle, goal.key)) is not None and not model.present


def bearer(battle: Battle, goal: Goal) -> Model | None:
    """Return the model that meets this goal by reaching its squares, if there now is one."""
    model = (named if goal.kind == "escort" else carrier)(battle, goal.key) if goal.squares else None
    return model if model and model.side == goal.side and model.fights else None


def fall_of(battle: Battle, goal: Goal) -> str:
    """Say that what a goal names has fallen. The past tense also suits a unit with a plural name."""
    return f"{name_of(battle, goal)} {goal.fate if goal.thing else 'fell'}"


def too_few(battle: Battle, scenario: Scenario, side: int) -> bool:
    """Say whether a side has fewer models in sight than must reach its goal. Hidden ones are a secret."""
    its = scenario.sides[side]
    if not its.goal or side in battle.progress.in_wait:
        return False
    return len(battle.fighting_models(side)) < its.goal_count


def why_won(battle: Battle, goal: Goal) -> str:
    """Say how this goal has been met, if it has."""
    if goal.kind == "fell" and has_fallen(battle, goal):
        return fall_of(battle, goal)
    if (model := bearer(battle, goal)) and model.square in goal.squares:
        done = "got through" if goal.kind == "escort" else f"carried off {name_of(battle, goal)}"
        return f"{model.name} {done}"
    return ""


def to_fell(scenario: Scenario, side: int) -> list[Goal]:
    """List the goals whose model or thing this side wants felled: its own, and those that others protect."""
    carries = {it.key for it in scenario.goals if it.side == side and it.kind == "carry"}
    spares = {it.key for it in scenario.goals if it.side == side and it.kind in ("protect", "escort")}
    return [
        goal
        for goal in scenario.goals
        if (goal.side == side) == (goal.kind in ("fell", "carry"))
        and goal.key not in spares
        and not (goal.thing and goal.key in carries)
    ]


def quarry(battle: Battle, scenario: Scenario, side: int) -> list[Model]:
    """List the enemies whose fall this side needs: those that goals name, and any who carries a prize."""
    wanted = [carrier(battle, key) for key in battle.progress.carriers]
    wanted += [named(battle, goal.key) for goal in to_fell(scenario, side)]
    return [model for model in dict.fromkeys(wanted) if model and model.present and model.side != side]


def wards(battle: Battle, scenario: Scenario, side: int) -> list[Model]:
    """List this side's models whose fall another side needs."""
    others = (other for other in range(len(scenario.sides)) if other != side)
    return [model for other in others for model in quarry(battle, scenario, other) if model.side == side]


def around(board: Board, square: Square) -> list[Square]:
    """List the squares from which a model can reach something on this one."""
    near = (it for it in board.neighbours(square) if paths.touching(board, it, square))
    return [it for it in (square, *near) if board.terrain(it) not in grid.IMPASSABLE]


def things_wanted(ground: Map, side: int) -> Iterator[Square]:
    """Yield the square of each thing that this side has yet to pick up or break."""
    battle, progress = ground.battle, ground.battle.progress
    for goal in ground.scenario.goals:
        lies = goal.key in progress.squares and goal.key not in progress.carriers
        if goal.side == side and goal.kind == "carry" and lies:
            yield progress.squares[goal.key]
    for goal in to_fell(ground.scenario, side):
        if goal.thing and not has_fallen(battle, goal) and goal.key not in progress.carriers:
            yield progress.squares.get(goal.key, goal.thing.square)


def goal_squares(ground: Map, model: Model) -> tuple[Square, ...]:
    """Return the squares that this model should reach for a goal of its side, or for a door on the way."""
    wanted = own_errand(ground, model) or scenario_now(ground.battle).sides[model.side].goal
    if not wanted and ground.scenario.goals:
        foes = quarry(ground.battle, ground.scenario, model.side)
        wanted = tuple(it for foe in foes for it in around(ground.board, square_of(foe)))
    return by_way_of_doors(ground, model, wanted)


def own_errand(ground: Map, model: Model) -> tuple[Square, ...]:
    """Return where a goal that names something wants this model: home with its prize, or beside a thing."""
    if not ground.scenario.goals:
        return ()
    for goal in ground.scenario.goals:
        if goal.side == model.side and bearer(ground.battle, goal) is model:
            return goal.squares
    things = things_wanted(ground, model.side)
    return tuple(it for at in things for it in around(ground.board, at) if it not in ground.shut_doors)


def by_way_of_doors(ground: Map, model: Model, wanted: tuple[Square, ...]) -> tuple[Square, ...]:
    """Return the squares wanted or, if shut doors bar them, those beside the first door or its key."""
    if not (wanted and ground.shut_doors):
        return wanted
    here, progress = square_of(model), ground.battle.progress
    reach = paths.reach_from(ground.board, here, ground.shut_doors)
    if reach.nearest(wanted):
        return wanted
    through = paths.reach_from(ground.board, here, ())
    way = through.path(end) if (end := through.nearest(wanted)) else []
    if not (square := next((it for it in way if it in ground.shut_doors), None)):
        return wanted
    door = next((it for it in ground.scenario.things if it.square == square), None)
    beside = around(ground.board, square)
    if door and (key := progress.squares.get(door.key_needed)):
        holder = carrier(ground.battle, door.key_needed)
        if holder and holder.side == model.side:
            if holder is not model:
                # Leave room at the door for whoever has the key.
                beside = sorted({it for at in beside for it in around(ground.board, at)} - {*beside})
        elif reach.cost(key) is not None:
            beside = around(ground.board, key)
    return tuple(it for it in beside if reach.cost(it) is not None) or wanted


def tasks(battle: Battle, scenario: Scenario, side: int) -> list[str]:
    """Say what this side must do about each thing that a goal names, and how that stands."""
    told: dict[str, str] = {}
    for goal in sorted(scenario.goals, key=lambda goal: goal.side != side):
        title, where = name_of(battle, goal) + _standing(battle, goal), area_name(goal.squares)
        fell = "Fell" if not goal.thing else "Open" if goal.thing.door else "Destroy"
        if goal.side == side:
            verb = fell if goal.kind == "fell" else goal.kind.capitalize()
            if goal.kind == "carry" and not goal.thing and not has_fallen(battle, goal):
                verb = "Fell and carry"
            task = f"{verb} {title}" + f" to {where}" * bool(where)
        elif where:
            task = f"Keep {title} from {where}"
        else:
            task = f"{fell if goal.kind == 'protect' else 'Protect'} {title}"
        told.setdefault(goal.key, task)
    return list(told.values())


def _standing(battle: Battle, goal: Goal) -> str:
    if holder := carrier(battle, goal.key):
        return f" (with {holder.name})"
    subject = goal.thing or named(battle, goal.key)
    square = battle.progress.squares.get(goal.key) or (subject.square if subject else None)
    return f" (on {grid.name(square)})" if square else ""


def is_lost(battle: Battle, scenario: Scenario, goal: Goal) -> bool:
    return goals.lost_by_fall(goal, scenario.goals) and has_fallen(battle, goal)
