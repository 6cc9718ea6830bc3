"""The game master's orders to a model whose turn it is not."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from umpire.dice.sources import RandomDice
from umpire.engine import hiding, orders
from umpire.engine.actions import Timing
from umpire.engine.game import Game
from umpire.engine.play import Play
from umpire.engine.state import Battle, Hidden, Model, Order, copy_of
from umpire.errors import Refusal
from umpire.referee.command import Command, require_started
from umpire.referee.fighting import Act
from umpire.referee.gm import references
from umpire.referee.rights import Rights

_LEAST_LENT = 2
"""With fewer actions, some games take it that the model has already moved."""


def is_out_of_turn(battle: Battle, model: Model) -> bool:
    """Say whether an order to this model would be an extra one. A table takes orders at any time."""
    running = battle.started and not (battle.at_table or battle.deploying or battle.choice)
    return running and model.fights and not battle.can_act(model)


@contextmanager
def own_turn(game: Game, battle: Battle, model: Model) -> Iterator[None]:
    """Give a model that is out of turn a fresh activation, and afterwards put the turn back as it was."""
    if not is_out_of_turn(battle, model):
        yield
        return
    turn = battle.to_act, battle.activated, battle.last, battle.held, battle.passed
    activations = [(other, other.actions, other.did) for other in battle.models]
    # A game may take the others' actions away once one model has acted, so they are put aside.
    for other in battle.models:
        other.actions = 0
    battle.to_act, battle.activated, battle.held, model.did = model.side, [], [], ()
    model.actions = max(_LEAST_LENT, *(action.cost for action in game.actions))
    try:
        yield
    finally:
        battle.to_act, battle.activated, battle.last, battle.held, battle.passed = turn
        for other, actions, did in activations:
            other.actions, other.did = actions, did


def in_sight(play: Play, rights: Rights, reference: int) -> Model:
    """Return the model that is to act. A hidden one shows itself."""
    found = references.subject(rights, reference)
    return hiding.reveal(play, found) if isinstance(found, Hidden) else found


def rehearse(game: Game, rights: Rights, reference: int) -> tuple[Play, Model]:
    """Return a copy of the battle with the model in sight, for reading or listing its orders."""
    copied = Rights(copy_of(rights.battle, with_hidden=True), rights.caller)
    play = Play(game, copied.battle, RandomDice())
    return play, in_sight(play, copied, reference)


class ExtraOrder(Command, frozen=True, tag="ExtraOrder"):
    """An order to any model. In the model's turn it is an ordinary one, and otherwise it costs nothing."""

    order: Order
    """Its model is a reference, so it may be a hidden one."""

    def apply(self, play: Play, rights: Rights) -> None:
        rights.require_game_master("give any model an order")
        game, battle, order = play.game, play.battle, self.order
        model, action = in_sight(play, rights, order.model), orders.action_of(game, battle, order)
        order = replace(order, model=model.id)
        if action.timing is not Timing.ANY:
            require_started(play)
        if battle.choice and action.timing is Timing.TURN and not battle.can_act(model):
            raise Refusal(f"{battle.able()[0].name} has a choice to make first.")
        if not is_out_of_turn(battle, model):
            Act(order).apply(play, rights)
            return
        with own_turn(game, battle, model):
            orders.carry_out(play, order)
        rights.small_print.append(
            "ordered by the game master" + ", out of turn" * (action.timing is Timing.TURN)
        )
