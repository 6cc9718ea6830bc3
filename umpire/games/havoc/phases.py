"""The turn: Momentum, two phases, the Assault and the Swing. Only a model with a choice gets an action."""

from collections.abc import Callable

from umpire.engine import turns
from umpire.games.havoc import assault, breaking, tokens
from umpire.games.havoc.standing_orders import SWING_ORDER
from umpire.games.havoc.state import Battle, BattleState, Model, Play

FIRST, SECOND, ASSAULT, SWING = "Phase 1", "Phase 2", "The Assault", "The Swing"
LOCKED = "Locked in melee"
MOMENTUM_DIE = 6
_MODELS_AT_A_TIME = 6


def _open(play: Play, phase: str, order: list[int], actions: Callable[[Model], int] = lambda _: 1) -> None:
    quota = _MODELS_AT_A_TIME if phase in (FIRST, SECOND) else 0
    play.battle.open_phase(order, quota, phase, lambda model: actions(model) if model.fights else 0)


def initiative(play: Play) -> None:
    order = play.roll_initiative(MOMENTUM_DIE, what="Momentum")
    play.cite_house_rule("Momentum")
    play.battle.game_state = BattleState(bonuses=play.battle.game_state.bonuses)
    _open(play, FIRST, order)


def next_phase(play: Play) -> bool:
    battle, ground = play.battle, play.ground
    if battle.phase == LOCKED and not battle.game_state.phases_played:
        # An earlier release stopped for a locked melee before Phase 1, and a stored battle may be there.
        _open(play, FIRST, battle.order)
    elif battle.phase == FIRST:
        _open(play, SECOND, battle.order)
    elif battle.phase in (SECOND, LOCKED) and (locked := _next_to_ask(battle)):
        battle.game_state.phases_played = True
        _open(play, LOCKED, battle.order, lambda model: int(model in locked))
    elif battle.phase in (SECOND, LOCKED):
        # With no map, only a table's players know who is in contact, so any model may strike.
        _open(play, ASSAULT, battle.order, lambda m: int(not battle.field or bool(ground.foes_touching(m))))
    elif battle.phase == ASSAULT:
        _open_swing(play, lambda _: True)
    else:
        return False
    return True


def _next_to_ask(battle: Battle) -> set[Model]:
    """Return the models of the next side whose players have had no turn, and so no say in the Assault."""
    owed = turns.unasked(battle)
    sides = ({model for model in owed if model.side == side} for side in battle.order)
    return next(filter(None, sides), set())


def _open_swing(play: Play, stops: Callable[[Model], bool]) -> None:
    """Open the Swing, with an action for each token to every model that `stops` for it."""
    battle = play.battle
    battle.game_state.declared.clear()
    battle.game_state.bonuses.clear()
    _open(play, SWING, battle.order, lambda model: tokens.left(battle, model.side) * stops(model))


def play_unasked(play: Play) -> None:
    """Fight a chat game's Assault as soon as it opens, and go on to the Swing."""
    if play.battle.phase == ASSAULT:
        fought = assault.fight(play)
        _open_swing(play, lambda model: SWING_ORDER.stops(play.ground, model, fought))
        if not fought and not any(model.actions for model in play.battle.models):
            play.cite_house_rule("no Swing without an Assault")
        after_action(play)


def after_action(play: Play) -> None:
    breaking.break_beaten_sides(play)
    _withdraw_idle_actions(play)


def _withdraw_idle_actions(play: Play) -> None:
    """Take away the actions that hold no choice, so that nobody is called to the game for them."""
    battle = play.battle
    if battle.result or battle.phase not in (FIRST, SECOND, SWING):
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
