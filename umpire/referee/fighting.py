"""Commands for the fight itself."""

from umpire.battle import orders, turns
from umpire.battle.map import Map, square_of
from umpire.battle.play import Play
from umpire.battle.state import Battle, Model, Modifiers, Order
from umpire.errors import Refusal
from umpire.games.actions import Strike, Timing
from umpire.games.modifiers import spell
from umpire.referee.command import Command, under_way
from umpire.referee.rights import Rights
from umpire.words import count, listing


def _present(rights: Rights) -> None:
    """Playing on wipes out the turns that were skipped."""
    if player := rights.battle.players.get(rights.caller.id):
        player.skips = 0


class Act(Command, frozen=True):
    order: Order

    def apply(self, play: Play, rights: Rights) -> None:
        battle, order = play.battle, self.order
        model, action = battle.model(order.model), orders.action_of(play.game, battle, order)
        rights.commands(model)
        if action.timing is not Timing.ANY or isinstance(action, Strike):
            under_way(play)
            _present(rights)
        if order.modifiers:
            # Nobody is asked to agree to what could not be done anyway.
            if why := orders.objection(play.ground, action, order, enforced=not battle.at_table):
                raise Refusal(why)
            aimed = f" {play.ground.target_of(order).name}" if order.target is not None else ""
            rights.stating(order.modifiers, play.game.modifiers, f"have {model.name} {action.key}{aimed}")
        orders.carry_out(play, order)
        turns.settle(play)
        if action.timing is Timing.TURN and model.did and battle.can_act(model) and not battle.result:
            play.remark(f"{model.name} has {play.game.actions_left(model)}")


def followers(battle: Battle) -> list[Model]:
    """The models that could be given the last order too."""
    last = battle.last
    if not last or last.model not in battle.activated or battle.choice or battle.quota == 1:
        return []
    player = battle.model(last.model).player
    return [model for model in battle.able() if model.player == player and model.id != last.model]


class SameForTheRest(Command, frozen=True):
    def apply(self, play: Play, rights: Rights) -> None:
        battle, last = play.battle, play.battle.last
        rights.taking_part()
        rest = rights.own(followers(battle))
        if not last or not rest:
            raise Refusal("Give one of your models an order first. The rest can then follow it.")
        action, followed = orders.action_of(play.game, battle, last), 0
        for model in rest:
            if order := orders.like(play.ground, action, last, model):
                orders.carry_out(play, order)
                orders.close_choice(play)
                followed += 1
        if not followed:
            raise Refusal(
                f"None of the rest can {action.key} now. Give them orders one by one, or use /done."
            )
        battle.last = None
        play.remark(f"{action.label}: the same for {count(followed, 'model')}")


class Done(Command, frozen=True):
    model: int | None = None

    def apply(self, play: Play, rights: Rights) -> None:
        battle = play.battle
        rights.taking_part()
        under_way(play)
        _present(rights)
        chooser = rights.own(battle.able()) if battle.choice else []
        orders.close_choice(play)
        if self.model is None:
            finished = turns.finish_turn(play, rights.own(battle.able()))
        else:
            finished = [self._finish(play, rights, battle.model(self.model))]
        if not finished and not chooser:
            whose = battle.sides[battle.to_act] if battle.to_act is not None else None
            raise Refusal(
                f"None of your models can act now. It is the turn of {whose}." if whose else orders.NO_ROUND
            )
        if battle.deploying:
            play.say(f"Deployed: {listing(model.name for model in finished)}")
        elif finished:
            play.say(
                f"{listing(model.name for model in finished)} {'is' if len(finished) == 1 else 'are'} done"
            )

    def _finish(self, play: Play, rights: Rights, model: Model) -> Model:
        rights.commands(model)
        waived = play.battle.at_table and model.fights and model.actions
        if not waived and (why := orders.off_turn(play.battle, model)):
            raise Refusal(why)
        turns.finish(play, model)
        return model


class Wound(Command, frozen=True):
    model: int
    amount: int | None = None
    modifiers: Modifiers = {}

    def apply(self, play: Play, rights: Rights) -> None:
        model = play.battle.model(self.model)
        rights.taking_part()
        under_way(play)
        if not model.present:
            raise Refusal(f"{model.name} is out of the battle already.")
        stated = spell(self.modifiers, play.game.wound_modifiers)
        rights.consent(f"wound {model.name}{_by(self.amount)}{f' ({stated})' if stated else ''}")
        play.game.wound(play, model, self.amount, self.modifiers)


class Heal(Command, frozen=True):
    model: int
    amount: int | None = None

    def apply(self, play: Play, rights: Rights) -> None:
        model, ground = play.battle.model(self.model), play.ground
        rights.taking_part()
        under_way(play)
        if model.conceded:
            raise Refusal(f"{model.name} has conceded, and is out of the battle. Only /undo takes that back.")
        was_out = model.state.out
        play.game.heal(play, model, self.amount)
        rights.consent(f"heal {model.name}{_by(self.amount)}")
        if was_out:
            ground.disengage(model)
        if isinstance(ground, Map) and not ground.is_free(model, square_of(model)):
            model.square = ground.nearest_free(model, ground.board.unpack(ground.board.standable))


def _by(amount: int | None) -> str:
    return f" by {amount}" if amount else ""
