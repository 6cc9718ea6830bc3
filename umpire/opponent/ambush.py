"""When the bot brings its own hidden models out."""

from umpire.board import grid
from umpire.engine import hiding, ranges
from umpire.engine.map import Map
from umpire.engine.play import Play
from umpire.engine.state import BOT, Hidden, Model, square_of
from umpire.limits import MODELS


def spring(play: Play, side: int) -> None:
    """Show each that could attack an enemy now. Once half the battle has gone, show them all."""
    battle, ground = play.battle, play.ground
    own = [it for it in battle.hidden if it.model.side == side and not it.round]
    if not own or battle.deploying or battle.choice or hiding.runner(battle, own[0].model) != BOT:
        return
    foes = battle.foes(own[0].model)
    for hidden in own:
        waits = isinstance(ground, Map) and _waits(play, ground, hidden, foes)
        if hidden.model.player == BOT and not waits and len(battle.models) < MODELS:
            hiding.reveal(play, hidden)


def _waits(play: Play, ground: Map, hidden: Hidden, foes: list[Model]) -> bool:
    battle, model = play.battle, hidden.model
    if not model.square or battle.round * 2 > ground.scenario.rounds:
        return False
    kind = play.game, tuple(battle.settings.items()), model.sheet, model.state
    inches = max(ranges.travel(*kind), ranges.attack_range(*kind).shot or 0)
    return all(grid.distance(model.square, square_of(foe)) * ground.square_inches > inches for foe in foes)
