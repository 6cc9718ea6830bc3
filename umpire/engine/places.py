"""Where a model may move, and the places that are worth going to."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from umpire.board import grid, paths, sight
from umpire.board.grid import Board, Square, Terrain
from umpire.engine import buildings, goal_status, orders, ranges
from umpire.engine.actions import Move, Timing
from umpire.engine.game import Game
from umpire.engine.map import Map
from umpire.engine.state import Model, Order, square_of

MOST_PLACES = 9
_NEAR_FOES = 4
"""How many foes are looked at, so that a big battle takes no longer."""
_NAMED_FOES = 2
_MOST_ACTIVATIONS = 3
"""Shelter, or a shot, that takes more than this to get to is not worth the walk."""
_MOST_SIGHT_LINES = 300

_Found = Iterator[tuple[str, Square | None]]
"""Names, each with its square if there is one. A square is taken before the next is looked for."""


class Place(NamedTuple):
    square: Square
    name: str
    """Such as `Cover` or `Beside Okami`."""
    about: str
    """How far it is, and whether the model gets there this turn."""


def legal_squares(game: Game, ground: Map, model: Model) -> list[Square]:
    """List exactly the squares to which one order could move the model now.

    A table is held to a chat game's limits. Where a die says how far a move goes, this is its best throw.
    """
    moves = _open_moves(game, ground, model)
    if moves and ground.battle.deploying:
        return [square for square in ground.scenario.sides[model.side].zone if square not in ground.occupants]
    found: dict[Square, None] = {}
    for move in moves:
        within = ground.free_within(model, move.inches(ground, model))
        found |= dict.fromkeys(it for it in within if it not in found and not move.too_far(ground, model, it))
    return list(found)


def places(game: Game, ground: Map, model: Model) -> list[Place]:
    """List at most nine places worth going to, the best first. The map and the menu number them from 1."""
    if ground.battle.deploying:
        return _in_zone(game, ground, model)
    # A move that is bought is a decision of its own, which going to a place never makes.
    moves = [move for move in _open_moves(game, ground, model) if move.timing is Timing.TURN]
    if not any(ground.free_within(model, move.inches(ground, model)) for move in moves):
        return []
    return _Search(game, ground, model, moves).places()


def _open_moves(game: Game, ground: Map, model: Model) -> list[Move]:
    battle = ground.battle
    if battle.result:
        return []
    moves = (action for action in orders.actions_of(game, battle) if isinstance(action, Move))
    return [move for move in moves if not orders.why_not(ground, model, move, enforced=True)]


@cache
def _useful_terrain(game: Game) -> dict[str, tuple[Terrain, ...]]:
    """Map a name to its ground, for each kind that one of the game's modifiers is named after."""
    known = {name.removeprefix("target ") for it in game.modifiers for name in (it.name, *it.aliases)}
    kinds: dict[Terrain, tuple[Terrain, ...]] = {
        Terrain.HEAVY_COVER: (Terrain.HEAVY_COVER,),
        Terrain.COVER: (Terrain.COVER,) + (Terrain.HEAVY_COVER,) * (Terrain.HEAVY_COVER not in known),
        Terrain.HIGH: (Terrain.HIGH,),
    }
    return {kind.capitalize(): grounds for kind, grounds in kinds.items() if kind in known}


def _in_zone(game: Game, ground: Map, model: Model) -> list[Place]:
    """List places to deploy on: the front, any objective or shelter, the flanks and the rear."""
    if not (free := legal_squares(game, ground, model)):
        return []
    scenario, own = ground.scenario, ground.scenario.sides[model.side]
    x, y = _middle(own.zone)
    enemy = _middle([square for side in scenario.sides if side is not own for square in side.zone])
    # The zone's depth runs along the axis on which the enemy is further off.
    deep = int(abs(enemy[1] - y) >= abs(enemy[0] - x))
    wide, middle = 1 - deep, (x, y)[1 - deep]
    forward = 1 if enemy[deep] > (x, y)[deep] else -1
    free.sort(key=lambda square: (-forward * square[deep], abs(square[wide] - middle)))

    wanted = {"The objective": [square for square in free if square in scenario.hold], "Front": free}
    for name, grounds in _useful_terrain(game).items():
        wanted[name] = [square for square in free if ground.board.terrain(square) in grounds]
    for name, sign in zip(("Left", "Right") if deep else ("Top", "Bottom"), (-1, 1), strict=True):
        flank = [square for square in free if sign * (square[wide] - middle) > 0]
        wanted[f"{name} flank"] = sorted(flank, key=lambda square: -abs(square[wide] - middle))
    behind = [square for square in free if square[deep] != free[0][deep]]
    wanted["Rear"] = sorted(behind, key=lambda square: forward * square[deep])

    found: dict[Square, Place] = {}
    for name, squares in wanted.items():
        if square := next((square for square in squares if square not in found), None):
            found[square] = Place(square, name, f"{grid.name(square)} · in your zone")
    return list(found.values())


def _middle(squares: Collection[Square]) -> tuple[float, float]:
    return sum(x for x, _ in squares) / len(squares), sum(y for _, y in squares) / len(squares)


def _ring(model: Model, gap: int) -> list[Square]:
    """List the squares that are exactly this many from a model, on the map or off it."""
    (x, y), along = square_of(model), range(-gap, gap + 1)
    return [at for n in along for edge in (-gap, gap) for at in ((x + n, y + edge), (x + edge, y + n))]


def _spread(board: Board, squares: int) -> int:
    """Add every neighbour to a set of squares that is held as bits."""
    row = squares | squares << 1 | squares >> 1
    return row | row << board.stride | row >> board.stride


class _Search:
    """The search for one model's places, once the battle has begun. Each has a way to it."""

    def __init__(self, game: Game, ground: Map, model: Model, moves: list[Move]) -> None:
        battle = ground.battle
        self.game, self.ground, self.model, self.moves = game, ground, model, moves
        self.here, self.reach = square_of(model), ground.reach(model)
        self.settings = tuple(battle.settings.items())
        self.scenario = buildings.scenario_now(battle)
        foes = battle.foes(model)
        self.foes = ground.nearest_first(model, foes)[:_NEAR_FOES]
        self.by_foes = _spread(ground.board, ground.board.pack(map(square_of, foes)))
        self.taken = {*ground.occupants, *ground.shut_doors, *buildings.on_fire(battle)}
        self.longest_move = max(move.inches(ground, model) for move in moves)
        self.travel = max(self.longest_move, self._travel(model))

    def places(self) -> list[Place]:
        """Put what wins the battle first, and then whatever one move reaches."""
        first = self._take(self._objectives())
        rest = [
            place
            for found in (self._shot(), self._beside_foes(), self._shelter(), self._safety(), self._defence())
            for place in self._take(found)
        ]
        rest.sort(key=lambda place: not self._moves_to(place.square))
        return (first + rest)[:MOST_PLACES]

    def _take(self, found: _Found) -> list[Place]:
        taken = []
        for name, square in found:
            if square and self._gets_nearer(square):
                self.taken.add(square)
                taken.append(Place(square, name, self._about(square)))
        return taken

    def _gets_nearer(self, square: Square) -> bool:
        """Say whether some move gains ground. One that must stop short of the enemy may gain none."""
        return any(
            not move.futile(
                self.ground, self.model, Order(move.key, self.model.id, square=square, towards=True)
            )
            for move in self.moves
        )

    def _about(self, square: Square) -> str:
        inches, moves = self.ground.cost(self.model, square), self._moves_to(square)
        how = "in reach" if moves else "more than one move"
        if moves and inches > 1 and all(move.rolled for move in moves):
            how = "in reach if the die allows"
        return f"{grid.name(square)} · {inches}″, {how}"

    def _moves_to(self, square: Square) -> list[Move]:
        """List the moves that could end on the square now."""
        ground, model = self.ground, self.model
        long_enough = (
            move for move in self.moves if move.inches(ground, model) >= ground.cost(model, square)
        )
        return [move for move in long_enough if not move.too_far(ground, model, square)]

    def _travel(self, model: Model) -> int:
        return ranges.travel(self.game, self.settings, model.sheet, model.state)

    def _shot_range(self, model: Model) -> int:
        """Return how far the model shoots once it has loaded, or 0."""
        state = model.state
        for strike in self.game.strikes_in(self.ground.battle):
            state = strike.when_loaded(state)
        return ranges.attack_range(self.game, self.settings, model.sheet, state).shot or 0

    def _is_quiet(self, square: Square) -> bool:
        """Say whether the square is free, and touches no foe."""
        return square not in self.taken and not self.ground.foes_around(self.model, square)

    def _may_stop_on(self, square: Square) -> bool:
        """Say whether a move may end there, distance aside. Some games let only a charge make contact."""
        arrived = replace(self.model, square=square)
        return any(not move.too_far(self.ground, arrived, square) for move in self.moves)

    def _nearest(self, squares: Iterable[Square], contact: bool = False) -> Square | None:
        """Return the nearest free square that touches no foe or, failing that and given `contact`, any."""
        board = self.ground.board
        free = [square for square in squares if square in board and square not in self.taken]
        square = self.reach.nearest(board.unpack(board.pack(free) & ~self.by_foes))
        if contact and not square:
            square = self.reach.nearest(free)
        return square if square and self._may_stop_on(square) else None

    def _around(self, other: Model) -> list[Square]:
        board, there = self.ground.board, square_of(other)
        return [square for square in board.neighbours(there) if paths.touching(board, square, there)]

    def _area(self, name: str, squares: Collection[Square]) -> _Found:
        if squares and self.here not in squares:
            yield name, self._nearest(squares, contact=True)

    def _door(self, own: bool) -> _Found:
        ground, side = self.ground, self.model.side
        doors = [it for it in ground.occupants.values() if it.sheet.fixture and (it.side == side) == own]
        for door in ground.nearest_first(self.model, doors)[:1]:
            yield from self._area(f"Beside {door.name}", self._around(door))

    def _objectives(self) -> _Found:
        yield from self._area("The goal", goal_status.goal_squares(self.ground, self.model))
        yield from self._area("The objective", self.scenario.hold)
        yield from self._door(own=False)
        doors = [it for it in self.scenario.things if it.door and it.square in self.ground.shut_doors]
        for door in sorted(doors, key=lambda it: grid.distance(it.square, self.here))[:1]:
            yield from self._area(f"Beside {door.name}", goal_status.around(self.ground.board, door.square))

    def _defence(self) -> _Found:
        yield from self._door(own=True)
        own = self.scenario.sides[self.model.side]
        goals = {square for side in self.scenario.sides for square in side.goal}
        goals |= {at for it in self.scenario.goals if it.side != self.model.side for at in it.squares}
        yield from self._area("The enemy’s goal", goals - {*own.goal, *self.scenario.hold})

    def _beside_foes(self) -> _Found:
        apart = [foe for foe in self.foes if not self.ground.in_contact(self.model, foe)]
        for foe in apart[: 1 if self._shot_range(self.model) else _NAMED_FOES]:
            if square := self._nearest(self._around(foe), contact=True):
                yield f"Beside {foe.name}", square
            elif grid.distance(self.here, square_of(foe)) > 2:
                yield f"Near {foe.name}", self._nearest(it for it in _ring(foe, 2) if self._sees(it, foe))

    def _sees(self, square: Square, foe: Model) -> bool:
        ground = self.ground
        return square in ground.board and sight.in_sight(
            ground.board, square, square_of(foe), ground.open_doors
        )

    def _shot(self) -> _Found:
        """Find the nearest square with a shot at the nearest foe that the model cannot shoot from here."""
        ground, most = self.ground, self._shot_range(self.model) // self.ground.square_inches
        for foe in self.foes if most else ():
            there = square_of(foe)
            if ground.foes_touching(foe) or (
                grid.distance(self.here, there) <= most and self._sees(self.here, foe)
            ):
                continue
            walk = ground.free_within(self.model, _MOST_ACTIVATIONS * self.travel)
            in_range = (it for it in walk if grid.distance(it, there) <= most and self._is_quiet(it))
            clear = (square for square in islice(in_range, _MOST_SIGHT_LINES) if self._sees(square, foe))
            yield f"Clear shot at {foe.name}", next(clear, None)
            return

    def _shelter(self) -> _Found:
        """Find each useful terrain: as far forward as one move goes, or else the nearest."""
        ground, board = self.ground, self.ground.board
        prize = self.scenario.sides[self.model.side].goal or self.scenario.hold
        aim = prize[len(prize) // 2] if prize else square_of(self.foes[0]) if self.foes else self.here
        within = ground.free_within(self.model, self.longest_move)
        for name, grounds in _useful_terrain(self.game).items():
            squares = board.unpack(sum(board.ground[terrain] for terrain in grounds))
            if board.terrain(self.here) in grounds:
                # Only ground that is further forward improves on what it has.
                squares = [it for it in squares if grid.distance(it, aim) < grid.distance(self.here, aim) - 1]
            wanted = set(squares)
            close = sorted((it for it in within if it in wanted), key=lambda it: grid.distance(it, aim))
            square = next((it for it in close if self._is_quiet(it) and self._moves_to(it)), None)
            yield name, square or self._if_within(self._nearest(squares), _MOST_ACTIVATIONS * self.travel)

    def _if_within(self, square: Square | None, inches: int) -> Square | None:
        return square if square and self.ground.cost(self.model, square) <= inches else None

    def _safety(self) -> _Found:
        """Find a square just too far for the nearest foe that cannot shoot, and if possible for the next."""
        step = self.ground.square_inches
        threats = [(foe, self._travel(foe) // step + 1) for foe in self.foes if not self._shot_range(foe)]
        for foe, reach in threats[:1]:
            if self.here in (ring := _ring(foe, reach + 1)):
                return
            safest = (at for at in ring if all(grid.distance(at, square_of(it)) > far for it, far in threats))
            found = (self._if_within(self._nearest(squares), self.travel) for squares in (safest, ring))
            yield f"Out of {foe.name}’s reach", next(filter(None, found), None)
