"""What the map of a battle shows."""

from collections.abc import Sequence

from umpire.board.grid import Square
from umpire.board.scene import SIDE_STYLES, Scene, Token, side_styles
from umpire.engine import orders
from umpire.engine.actions import Move
from umpire.engine.buildings import scenario_now
from umpire.engine.game import Game
from umpire.engine.map import Map
from umpire.engine.report import Fact
from umpire.engine.state import Model, square_of


def scene(
    game: Game,
    ground: Map,
    active: Model | None,
    whole: bool = False,
    numbered: Sequence[Square] = (),
    recent: Sequence[Fact] = (),
) -> Scene:
    """Gather what the map shows. `numbered` are the places in the menu, and `recent` has the latest blows."""
    # owner: MAP
    battle, scenario = ground.battle, scenario_now(ground.battle)
    styles = [SIDE_STYLES.index(style) for style in side_styles(battle.sides)]
    tokens = tuple(
        Token(
            square_of(model),
            styles[model.side],
            model.tag,
            model.name,
            game.strength(model.profile, model.state),
            spent=battle.is_spent(model),
            active=model is active,
            fixture=model.sheet.fixture,
            trail=model.trail,
        )
        for model in battle.models
        if model.present
    )
    placing = battle.deploying or not battle.started
    return Scene(
        ground.board,
        tokens,
        reach=_reach(game, ground, active) if active and not placing else (),
        objective=(*scenario.hold, *(square for side in scenario.sides for square in side.goal)),
        zones=tuple(zip(styles, (side.zone for side in scenario.sides), strict=True)) if placing else (),
        open_doors=ground.open_doors,
        whole=whole or placing,
    )


def _reach(game: Game, ground: Map, model: Model) -> tuple[Square, ...]:
    moves = (action for action in game.actions_in(ground.battle) if isinstance(action, Move))
    enforced = not ground.battle.at_table
    lengths = [it.inches(ground, model) for it in moves if not orders.why_not(ground, model, it, enforced)]
    return tuple(ground.free_within(model, max(lengths))) if lengths else ()
