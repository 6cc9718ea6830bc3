"""Move, Run, Sprint and Climb."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.board import grid
from umpire.board.grid import Square, Terrain
from umpire.dice.requests import Die
from umpire.engine.actions import Action, Move
from umpire.engine.map import Map
from umpire.engine.state import Order, square_of
from umpire.games.samurai import ram
from umpire.games.samurai.fighting import draw_fire
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.state import (
    Ground,
    Harm,
    Model,
    Play,
    State,
    actions_taken,
    hands_full,
    held_in_melee,
    hurt,
)
from umpire.text.words import listing

CLIMB_INCHES = 2


def _go(play: Play, model: Model, order: Order, inches: int) -> None:
    model.state = replace(model.state, climbed=0)
    where = play.ground.move(model, order, inches)
    if others := ram.bring_along(play, model, order, inches):
        play.record(f"{order.action} with ram", model, where=where, others=listing(it.name for it in others))
    else:
        play.record(order.action, model, where=where)
    if isinstance(ground := play.ground, Map):
        near = map(ground.occupants.get, ground.board.neighbours(square_of(model)))
        if any(door and door.sheet.fixture and door.side == model.side for door in near):
            play.cite_house_rule("a shut door stops its own side too")
    for mover in (model, *others):
        draw_fire(play, mover)


class Walk(Move[Profile, State]):
    def inches(self, ground: Ground, model: Model) -> int:
        return 6

    def untimely(self, ground: Ground, model: Model) -> str | None:
        return held_in_melee(ground, model) or ram.cannot_keep_up(ground.battle, model)

    def too_far(self, ground: Map[Profile, State], model: Model, square: Square) -> str | None:
        """Nowhere is: the die says how much of the way it gets."""
        return None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        if isinstance(play.ground, Map):
            # A destination that cannot be reached is refused before the die is asked for.
            play.ground.route(model, order, 0)
            play.cite_house_rule("a Move goes as far as its die allows")
        inches = play.dice.roll(Die(6), f"{model.name}’s move")
        play.show(f"Move 🎲{inches}: up to {inches}″")
        _go(play, model, replace(order, towards=True), inches)


class _Hurry(Move[Profile, State]):
    length: int
    follows: str

    def inches(self, ground: Ground, model: Model) -> int:
        return self.length

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if actions_taken(model)[-1:] != [self.follows]:
            first = self.follows.capitalize()
            return f"A {self.label} comes only straight after a {first}. Have {model.name} {first} first."
        return held_in_melee(ground, model) or ram.cannot_keep_up(ground.battle, model, self.follows)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        _go(play, model, order, self.length)


class Run(_Hurry):
    key, length, follows = "run", 4, "move"

    def unable(self, ground: Ground, model: Model) -> str | None:
        if model.state.carrying and (crew := len(ram.carriers(ground.battle, model.side))) < ram.TO_RUN:
            return f"It takes {ram.TO_RUN} carriers to Run with the ram, and it has {crew}. Move instead."
        return None if model.state.carrying else hands_full(model)


class Sprint(_Hurry):
    key, length, follows = "sprint", 8, "run"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return hands_full(model)


def _landings(ground: Map[Profile, State], model: Model) -> dict[str, Square]:
    """For each wall that the model faces, the free square on its far side: straight over, or one along."""
    board, (column, row) = ground.board, square_of(model)
    found = {}
    for x, y in grid.STEPS[:4]:
        beyond = first = column + x, row + y
        while beyond in board and board.terrain(beyond) is Terrain.WALL:
            beyond = beyond[0] + x, beyond[1] + y
        along = ((beyond[0] + y * n, beyond[1] + x * n) for n in (0, -1, 1))
        free = (
            square
            for square in along
            if square in board
            and board.terrain(square) not in grid.IMPASSABLE
            and square not in ground.occupants
        )
        if beyond != first and (square := next(free, None)):
            found[grid.name(square)] = square
    return found


class Climb(Action[Profile, State]):
    """On a map the climber stays at the foot of the wall until he is over it."""

    key = "climb"

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return list(_landings(ground, model)) if isinstance(ground, Map) else ("",)

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        return f"Climb the wall, to {order.choice}" if order.choice else self.label

    def unable(self, ground: Ground, model: Model) -> str | None:
        if model.profile.kind not in ("hero", "ninja"):
            return f"Only heroes and ninja climb sheer walls, and {model.name} is neither."
        if model.profile.mounted:
            return f"{model.name} is mounted, and cannot climb (house rule)."
        if not self.choices(ground, model):
            return f"{model.name} is not beside a wall with a free square beyond it. Move to one first."
        return hands_full(model)

    def untimely(self, ground: Ground, model: Model) -> str | None:
        return held_in_melee(ground, model)

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        """A besieger climbs when there is no other way to any foe."""
        if not isinstance(ground, Map) or not ram.doors_against(ground.battle, model.side):
            return 0.0
        return 0.0 if any(ground.beside(model, foe) for foe in ground.battle.foes(model)) else 0.15

    def perform(self, play: Play, model: Model, order: Order) -> None:
        face = play.dice.roll(Die(6), f"{model.name}’s climb")
        play.show(f"Climb 🎲{face}, falling on a 6")
        if face == 6:
            model.state = hurt(model.profile, replace(model.state, climbed=0), Harm(killed=True))
            play.record("fall", model)
            return
        climbed, height = model.state.climbed + CLIMB_INCHES, int(play.battle.settings["wall_height"])
        model.state = replace(model.state, climbed=climbed if climbed < height else 0)
        play.cite_house_rule(f"a wall is {height}″ high")
        ground = play.ground
        if not isinstance(ground, Map):
            ground.move(model, order, CLIMB_INCHES)
        if climbed < height:
            play.record("climb", model, inches=CLIMB_INCHES, height=climbed)
        elif isinstance(ground, Map):
            ground.walk(model, [square_of(model), _landings(ground, model)[order.choice]])
            play.record("climb over", model, square=order.choice)
        else:
            play.record("climb to top", model, inches=CLIMB_INCHES)
        draw_fire(play, model)
