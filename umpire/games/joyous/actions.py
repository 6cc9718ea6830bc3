"""What a figure can do with its activation: a move, and then a melee."""

from umpire.board import grid
from umpire.engine import orders
from umpire.engine.actions import Action, Declare, Move, Strike
from umpire.engine.state import Choice, Modifiers, Order, Where
from umpire.games.joyous.combat import Winner, earns_effect
from umpire.games.joyous.effects import DEFAULT_EFFECT, EFFECTS
from umpire.games.joyous.footwork import HAZARD, OBSTACLE
from umpire.games.joyous.profile import Profile
from umpire.games.joyous.state import Ground, Model, Play, State

ACTIVATION = 2
"""The actions in an activation. A move takes one, and anything else takes all that are left."""


def _move_inches(ground: Ground) -> int:
    return int(ground.battle.settings["move"])


def _knocked_down(model: Model) -> str | None:
    return f"{model.name} is knocked down, and must stand up first." if model.state.down else None


def _advantages(model: Model, foe: Model, around_foe: list[Model]) -> Modifiers:
    return {
        "reach": int(model.state.cornered is not None and model.state.cornered[0] == foe.id),
        "down": int(model.state.down),
        "friends": sum(other.side == model.side and other is not model for other in around_foe),
    }


class Attack(Strike[Profile, State]):
    """A melee. On a map it includes the move up to the foe, so that a whole activation is one choice."""

    cost = ACTIVATION
    where = Where.TABLE
    opens_choice = True

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        target = ground.target_of(order)
        return f"{'Move up and attack' if ground.cannot_reach(model, target) else 'Attack'} {target.name}"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return _knocked_down(model)

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if not model.did:
            return ground.cannot_reach(model, target, _move_inches(ground))
        if ground.cannot_reach(model, target):
            return f"{model.name} has moved, and is not in contact with {target.name}. Choose a foe that is."
        return None

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        if ground.in_contact(model, target):
            around = ground.foes_touching(model)
        else:
            around = ground.foes_around(model, ground.approach(model, target) or model.square)
        mine = _advantages(model, target, ground.foes_touching(target))
        theirs = _advantages(target, model, around)
        both = mine | {f"target {name}": value for name, value in theirs.items()}
        return {name: value for name, value in both.items() if value}

    def perform(self, play: Play, model: Model, order: Order) -> None:
        battle, ground, target = play.battle, play.ground, play.ground.target_of(order)
        if square := ground.approach(model, target):
            ground.move(model, Order("move", model.id, square=square), _move_inches(ground))
            play.show(f"{model.name} moves up to {grid.name(square)}")
        elif ground.foes_touching(model) and not ground.in_contact(model, target):
            ground.set_off(model)
        outcome = self.strike(play, model, target, order)
        if not battle.round:
            # A table that counts no rounds has Reach Advantage for one melee.
            for figure in (model, target):
                figure.change_state(cornered=None)
        if earns_effect(outcome):
            winner, loser = (model, target) if outcome.detail is Winner.ATTACKER else (target, model)
            battle.choice = Choice(winner.id, loser.id)


class ChatAttack(Attack):
    """A melee that never waits for the defender, whose Combat Effect is picked by its standing order."""

    where = Where.CHAT

    def perform(self, play: Play, model: Model, order: Order) -> None:
        super().perform(play, model, order)
        if play.battle.choice and play.battle.choice.model == order.target:
            play.cite_house_rule("a standing order picks the effect")
            orders.close_choice(play)


class Walk(Move[Profile, State]):
    house = "the length of a move"

    def inches(self, ground: Ground, model: Model) -> int:
        return _move_inches(ground)

    def unable(self, ground: Ground, model: Model) -> str | None:
        return _knocked_down(model)

    def untimely(self, ground: Ground, model: Model) -> str | None:
        return f"{model.name} has already moved. Attack, or use /done." if model.did else None


class Recovery(Action[Profile, State]):
    """An action that undoes a Combat Effect, and takes a whole activation."""

    cost = ACTIVATION

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if model.did:
            return f"That takes a whole activation, and {model.name} has moved. Wait for the next."
        return None


class StandUp(Recovery):
    key = "stand up"
    merit = 0.5
    readies = ("attack", "move")

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.state.down else f"{model.name} is not knocked down."

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.change_state(down=False)
        play.record(self.key, model)


class PickUp(Recovery):
    key = "pick up"
    label = "Pick up weapon"
    house = "picking up a weapon"
    merit = 0.2
    readies = ("attack",)

    def unable(self, ground: Ground, model: Model) -> str | None:
        return _knocked_down(model) if model.state.disarmed else f"{model.name} has dropped no weapon."

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.change_state(disarmed=False)
        play.record(self.key, model)


ACTIONS = (
    Attack(),
    ChatAttack(),
    Walk(),
    StandUp(),
    PickUp(),
    *EFFECTS,
    DEFAULT_EFFECT,
    Declare(OBSTACLE, "in front of an obstacle", instead_of=HAZARD),
    Declare(HAZARD, "in front of a hazard", instead_of=OBSTACLE),
)
