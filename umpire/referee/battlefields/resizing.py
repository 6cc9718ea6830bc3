"""Keeping a random map to the size of the forces while they gather."""

from umpire.engine.map import Map
from umpire.engine.play import Play, ground_of
from umpire.engine.state import Battlefield
from umpire.limits import MODELS
from umpire.referee import laying_out
from umpire.referee.battlefields import generating


def suit_forces(play: Play, side: int = 0, joining: int = 0) -> None:
    """Remake a random scenario for the models that have joined, and those now `joining` this side.

    One that has been edited, or played on, stays as it is.
    """
    battle, game, before = play.battle, play.game, play.battle.field
    if not before or battle.started or battle.hidden:
        return
    if not (recipe := generating.recipe_of(game, before.text)):
        return
    if any(model.square not in before.scenario.sides[model.side].zone for model in battle.models):
        return
    counts = [sum(model.side == it for model in battle.models) + joining * (it == side) for it in (0, 1)]
    if not 0 < sum(counts) <= MODELS or max(counts) == MODELS:
        return
    # A side that has yet to join is taken to match the other.
    sizes = counts[0] or counts[1], counts[1] or counts[0]
    if sizes == recipe.sizes:
        return
    battle.field = Battlefield(generating.write(game, recipe._replace(sizes=sizes)))
    scenario = battle.field.scenario
    play.ground = ground = ground_of(game, battle)
    assert isinstance(ground, Map)
    if (scenario.board, scenario.sides[0].zone) == (before.scenario.board, before.scenario.sides[0].zone):
        return
    laying_out.lay_out(play, scenario)
    ground.occupants.clear()
    for model in battle.models:
        ground.deploy(model)
    ground.refresh()
    play.remark("the map has been redrawn to suit the size of the forces")
