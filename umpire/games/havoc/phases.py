"""The turn: Momentum, two phases, the Assault and the Swing. Only a model with a choice gets an action."""

from collections.abc import Callable

from umpire.games.havoc import assault, tokens
from umpire.games.havoc.standing import SWING_ORDER
from umpire.games.havoc.state import BattleState, Model, Play

FIRST, SECOND, ASSAULT, SWING = "Phase 1", "Phase 2", "The Assault", "The Swing"
LOCKED = "Locked in melee"
_AT_A_TIME = 6
_MOST_UNASKED = 16


def _open(play: Play, phase: str, order: list[int], actions: Callable[[Model], int]) -> None:
    for model in play.battle.models:
        model.actions, model.did = actions(model) if model.fights else 0, ()
    play.battle.open_phase(order, quota=_AT_A_TIME if phase in (FIRST, SECOND) else 0, name=phase)


def initiative(play: Play) -> None:
    battle = play.battle
    order = play.roll_off(6, {side: [] for side in battle.sides_fighting()}, "Momentum")
    play.cite_house_rule("Momentum")
    play.say(f"Turn {battle.round}: Momentum to {battle.sides[order[0]]}")
    battle.game_state = BattleState()
    if _running_away(play):
        _open(play, LOCKED, order, lambda model: int(model.side == order[0]))
    else:
        _open(play, FIRST, order, lambda _: 1)


def _running_away(play: Play) -> bool:
    """With nobody free to move, Assault follows Assault unasked, and might never end."""
    free = (m for m in play.battle.models if m.fights and m.profile.mov and not play.ground.foes_touching(m))
    return play.things_done > _MOST_UNASKED and not any(free)


def next_phase(play: Play) -> bool:
    battle, ground = play.battle, play.ground

    def blows(model: Model) -> int:
        """With no map, only the table knows who is in contact."""
        return 1 if not battle.field or ground.foes_touching(model) else 0

    if battle.phase == LOCKED:
        _open(play, FIRST, battle.order, lambda _: 1)
    elif battle.phase == FIRST:
        _open(play, SECOND, battle.order, lambda _: 1)
    elif battle.phase == SECOND and battle.at_table:
        _open(play, ASSAULT, battle.order, blows)
    elif battle.phase != SWING:
        fought = battle.at_table or assault.fight(play)
        battle.game_state.declared.clear()
        _open(
            play,
            SWING,
            battle.order,
            lambda model: tokens.left(battle, model.side) * SWING_ORDER.wanted(ground, model, fought),
        )
        if not fought and not any(model.actions for model in battle.models):
            play.cite_house_rule("no Swing without an Assault")
    else:
        return False
    return True


def after_action(play: Play) -> None:
    """Takes away the actions that hold no choice, so that nobody is called to the game for them."""
    battle = play.battle
    if battle.phase not in (FIRST, SECOND, SWING):
        return
    for model in battle.models:
        if not (model.actions and model.fights):
            continue
        if battle.phase == SWING:
            model.actions = min(model.actions, tokens.left(battle, model.side))
        if play.ground.foes_touching(model):
            model.actions = 0
            # Preparing is all that is left to it, and costs nothing.
            if model.profile.magus and battle.phase != SWING and tokens.augmentation(battle, model) is None:
                tokens.prepare(play, model)
