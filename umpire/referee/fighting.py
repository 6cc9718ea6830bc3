"""Commands for the fight itself."""

from umpire.engine import orders, turns
from umpire.engine.actions import Strike, Timing
from umpire.engine.map import Map
from umpire.engine.modifiers import spell
from umpire.engine.play import Play
from umpire.engine.state import Model, Modifiers, Order, Plan, square_of
from umpire.errors import Refusal
from umpire.referee.command import Command, require_not_conceded, require_started
from umpire.referee.rights import Rights
from umpire.text.words import listing


def record_done(play: Play, models: list[Model]) -> None:
    """Record that these models have given up what they had left."""
    kind = "deployed" if play.battle.deploying else "done" if len(models) == 1 else "all done"
    play.record(kind, models=listing(model.name for model in models))


class Act(Command, frozen=True, tag="Act"):
    order: Order

    def apply(self, play: Play, rights: Rights) -> None:
        battle, order = play.battle, self.order
        model, action = battle.model(order.model), orders.action_of(play.game, battle, order)
        rights.require_control(model)
        if action.timing is not Timing.ANY or isinstance(action, Strike):
            require_started(play)
            rights.clear_skips()
        if order.modifiers:
            # Nobody is asked to agree to what could not be done anyway.
            if why := orders.objection(play.ground, action, order, enforced=not battle.at_table):
                raise Refusal(why)
            targets = [] if order.target is None else [play.ground.target_of(order)]
            doing = " ".join(["have", model.name, action.key, *(target.name for target in targets)])
            weapon = f" ({order.choice})" if order.choice else ""
            rights.check_modifiers(order.modifiers, play.game.modifiers, doing + weapon, targets)
        if action.timing is Timing.TURN and not battle.at_table:
            # Carry on follows the latest thing that the player asked for.
            strike = action if isinstance(action, Strike) and not action.rare else None
            model.plan = Plan("attack", order.target, action=strike.way) if strike else None
        orders.carry_out(play, order)
        turns.advance(play)
        if action.timing is Timing.TURN and model.did and battle.can_act(model) and not battle.result:
            play.remark(f"{model.name} has {play.game.actions_left(model)}")


class Done(Command, frozen=True, tag="Done"):
    model: int | None = None

    def apply(self, play: Play, rights: Rights) -> None:
        battle = play.battle
        rights.require_taking_part()
        require_started(play)
        rights.clear_skips()
        chooser = rights.own(battle.able()) if battle.choice else []
        if battle.choice and not chooser:
            name = battle.able()[0].name
            raise Refusal(f"{name} has a choice to make first. Any order of yours settles it.")
        model = None if self.model is None else battle.model(self.model)
        # Closing a choice may roll dice, so any refusal comes first.
        if model and model not in chooser:
            self._require_an_activation(play, rights, model)
        orders.close_choice(play)
        if model is None:
            finished = turns.finish_turn(play, rights.own(battle.able()))
        elif chooser and not (model.actions and model.fights):
            finished = []
        else:
            turns.finish(play, model)
            finished = [model]
        if not finished and not chooser:
            whose = battle.sides[battle.to_act] if battle.to_act is not None else None
            raise Refusal(
                f"None of your models can act now. It is the turn of {whose}." if whose else orders.NO_ROUND
            )
        if finished:
            record_done(play, finished)

    def _require_an_activation(self, play: Play, rights: Rights, model: Model) -> None:
        rights.require_control(model)
        if play.battle.at_table and model.fights:
            if not model.actions:
                raise Refusal(f"{model.name} has nothing left to give up. /initiative begins the next round.")
        elif model.id not in play.battle.held and (why := orders.off_turn(play.battle, model)):
            raise Refusal(why)


class Wound(Command, frozen=True, tag="Wound"):
    model: int
    amount: int | None = None
    modifiers: Modifiers = {}

    def apply(self, play: Play, rights: Rights) -> None:
        model = play.battle.model(self.model)
        rights.require_taking_part()
        require_started(play)
        if not model.present:
            raise Refusal(f"{model.name} is out of the battle already.")
        stated = spell(self.modifiers, play.game.wound_modifiers)
        wish = f"wound {model.name}{_by(self.amount)}" + (f" ({stated})" if stated else "")
        rights.require_consent(wish, owners_of=[model])
        play.game.wound(play, model, self.amount, self.modifiers)


class Heal(Command, frozen=True, tag="Heal"):
    model: int
    amount: int | None = None

    def apply(self, play: Play, rights: Rights) -> None:
        model, ground = play.battle.model(self.model), play.ground
        rights.require_taking_part()
        require_started(play)
        require_not_conceded(model)
        was_out = model.state.out
        play.game.heal(play, model, self.amount)
        rights.require_consent(f"heal {model.name}{_by(self.amount)}", play.battle.sides_fighting())
        if was_out:
            ground.disengage(model)
        if isinstance(ground, Map) and not ground.is_free(model, square_of(model)):
            model.square = ground.nearest_free(model, ground.board.unpack(ground.board.standable))


def _by(amount: int | None) -> str:
    return f" by {amount}" if amount else ""
