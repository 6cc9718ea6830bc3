"""A building on fire: telling the players, and getting everyone out."""

from umpire.board import grid
from umpire.board.areas import area_name
from umpire.engine import buildings
from umpire.engine.state import square_of
from umpire.games.samurai.state import Model, Play, as_map

FLIGHT_INCHES = 13
"""The least that a Move, a Run and a Sprint cover, so that fleeing needs no die."""
_HOUSE = "what a fire does on a map"


def announce(play: Play, door: Model) -> None:
    """Record which squares burn behind this door, and how the battle can now be won."""
    if not (building := buildings.squares_of(play.battle, door)):
        play.remark("No building is marked on a map here, so the running is left to you")
        return
    play.cite_house_rule(_HOUSE)
    play.record("building on fire", None, door, area=area_name(building))
    play.show(buildings.scenario_now(play.battle).terms_in(play.game.round_word.lower()))


def evacuate(play: Play, side: int) -> None:
    """Move this side's figures out of any burning building. It takes their whole card."""
    if not (fire := buildings.on_fire(play.battle)):
        return
    play.remark(f"On fire: {area_name(fire)}")
    ground = as_map(play.ground)
    outside = ground.board.unpack(ground.board.standable & ~ground.board.pack(fire))
    for model in play.battle.fighting_models(side):
        if model.square not in fire or not model.actions:
            continue
        reach = ground.reach(model)
        # One that is hemmed in keeps its actions, to fight its way out.
        if not (way_out := reach.nearest(square for square in outside if square not in ground.occupants)):
            continue
        within = set(ground.free_within(model, FLIGHT_INCHES))
        end = next((square for square in reversed(reach.path(way_out)) if square in within), square_of(model))
        ground.walk(model, reach.path(end))
        model.actions, model.did = 0, ("move",)
        model.change_state(climbed=0)
        play.cite_house_rule(_HOUSE)
        play.record("flee", model, square=grid.name(end))
