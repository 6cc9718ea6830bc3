"""Where on the map a model is wanted: at the objective, at a door that bars the way, or at the enemy."""

from collections.abc import Collection
from typing import NamedTuple

from umpire.board import grid, paths
from umpire.board.grid import Square
from umpire.engine import goal_status
from umpire.engine.map import Map
from umpire.engine.state import Model, square_of
from umpire.opponent.appraisal import Appraisal

_LATE = 0.4
"""The last part of a battle, in which holding the objective comes first."""
_ROUNDS_A_MOVE = 0.5
"""The rounds that one move is allowed. Some games give several in a round."""

_SENT = 0.4
"""The share of a side that goes for a thing at first. It grows as time runs out."""


class Destination(NamedTuple):
    way: list[Square]
    """From where the model stands. It pays no heed to who is standing on it."""
    objective: Collection[Square] = ()
    """The squares that win the battle, when it is time to be on them."""
    door: Model | None = None
    """What must be broken first."""


def find_destination(appraisal: Appraisal, ground: Map, model: Model, stride: int) -> Destination:
    here, scenario = square_of(model), appraisal.scenario
    own_doors = [square for square, m in ground.occupants.items() if m.sheet.fixture and m.side == model.side]
    reach = paths.reach_from(ground.board, here, [*own_doors, *_locked(ground, model)])
    if _lets_others_go_first(appraisal, model):
        return Destination([here], [here])
    objective = objective_for(appraisal, ground, model, stride)
    if here in objective:
        return Destination([here], objective)
    end = reach.nearest(square for square in objective if square not in ground.occupants)
    if end is None and not objective and (way := _for_a_named_model(appraisal, reach, model)):
        return Destination(way)
    # Under fire it goes for the enemy. Otherwise it takes the objective, and lets them come.
    post = () if end or _under_fire(appraisal, ground, model) else scenario.hold or _guard_post(ground, model)
    if not objective:
        end = reach.nearest(square for square in post if ground.is_free(model, square))
    if end is None:
        # With the objective full, it is the enemies on it that matter, or else keeping near it.
        intruders = [square_of(foe) for foe in appraisal.foes if foe.square in appraisal.hold]
        objective, end = (), reach.nearest(intruders or post) or reach.nearest(map(square_of, appraisal.foes))
    if end is None and not appraisal.attack_range(model).shot:
        # Shut in, it waits behind its own door.
        end = reach.nearest(square for door in own_doors for square in ground.board.neighbours(door))
    way = reach.path(end) if end else [here]
    if door := next((door for door in appraisal.doors if door.square in way), None):
        return Destination(way[: way.index(square_of(door)) + 1], door=door)
    return Destination(way, objective)


def _lets_others_go_first(appraisal: Appraisal, model: Model) -> bool:
    """Say whether this is the first round for one who must live, when the enemy has such a model too."""
    first_round = appraisal.ground.battle.round == 1
    return first_round and model in appraisal.wards and bool(appraisal.quarry) and len(appraisal.friends) > 1


def _locked(ground: Map, model: Model) -> list[Square]:
    """List the shut doors that this model cannot get through by going up to them."""
    barred = ground.battle.progress.barred
    passable = {
        door.square
        for door in ground.scenario.things
        if (door.side != model.side if door.strength else not door.needs) and door.square not in barred
    }
    return [square for square in ground.shut_doors if square not in passable]


def _for_a_named_model(appraisal: Appraisal, reach: paths.Reach, model: Model) -> list[Square]:
    """Return the way to an enemy that must fall. One who must live, and wins by waiting, stays put."""
    if model in appraisal.wards and appraisal.scenario.holder == model.side and len(appraisal.friends) > 1:
        return [square_of(model)]
    end = reach.nearest(map(square_of, appraisal.quarry)) if appraisal.quarry else None
    return reach.path(end) if end else []


def _guard_post(ground: Map, model: Model) -> tuple[Square, ...]:
    """Return the squares round the things that an enemy has yet to pick up or break."""
    others = (side for side in range(len(ground.scenario.sides)) if side != model.side)
    things = (square for side in others for square in goal_status.things_wanted(ground, side))
    return tuple(it for square in things for it in goal_status.around(ground.board, square))


def errand(appraisal: Appraisal, ground: Map, model: Model) -> tuple[Square, ...]:
    """Return the squares that a goal, which wins outright, wants this model on."""
    if (found := appraisal.errands.get(model)) is None:
        side = appraisal.scenario.sides[model.side]
        goal = side.goal if len(appraisal.friends) >= side.goal_count else ()
        # When the enemy is making for a goal too, those who can be spared stay to stop it.
        is_race = goal and all(it.goal for it in appraisal.scenario.sides)
        if is_race and not _is_sent(appraisal, model, goal, side.goal_count):
            goal = ()
        wanted = goal_status.own_errand(ground, model)
        if wanted and model not in appraisal.wards and not _is_sent(appraisal, model, wanted):
            wanted = ()
        wanted = wanted or goal
        # An enemy is gone for as any other is, unless a door must be dealt with first.
        aim = wanted or tuple(map(square_of, appraisal.quarry))
        first = goal_status.by_way_of_doors(ground, model, aim)
        found = appraisal.errands[model] = wanted if first == aim else first
    return found


def _is_sent(appraisal: Appraisal, model: Model, wanted: tuple[Square, ...], least: int = 1) -> bool:
    """Say whether this is one of the nearest few, who go for a thing while the rest fight."""
    nearest = sorted(appraisal.friends, key=lambda friend: grid.distance(square_of(friend), wanted[0]))
    return model in nearest[: max(least, round(len(nearest) * max(_SENT, appraisal.time_gone)))]


def _under_fire(appraisal: Appraisal, ground: Map, model: Model) -> bool:
    return any(
        appraisal.can_shoot(foe) and ground.inches(model, foe) <= (appraisal.attack_range(foe).shot or 0)
        for foe in appraisal.foes
    )


def objective_for(
    appraisal: Appraisal, ground: Map, model: Model, stride: int = grid.MAX_SIZE
) -> Collection[Square]:
    """Return the squares to go for: a goal while enough are left to win, or late on, ground to hold."""
    scenario = appraisal.scenario
    if goal := errand(appraisal, ground, model):
        return goal
    if not scenario.hold:
        return ()
    march = grid.distance(square_of(model), scenario.hold[0]) / stride
    rounds_left = scenario.rounds - ground.battle.round
    # A shooter does more good from afar, and sets out only when it must.
    early = 0 if appraisal.can_shoot(model) else _LATE * scenario.rounds
    return scenario.hold if rounds_left <= max(_ROUNDS_A_MOVE * march, early) else ()
