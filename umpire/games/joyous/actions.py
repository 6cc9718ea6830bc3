"""What a figure can do with its activation: a move, and then a melee."""

from msgspec.structs import replace

from umpire.board import grid
from umpire.board.grid import Square
from umpire.engine import orders
from umpire.engine.actions import Action, Declare, Move, Strike
from umpire.engine.map import Map
from umpire.engine.state import Choice, Modifiers, Order
from umpire.games.joyous.combat import Winner, earns_effect
from umpire.games.joyous.effects import EFFECTS, FAVOURITE
from umpire.games.joyous.footwork import HAZARD, OBSTACLE
from umpire.games.joyous.profile import Profile
from umpire.games.joyous.state import Ground, Model, Play, State

ACTIVATION = 2
"""A move takes half of it, and anything else takes all that is left."""


def _stride(ground: Ground) -> int:
    return int(ground.battle.settings["move"])


def _fallen(model: Model) -> str | None:
    return f"{model.name} is knocked down, and must stand up first." if model.state.down else None


def _approach(ground: Ground, model: Model, target: Model) -> Square | None:
    """Where it would step up to, if it is on a map and not yet in contact."""
    if isinstance(ground, Map) and not ground.in_contact(model, target):
        return ground.beside(model, target)
    return None


def _around(ground: Ground, model: Model, target: Model) -> list[Model]:
    """The foes that it will be in contact with, once it has gone up to the target."""
    if not isinstance(ground, Map):
        return ground.foes_touching(model) if ground.in_contact(model, target) else []
    square = _approach(ground, model, target)
    return ground.foes_around(model, square) if square else ground.foes_touching(model)


def _edge(model: Model, foe: Model, around_foe: list[Model]) -> Modifiers:
    return {
        "reach": int(model.state.cornered is not None and model.state.cornered[0] == foe.id),
        "down": int(model.state.down),
        "friends": sum(other.side == model.side and other is not model for other in around_foe),
    }


class Attack(Strike[Profile, State]):
    """On a map it takes in the move up to the foe, so that a whole activation is one choice."""

    cost = ACTIVATION

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        target = ground.target_of(order)
        apart = isinstance(ground, Map) and not ground.in_contact(model, target)
        return f"{'Move up and attack' if apart else 'Attack'} {target.name}"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return _fallen(model)

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if not model.did:
            return ground.cannot_reach(model, target, _stride(ground))
        if ground.cannot_reach(model, target):
            return f"{model.name} has moved, and is not in contact with {target.name}. Choose a foe that is."
        return None

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        mine = _edge(model, target, ground.foes_touching(target))
        theirs = _edge(target, model, _around(ground, model, target))
        both = mine | {f"target {name}": value for name, value in theirs.items()}
        return {name: value for name, value in both.items() if value}

    def perform(self, play: Play, model: Model, order: Order) -> None:
        battle, ground, target = play.battle, play.ground, play.ground.target_of(order)
        if isinstance(ground, Map) and (square := _approach(ground, model, target)):
            ground.walk(model, ground.reach(model).path(square))
            play.show(f"{model.name} moves up to {grid.name(square)}")
        elif ground.foes_touching(model) and not ground.in_contact(model, target):
            ground.set_off(model)
        outcome = self.strike(play, model, target, order)
        if not battle.round:
            # A table that counts no rounds has Reach Advantage for one melee.
            for fighter in (model, target):
                fighter.state = replace(fighter.state, cornered=None)
        if not earns_effect(outcome):
            return
        winner, loser = (model, target) if outcome.detail is Winner.ATTACKER else (target, model)
        battle.choice = Choice(winner.id, loser.id)
        if winner is target and not battle.at_table:
            play.cite_house_rule("a standing order picks the effect")
            orders.close_choice(play)


class Walk(Move[Profile, State]):
    house = "the length of a move"

    def inches(self, ground: Ground, model: Model) -> int:
        return _stride(ground)

    def unable(self, ground: Ground, model: Model) -> str | None:
        return _fallen(model)

    def untimely(self, ground: Ground, model: Model) -> str | None:
        return f"{model.name} has already moved. Attack, or use /done." if model.did else None


class Recovery(Action[Profile, State]):
    """It takes a whole activation."""

    cost = ACTIVATION

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if model.did:
            return f"That takes a whole activation, and {model.name} has moved. Wait for the next."
        return None


class StandUp(Recovery):
    key = "stand up"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.state.down else f"{model.name} is not knocked down."

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        return 0.5

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.state = replace(model.state, down=False)
        play.record(self.key, model)


class PickUp(Recovery):
    key = "pick up"
    label = "Pick up weapon"
    house = "picking up a weapon"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return _fallen(model) if model.state.disarmed else f"{model.name} has dropped no weapon."

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        return 0.2

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.state = replace(model.state, disarmed=False)
        play.record(self.key, model)


STAND_UP = StandUp()
ACTIONS = (
    Attack(),
    Walk(),
    STAND_UP,
    PickUp(),
    *EFFECTS,
    FAVOURITE,
    Declare(OBSTACLE, "in front of an obstacle", instead_of=HAZARD),
    Declare(HAZARD, "in front of a hazard", instead_of=OBSTACLE),
)
