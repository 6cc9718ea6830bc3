"""Moving, marching and fleeing. Only a charge makes contact."""

from collections.abc import Sequence

from umpire.board import grid
from umpire.board.grid import Square
from umpire.dice.requests import Die
from umpire.engine.actions import Action, Move, StandingOrder, Timing
from umpire.engine.map import Map
from umpire.engine.report import die_sum
from umpire.engine.state import Order, square_of
from umpire.engine.wording import Movement
from umpire.games.crusader.profile import Profile
from umpire.games.crusader.state import Ground, Model, Play, State, Unit
from umpire.text.words import listing

_MARCH_CLEARANCE = 8


def unit_of(model: Model) -> Unit:
    return Unit(model.profile, model.state)


def doubled(model: Model) -> int:
    """The length of a charge, march or rout."""
    return 2 * model.profile.move


def held(ground: Ground, model: Model) -> str | None:
    """Why it can do nothing but fight, if that is so."""
    if foes := ground.foes_touching(model):
        names = listing(foe.name for foe in foes)
        return f"{model.name}: in melee with {names}, and can only fight (house rule)."
    return None


class Walk(Move[Profile, State]):
    verb = "moved"

    def inches(self, ground: Ground, model: Model) -> int:
        return model.profile.move

    def untimely(self, ground: Ground, model: Model) -> str | None:
        return held(ground, model)

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if target.side != model.side and not isinstance(ground, Map):
            return f"Only a charge makes contact (house rule). Charge {target.name}, or move elsewhere."
        return super().out_of_reach(ground, model, target, choice)

    def too_near(self, ground: Map[Profile, State], model: Model, square: Square) -> str | None:
        if foes := ground.foes_around(model, square):
            return (
                f"{grid.name(square)} touches {foes[0].name}, and only a charge makes contact (house rule)."
            )
        return None

    def too_far(self, ground: Map[Profile, State], model: Model, square: Square) -> str | None:
        if why := self.too_near(ground, model, square):
            return f"{why} Stop further off."
        return super().too_far(ground, model, square)

    def halt(self, ground: Map[Profile, State], model: Model, order: Order, inches: int) -> Square:
        """The last square on the way where this kind of move may end."""
        way = reversed(ground.route(model, order, inches))
        stops = (s for s in way if ground.is_free(model, s) and not self.too_near(ground, model, s))
        return next(stops, square_of(model))

    def go(self, play: Play, model: Model, order: Order, inches: int) -> Movement:
        """Moves it as ordered, stopping short if it must, and says where to."""
        ground = play.ground
        if isinstance(ground, Map) and (order.target is not None or order.towards):
            stop = self.halt(ground, model, order, inches)
            if stop != ground.route(model, order, inches)[-1]:
                play.cite_house_rule("stopping short of the enemy")
            if inches % ground.square_inches:
                play.cite_house_rule("an odd inch is lost on a map")
            order = Order(self.key, model.id, square=stop)
        return ground.move(model, order, inches)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        ground, inches = play.ground, self.inches(play.ground, model)
        if (
            isinstance(ground, Map)
            and order.towards
            and self.halt(ground, model, order, inches) == model.square
        ):
            # No refusal, which would stop a whole army that was following one order.
            model.actions += self.cost
            play.say(f"{model.name}: can get no nearer, so still to act")
        else:
            play.say(f"{model.name}: {self.verb} {self.go(play, model, order, inches)}")


class March(Walk):
    key = "march"
    verb = "marched"

    def inches(self, ground: Ground, model: Model) -> int:
        return doubled(model)

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if isinstance(ground, Map):
            order = Order(self.key, model.id, target.id)
            if self.halt(ground, model, order, doubled(model)) == model.square:
                return f"A march ends over {_MARCH_CLEARANCE}″ from every enemy (house rule). Move instead."
        return super().out_of_reach(ground, model, target, choice)

    def too_near(self, ground: Map[Profile, State], model: Model, square: Square) -> str | None:
        for foe in ground.battle.foes(model):
            if (gap := grid.distance(square, square_of(foe)) * ground.square_inches) <= _MARCH_CLEARANCE:
                return (
                    f"{grid.name(square)} is {gap}″ from {foe.name}, "
                    f"and a march ends over {_MARCH_CLEARANCE}″ from every enemy (house rule)."
                )
        return None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        """Heading for a square, it makes an ordinary move if that gets it further."""
        ground = play.ground
        if isinstance(ground, Map) and order.towards:
            marched, moved = (
                grid.distance(square_of(model), pace.halt(ground, model, order, pace.inches(ground, model)))
                for pace in (self, WALK)
            )
            if moved > marched:
                play.show("Too near the enemy to march")
                play.cite_house_rule("a march keeps clear of the enemy")
                WALK.perform(play, model, order)
                return
        super().perform(play, model, order)


class IfCharged(StandingOrder[Profile, State]):
    key = "charged"
    label = "If charged"
    house = "fleeing a charge"

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return "stand", "flee"

    def unable(self, ground: Ground, model: Model) -> str | None:
        if unit_of(model).skirmishes:
            return None
        return f"{model.name}: formed, and only skirmishers flee from a charge (house rule)."

    def flees(self, ground: Ground, model: Model) -> bool:
        ordered = self.current(ground, model) == "flee"
        return ordered and unit_of(model).skirmishes and not ground.foes_touching(model)


class Flee(Action[Profile, State]):
    """For a table, where the players measure for themselves whether the unit is caught."""

    key = "flee"
    timing = Timing.ANY
    cost = 0

    def unable(self, ground: Ground, model: Model) -> str | None:
        if not ground.battle.at_table or isinstance(ground, Map):
            return "Here a unit flees when it is charged. Give it the standing order If charged: flee."
        return IF_CHARGED.unable(ground, model)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        play.say(f"{model.name}: fled {_run(play, model)}″")


def _run(play: Play, model: Model) -> int:
    """Rolls the length of a flee move."""
    inches = model.profile.move + play.dice.roll(Die(6), f"the flee move of {model.name}")
    move = [(model.profile.move, "Move")]
    play.dice.tell(lambda faces: f"Flee {die_sum(faces[0], move)}″", "fleeing a charge")
    play.ground.set_off(model)
    return inches


def escapes(play: Play, model: Model, charger: Model) -> bool:
    """The unit flees from a charge. Says whether it gets away."""
    ground, inches = play.ground, _run(play, model)
    if not isinstance(ground, Map):
        play.show(f"{model.name}: fled {inches}″ from a charge of {doubled(charger)}″")
        return inches > doubled(charger)
    column, row = threat = square_of(charger)

    def safety(square: Square) -> tuple[int, int]:
        return grid.distance(square, threat), (square[0] - column) ** 2 + (square[1] - row) ** 2

    clear = (
        square for square in ground.free_within(model, inches) if not WALK.too_near(ground, model, square)
    )
    refuge = max([square_of(model), *clear], key=safety)
    play.show(f"{model.name}: fled {ground.move(model, Order('move', model.id, square=refuge), inches)}")
    return ground.cannot_reach(charger, model, doubled(charger)) is not None


WALK = Walk()
IF_CHARGED = IfCharged()
