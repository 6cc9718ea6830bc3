"""What a Karasudo model can spend its Actions on."""

from collections.abc import Sequence
from math import ceil
from typing import cast

from umpire.board import grid
from umpire.engine.actions import Action, Declare, Move, Strike, Timing
from umpire.engine.map import Map
from umpire.engine.resolving import resolve_attack
from umpire.engine.state import Modifiers, Order, Where, square_of
from umpire.games.karasudo.combat import COVER_BONUS
from umpire.games.karasudo.phases import leader
from umpire.games.karasudo.profile import Profile
from umpire.games.karasudo.state import Ground, Model, Play, State


def _inches_left(model: Model) -> int:
    """Return how far its remaining Actions take it. At a table it may have none, and moves all the same."""
    return model.profile.agility * (model.actions or model.profile.actions)


class Attack(Strike[Profile, State]):
    ignores = tuple(COVER_BONUS)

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
    rare = True

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        return f"Brawl with {ground.target_of(order).name} (unarmed)"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.profile.melee_weapons else f"{model.name} always fights unarmed. Attack."


class Shoot(Strike[Profile, State]):
    key = "shoot"
    melee = False
    ignores = ("unarmed",)
    rivals = (("target cover", "target heavy cover"),)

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
    """A free attack, earned by spending every Action on moving."""

    key = "charge"
    cost = 100  # More than any model has.
    where = Where.NO_MAP

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if any(action != "move" for action in model.did):
            return f"A charge takes every Action as a move, and {model.name} has done something else. Attack."
        return None

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        # A move up to the foe may have been the first of the charge.
        if ground.in_contact(model, target) and not model.did:
            return f"{model.name} is already in contact with {target.name}. Attack, or move away first."
        return ground.cannot_reach(model, target, _inches_left(model))

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        return {"charge": model.profile.actions - 1}

    def perform(self, play: Play, model: Model, order: Order) -> None:
        target = play.ground.target_of(order)
        matchup = self.matchup(play.ground, model, target, order)
        play.ground.charge(model, order, _inches_left(model))
        play.show(self.announcement(model))
        resolve_attack(play, model, target, matchup)

    def announcement(self, model: Model) -> str:
        return f"{model.name} charges"


class MapCharge(Charge):
    where = Where.MAP

    def untimely(self, ground: Ground, model: Model) -> str | None:
        start = model.trail[0] if model.did and model.trail else model.square
        held = f"{model.name} began in contact, and so cannot charge (our reading). Attack, or move."
        return super().untimely(ground, model) or (held if ground.foes_around(model, start) else None)

    def announcement(self, model: Model) -> str:
        return f"{model.name} charges to {grid.name(square_of(model))}"


class Walk(Move[Profile, State]):
    where = Where.NO_MAP

    def inches(self, ground: Ground, model: Model) -> int:
        return model.profile.agility


class MapWalk(Move[Profile, State]):
    """A move that takes as many Actions as it needs. If it takes them all to reach a foe, it is a charge."""

    where = Where.MAP

    def inches(self, ground: Ground, model: Model) -> int:
        return _inches_left(model)

    def pace(self, ground: Ground, model: Model) -> int:
        return model.profile.agility

    def perform(self, play: Play, model: Model, order: Order) -> None:
        ground, charge = cast(Map[Profile, State], play.ground), MapCharge()
        path = ground.route(model, order, _inches_left(model))
        moves = max(1, ceil(ground.cost(model, path[-1]) / model.profile.agility))
        met = ground.foes_around(model, path[-1])
        if met and 0 < model.actions <= moves and not charge.untimely(ground, model):
            foe = next((foe for foe in met if foe.id == order.target), met[0])
            ground.walk(model, path)
            model.did += ("move",)
            charge.perform(play, model, Order("charge", model.id, foe.id, charge.choices(ground, model)[0]))
        else:
            super().perform(play, model, order)
        model.actions -= moves - self.cost


class Other(Action[Profile, State]):
    """Anything else, as the author allows. The players say what, in a note."""

    key = "other"
    label = "Other Action"
    rare = True

    def perform(self, play: Play, model: Model, order: Order) -> None:
        play.record(self.key, model)


class Lead(Action[Profile, State]):
    key = "lead"
    label = "Make leader"
    rare = True
    timing = Timing.ANY

    def unable(self, ground: Ground, model: Model) -> str | None:
        if (current := leader(ground.battle.fighting_models(model.side))) is model:
            return f"{model.name} already leads."
        if current.profile.rating("Leadership") and not model.profile.rating("Leadership"):
            return f"{current.name} has Leadership, and so leads while it stands."
        return None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        for friend in play.battle.models:
            if friend.side == model.side:
                friend.standing_orders.pop(self.key, None)
        model.standing_orders[self.key] = "yes"
        play.record(self.key, model, side=play.battle.sides[model.side])


class LoseShield(Action[Profile, State]):
    key = "lose shield"
    rare = True
    timing = Timing.ANY

    def unable(self, ground: Ground, model: Model) -> str | None:
        has_one = model.profile.rating("Shield") and not model.state.shield_lost
        return None if has_one else f"{model.name} has no shield to lose."

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.change_state(shield_lost=True)
        play.record(self.key, model)


ACTIONS = (
    Attack(),
    Charge(),
    MapCharge(),
    Shoot(),
    Brawl(),
    Walk(),
    MapWalk(),
    Other(),
    Declare("cover", "in cover", instead_of="heavy cover"),
    Declare("heavy cover", "in heavy cover", instead_of="cover"),
    Lead(),
    LoseShield(),
)
