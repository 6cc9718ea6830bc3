"""What a Karasudo model can spend its Actions on."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.board import grid
from umpire.engine.actions import Action, Declare, Move, Strike, Timing, imagined, resolve_attack
from umpire.engine.map import Map
from umpire.engine.state import Modifiers, Order
from umpire.games.karasudo.phases import leader
from umpire.games.karasudo.profile import Profile
from umpire.games.karasudo.state import Ground, Model, Play, State

_COVERS = ("target cover", "target heavy cover")
_EVERY_ACTION = 100
"""A cost that is more than any model has."""


def _moves_for(inches: int, model: Model) -> int:
    return max(1, -(-inches // model.profile.agility))


def _stride(model: Model) -> int:
    """How far its remaining Actions take it. At a table it may have none, and moves all the same."""
    return model.profile.agility * (model.actions or model.profile.actions)


def _only_moved(model: Model) -> bool:
    return all(action == "move" for action in model.did)


def _setting_out(model: Model) -> Model:
    """The model, on the square where its activation began."""
    return imagined(model, model.trail[0]) if model.did and model.trail else model


class Attack(Strike[Profile, State]):
    ignores = _COVERS

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return model.profile.melee_weapons or ("",)

    def usual_weapon(self, ground: Ground, model: Model, stated: Modifiers) -> str:
        return "" if "unarmed" in stated else super().usual_weapon(ground, model, stated)

    def misstated(self, target: Model, order: Order) -> str | None:
        if order.choice and "unarmed" in order.modifiers:
            return f"“unarmed” does not go with weapon:{order.choice}. Leave one of the two out."
        return super().misstated(target, order)


class Brawl(Strike[Profile, State]):
    """An attack with `unarmed`, for the menus."""

    key = "brawl"
    unasked = False

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        return f"Brawl with {ground.target_of(order).name} (unarmed)"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.profile.melee_weapons else f"{model.name} always fights unarmed. Attack."


class Shoot(Strike[Profile, State]):
    key = "shoot"
    melee = False
    ignores = ("unarmed",)
    rivals = (_COVERS,)

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return model.profile.missile_weapons

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.profile.missile_weapons else f"{model.name} has no missile weapon."

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        weapon = model.profile.weapon(choice)
        return ground.cannot_shoot(model, target, weapon.range if weapon else 0)

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        return {f"target {cover}": 1 for cover in ("cover", "heavy cover") if ground.stands_in(target, cover)}


class Charge(Attack):
    """Every Action goes on moving, and the attack is free."""

    key = "charge"
    cost = _EVERY_ACTION

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if not _only_moved(model):
            return f"A charge takes every Action as a move, and {model.name} has done something else. Attack."
        if isinstance(ground, Map) and ground.foes_touching(_setting_out(model)):
            return f"{model.name} began in contact, and so cannot charge (our reading). Attack, or move."
        return None

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        # A move up to the foe may have been the first of the charge.
        if ground.in_contact(model, target) and not model.did:
            return f"{model.name} is already in contact with {target.name}. Attack, or move away first."
        return ground.cannot_reach(model, target, _stride(model))

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        return {"charge": model.profile.actions - 1}

    def perform(self, play: Play, model: Model, order: Order) -> None:
        ground, target = play.ground, play.ground.target_of(order)
        matchup = self.matchup(ground, model, target, order)
        if not (isinstance(ground, Map) and ground.in_contact(model, target)):
            ground.move(model, order, _stride(model))
        play.show(f"{model.name} charges" + (f" to {grid.name(model.square)}" if model.square else ""))
        resolve_attack(play, model, target, matchup)
        model.actions = 0


class Walk(Move[Profile, State]):
    """On a map, one order takes as many Actions as the distance needs."""

    def inches(self, ground: Ground, model: Model) -> int:
        return _stride(model) if isinstance(ground, Map) else model.profile.agility

    def perform(self, play: Play, model: Model, order: Order) -> None:
        ground = play.ground
        if not isinstance(ground, Map):
            super().perform(play, model, order)
            return
        may_charge = model.actions and not CHARGE.untimely(ground, model)
        path = ground.route(model, order, _stride(model))
        moves = _moves_for(ground.cost(model, path[-1]), model)
        met = ground.foes_around(model, path[-1])
        if may_charge and met and moves >= model.actions:
            foe = next((foe for foe in met if foe.id == order.target), met[0])
            ground.walk(model, path)
            model.did += ("move",)
            CHARGE.perform(play, model, Order("charge", model.id, foe.id, CHARGE.choices(ground, model)[0]))
        else:
            super().perform(play, model, order)
            model.actions -= moves - 1


class Other(Action[Profile, State]):
    """The author lets an Action be anything. The players say what, in a note."""

    key = "other"
    label = "Other Action"

    def perform(self, play: Play, model: Model, order: Order) -> None:
        play.record(self.key, model)


class Lead(Action[Profile, State]):
    key = "lead"
    label = "Make leader"
    timing = Timing.ANY
    cost = 0

    def unable(self, ground: Ground, model: Model) -> str | None:
        now = leader(ground.battle.fighting_models(model.side))
        if now is model:
            return f"{model.name} already leads."
        if now.profile.rating("Leadership") and not model.profile.rating("Leadership"):
            return f"{now.name} has Leadership, and so leads while it stands."
        return None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        for friend in play.battle.models:
            if friend.side == model.side:
                friend.standing_orders.pop(self.key, None)
        model.standing_orders[self.key] = "yes"
        play.record(self.key, model, side=play.battle.sides[model.side])


class LoseShield(Action[Profile, State]):
    key = "lose shield"
    timing = Timing.ANY
    cost = 0

    def unable(self, ground: Ground, model: Model) -> str | None:
        has_one = model.profile.rating("Shield") and not model.state.shield_lost
        return None if has_one else f"{model.name} has no shield to lose."

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.state = replace(model.state, shield_lost=True)
        play.record(self.key, model)


CHARGE = Charge()
ACTIONS = (
    Attack(),
    CHARGE,
    Shoot(),
    Brawl(),
    Walk(),
    Other(),
    Declare("cover", "in cover", instead_of="heavy cover"),
    Declare("heavy cover", "in heavy cover", instead_of="cover"),
    Lead(),
    LoseShield(),
)
