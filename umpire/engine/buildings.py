"""Buildings on fire, and what they leave of a scenario's objectives.

A door's building is the scenario's Hold and Goal squares that lie behind it. Nothing here is stored,
so mending the door puts the fire out.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from umpire.board import paths
from umpire.board.grid import Board, Square
from umpire.board.scenario import Scenario
from umpire.engine.state import Battle, Model, square_of


def squares_of(battle: Battle, door: Model) -> frozenset[Square]:
    """Find a door's building. There is none without a map, or where the door shuts in no objective."""
    if not battle.field:
        return frozenset()
    doors = tuple(square_of(model) for model in battle.models if model.sheet.fixture)
    return _behind(battle.field.scenario, door.side, square_of(door), doors)


@lru_cache(64)
def _behind(scenario: Scenario, owner: int, door: Square, doors: tuple[Square, ...]) -> frozenset[Square]:
    enemy_zones = (at for number, side in enumerate(scenario.sides) if number != owner for at in side.zone)
    inside = _reachable(scenario.board, [door], doors) - _reachable(scenario.board, enemy_zones, doors)
    return frozenset(inside & {*scenario.hold, *(at for side in scenario.sides for at in side.goal)})


def _reachable(board: Board, starts: Iterable[Square], doors: tuple[Square, ...]) -> set[Square]:
    found: set[Square] = set()
    for start in starts:
        if start not in found:
            found.update(paths.reach_from(board, start, doors).squares(2 * board.width * board.height))
    return found


def _burning_doors(battle: Battle) -> list[Model]:
    return [m for m in battle.models if m.sheet.fixture and m.state.on_fire]


def on_fire(battle: Battle) -> frozenset[Square]:
    """Find the squares of every building that is burning."""
    return frozenset[Square]().union(*(squares_of(battle, door) for door in _burning_doors(battle)))


def scenario_now(battle: Battle) -> Scenario:
    """Return the scenario without its burning objectives. A side whose building burns cannot hold out."""
    assert battle.field, "only a mapped battle has a scenario"
    scenario = battle.field.scenario
    if not (fire := on_fire(battle)):
        return scenario
    sides = []
    for side in scenario.sides:
        goal = tuple(square for square in side.goal if square not in fire)
        sides.append(replace(side, goal=goal if len(goal) >= side.goal_count else ()))
    burnt_out = {door.side for door in _burning_doors(battle) if squares_of(battle, door)}
    return replace(
        scenario,
        sides=tuple(sides),
        hold=tuple(square for square in scenario.hold if square not in fire),
        holder=None if scenario.holder in burnt_out else scenario.holder,
    )
