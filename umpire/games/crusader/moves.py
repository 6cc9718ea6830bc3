"""Moving, marching and fleeing. Only a charge makes contact."""

from typing import cast

from umpire.board import grid
from umpire.board.grid import Square
from umpire.dice.requests import Die
from umpire.engine.actions import Action, Move, StandingOrder, Timing, held_in_melee
from umpire.engine.report import die_sum
from umpire.engine.state import Order, Where, square_of
from umpire.engine.wording import Movement
from umpire.games.crusader.profile import Profile
from umpire.games.crusader.state import Ground, Map, Model, Play, State, unit_of

_MARCH_CLEARANCE = 8
_MARCH_RULE = f"march ends over {_MARCH_CLEARANCE}″ from every enemy (house rule)."


class NotInMelee(Action[Profile, State]):
    """An action that a unit in melee may not take."""

    def untimely(self, ground: Ground, model: Model) -> str | None:
        return held_in_melee(ground, model, "can only fight (house rule).")


class _Walk(NotInMelee, Move[Profile, State]):
    def inches(self, ground: Ground, model: Model) -> int:
        return model.profile.double_move if self.key == "march" else model.profile.move


class Walk(_Walk):
    where = Where.NO_MAP

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if target.side != model.side:
            return f"Only a charge makes contact (house rule). Charge {target.name}, or move elsewhere."
        return super().out_of_reach(ground, model, target, choice)


class March(Walk):
    key = "march"


class MapWalk(_Walk):
    where = Where.MAP

    def too_near(self, ground: Ground, model: Model, square: Square) -> str | None:
        """Return why the square is too near the enemy for this move to end on, if it is."""
        if not (foes := ground.foes_around(model, square)):
            return None
        return f"{grid.name(square)} touches {foes[0].name}, and only a charge makes contact (house rule)."

    def too_far(self, ground: Map, model: Model, square: Square) -> str | None:
        why = self.too_near(ground, model, square)
        return f"{why} Stop further off." if why else super().too_far(ground, model, square)

    def last_stop(self, ground: Ground, model: Model, order: Order, inches: int = 0) -> Square:
        """Return the last square on the way where this move may end. `inches` replaces its usual length."""
        field = cast(Map, ground)
        way = reversed(field.route(model, order, inches or self.inches(ground, model)))
        stops = (s for s in way if field.is_free(model, s) and not self.too_near(ground, model, s))
        return next(stops, square_of(model))

    def progress(self, ground: Ground, model: Model, order: Order) -> int:
        """Return how many squares from its start this move would leave the unit."""
        return grid.distance(square_of(model), self.last_stop(ground, model, order))

    def futile(self, ground: Ground, model: Model, order: Order) -> bool:
        return not self.progress(ground, model, order)

    def advance(self, play: Play, model: Model, order: Order, inches: int) -> Movement:
        """Move the unit as ordered, stopping short of the enemy if it must."""
        ground = cast(Map, play.ground)
        if order.target is not None or order.towards:
            stop = self.last_stop(ground, model, order, inches)
            if stop != ground.route(model, order, inches)[-1]:
                play.cite_house_rule("stopping short of the enemy")
            if inches % ground.square_inches:
                play.cite_house_rule("an odd inch is lost on a map")
            order = Order(self.key, model.id, square=stop)
        return ground.move(model, order, inches)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        if order.towards and self.last_stop(play.ground, model, order) == model.square:
            # It has gone nowhere, so it keeps its action.
            model.actions += self.cost
            play.record("no nearer", model)
        else:
            where = self.advance(play, model, order, self.inches(play.ground, model))
            play.record(self.key, model, where=where)


class MapMarch(MapWalk):
    key = "march"

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if self.last_stop(ground, model, Order(self.key, model.id, target.id)) == model.square:
            return f"A {_MARCH_RULE} Move instead."
        return super().out_of_reach(ground, model, target, choice)

    def too_near(self, ground: Ground, model: Model, square: Square) -> str | None:
        square_inches = cast(Map, ground).square_inches
        for foe in ground.battle.foes(model):
            if (gap := grid.distance(square, square_of(foe)) * square_inches) <= _MARCH_CLEARANCE:
                return f"{grid.name(square)} is {gap}″ from {foe.name}, and a {_MARCH_RULE}"
        return None

    def futile(self, ground: Ground, model: Model, order: Order) -> bool:
        return self.progress(ground, model, order) <= MAP_WALK.progress(ground, model, order)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        """March, or make an ordinary move if that gets further towards the order's square."""
        ground = play.ground
        if order.towards and MAP_WALK.progress(ground, model, order) > self.progress(ground, model, order):
            play.show("Too near the enemy to march")
            play.cite_house_rule("a march keeps clear of the enemy")
            MAP_WALK.perform(play, model, order)
        else:
            super().perform(play, model, order)


class IfCharged(StandingOrder[Profile, State]):
    key = "charged"
    label = "If charged"
    house = "fleeing a charge"
    options = ("stand", "flee")

    def unable(self, ground: Ground, model: Model) -> str | None:
        if unit_of(model).skirmishes:
            return None
        return f"{model.name}: formed, and only skirmishers flee from a charge (house rule)."

    def flees(self, ground: Ground, model: Model) -> bool:
        ordered = self.current(ground, model) == "flee"
        return ordered and unit_of(model).skirmishes and not ground.foes_touching(model)


class Flee(Action[Profile, State]):
    """The flee move alone, for players who measure for themselves whether the unit is caught."""

    key = "flee"
    timing = Timing.ANY
    where = Where.TABLE_NO_MAP
    elsewhere = "Here a unit flees when it is charged. Give it the standing order If charged: flee."

    def unable(self, ground: Ground, model: Model) -> str | None:
        return IF_CHARGED.unable(ground, model)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        play.record("flee", model, inches=start_fleeing(play, model))


def start_fleeing(play: Play, model: Model) -> int:
    """Take the unit out of any contact and declared cover, and roll the inches that it flees."""
    move = model.profile.move
    inches = move + play.dice.roll(Die(6), f"the flee move of {model.name}")
    play.dice.tell(lambda faces: f"Flee {die_sum(faces[0], [(move, 'Move')])}″", "fleeing a charge")
    play.ground.set_off(model)
    return inches


MAP_WALK = MapWalk()
IF_CHARGED = IfCharged()
