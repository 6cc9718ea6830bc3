"""Move, Run, Sprint and Climb."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.board import grid
from umpire.board.grid import Square, Terrain
from umpire.dice.requests import Die
from umpire.dice.sources import Dice
from umpire.engine.actions import Action, Move, held_in_melee
from umpire.engine.map import Map
from umpire.engine.state import Order, Where, square_of
from umpire.games.samurai import ram
from umpire.games.samurai.fighting import trigger_watch
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.state import Ground, Model, Play, State, actions_taken, as_map, hands_full
from umpire.text.words import listing

CLIMB_INCHES = 2
_NO_LEAVING = "only a hero’s leap takes a figure out of contact (house rule). Fight on."


def roll_move(dice: Dice, name: str) -> int:
    inches = dice.roll(Die(6), f"{name}’s move")
    dice.tell(lambda _: f"Move 🎲{inches}: up to {inches}″")
    return inches


def roll_fall(dice: Dice, name: str) -> bool:
    """Roll for one action's climbing, and return whether the figure falls."""
    face = dice.roll(Die(6), f"{name}’s climb")
    dice.tell(lambda _: f"Climb 🎲{face}, falling on a 6: {'falls' if face == 6 else 'holds on'}")
    return face == 6


def _move(play: Play, model: Model, order: Order, inches: int) -> None:
    """Move the figure and any fellow carriers of the ram, and let enemies on watch react."""
    model.change_state(climbed=0)
    where = play.ground.move(model, order, inches)
    if others := ram.bring_along(play, model, order, inches):
        play.record(f"{order.action} with ram", model, where=where, others=listing(it.name for it in others))
    else:
        play.record(order.action, model, where=where)
    own_doors = (it for it in play.battle.models if it.sheet.fixture and it.present and it.side == model.side)
    if any(play.ground.inches(model, door) == 1 for door in own_doors):
        play.cite_house_rule("a shut door stops its own side too")
    for mover in (model, *others):
        trigger_watch(play, mover)


class _BaseMove(Move[Profile, State]):
    length: int

    def inches(self, ground: Ground, model: Model) -> int:
        return self.length

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if self.follows and actions_taken(model)[-1:] != [self.follows]:
            first = self.follows.capitalize()
            return f"A {self.label} comes only straight after a {first}. Have {model.name} {first} first."
        held = held_in_melee(ground, model, _NO_LEAVING)
        return held or ram.cannot_keep_up(ground.battle, model, self.follows)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        _move(play, model, order, self.length)


class Walk(_BaseMove):
    where = Where.NO_MAP
    length = 6
    rolled = True

    def perform(self, play: Play, model: Model, order: Order) -> None:
        inches = roll_move(play.dice, model.name)
        _move(play, model, replace(order, towards=True), inches)


class WalkOnMap(Walk):
    where = Where.MAP
    house = "a Move goes as far as its die allows"

    def too_far(self, ground: Map[Profile, State], model: Model, square: Square) -> str | None:
        """Allow any square: the die says how much of the way the figure gets."""
        return None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        # A destination that cannot be reached is refused before the die is asked for.
        as_map(play.ground).route(model, order, 0)
        super().perform(play, model, order)


class Run(_BaseMove):
    key, length, follows = "run", 4, "move"

    def unable(self, ground: Ground, model: Model) -> str | None:
        if model.state.carrying and (crew := len(ram.carriers(ground.battle, model.side))) < ram.TO_RUN:
            return f"It takes {ram.TO_RUN} carriers to Run with the ram, and it has {crew}. Move instead."
        return None if model.state.carrying else hands_full(model)


class Sprint(_BaseMove):
    key, length, follows = "sprint", 8, "run"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return hands_full(model)


def _landings(ground: Map[Profile, State], model: Model) -> dict[str, Square]:
    """Find a free square beyond each wall that the figure touches: straight over, or one along."""
    board, (column, row) = ground.board, square_of(model)
    found = {}
    for x, y in grid.STEPS[:4]:
        beyond = first = column + x, row + y
        while beyond in board and board.terrain(beyond) is Terrain.WALL:
            beyond = beyond[0] + x, beyond[1] + y
        along = ((beyond[0] + y * n, beyond[1] + x * n) for n in (0, -1, 1))
        passable = (at for at in along if at in board and board.terrain(at) not in grid.IMPASSABLE)
        free = (at for at in passable if at not in ground.occupants and at not in ground.shut_doors)
        if beyond != first and (square := next(free, None)):
            found[grid.name(square)] = square
    return found


class Climb(Action[Profile, State]):
    key = "climb"
    where = Where.NO_MAP

    def unable(self, ground: Ground, model: Model) -> str | None:
        if model.profile.kind not in ("hero", "ninja"):
            return f"Only heroes and ninja climb sheer walls, and {model.name} is neither."
        if model.profile.mounted:
            return f"{model.name} is mounted, and cannot climb (house rule)."
        if not self.choices(ground, model):
            return f"{model.name} is not beside a wall with a free square beyond it. Move to one first."
        return hands_full(model)

    def untimely(self, ground: Ground, model: Model) -> str | None:
        return held_in_melee(ground, model, _NO_LEAVING)

    def unfinished(self, model: Model) -> bool:
        return model.state.climbed > 0

    def caveat(self, ground: Ground, model: Model) -> str:
        return f"1 in 6 that {model.name} falls, for each {CLIMB_INCHES}″ climbed"

    def reach_top(self, play: Play, model: Model, order: Order) -> None:
        play.record("climb to top", model, inches=CLIMB_INCHES)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        if roll_fall(play.dice, model.name):
            model.change_state(climbed=0, out=True, killed=True, stuns=0)
            play.record("fall", model)
            return
        climbed, height = model.state.climbed + CLIMB_INCHES, int(play.battle.settings["wall_height"])
        model.change_state(climbed=climbed if climbed < height else 0)
        play.cite_house_rule(f"a wall is {height}″ high")
        play.ground.set_off(model)
        if climbed < height:
            play.record("climb", model, inches=CLIMB_INCHES, height=climbed)
        else:
            self.reach_top(play, model, order)
        trigger_watch(play, model)


class ClimbOnMap(Climb):
    """A climb whose choice is the square beyond the wall. The figure stays at the foot until it is over."""

    where = Where.MAP

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return list(_landings(as_map(ground), model))

    def landing_of(self, ground: Ground, model: Model, choice: str) -> Square | None:
        return as_map(ground).board.square(choice)

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        return f"Climb the wall, to {order.choice}"

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        """Favour climbing only for a besieger who has no other way to any foe."""
        if not ram.enemy_doors(ground.battle, model.side):
            return 0.0
        return 0.0 if any(as_map(ground).beside(model, foe) for foe in ground.battle.foes(model)) else 0.15

    def reach_top(self, play: Play, model: Model, order: Order) -> None:
        ground = as_map(play.ground)
        ground.walk(model, [square_of(model), _landings(ground, model)[order.choice]])
        play.record("climb over", model, square=order.choice)
