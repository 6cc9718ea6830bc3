"""The ground of a mapped battle, where everything is worked out from the squares."""

from collections.abc import Iterable

from umpire.board import grid, paths, sight
from umpire.board.grid import Square, Terrain
from umpire.engine.ground import Ground
from umpire.engine.state import Battle, Battlefield, C, Hidden, Model, Order, P, S, square_of
from umpire.engine.wording import Movement
from umpire.errors import Refusal


class Stopped(Exception):
    """A hidden enemy has stopped a model on its way to an attack, which therefore does not happen."""


class Map(Ground[P, C, S]):
    def __init__(self, battle: Battle[P, C, S], field: Battlefield, square_inches: int) -> None:
        super().__init__(battle)
        self.scenario = field.scenario
        self.board = field.scenario.board
        self.square_inches = square_inches
        self.attacker: Model[P, C] | None = None
        """The model whose order is an attack, while that is being carried out."""
        self._stopped: set[int] = set()
        self.refresh()

    def refresh(self) -> None:
        self.occupants = {m.square: m for m in self.battle.models if m.square and m.present}
        self.open_doors = tuple(square_of(m) for m in self.battle.models if m.sheet.fixture and m.state.out)
        self.open_doors += self.battle.progress.opened
        self.shut_doors = self.battle.progress.shut
        self._reaches: dict[tuple[Square | None, int], paths.Reach] = {}
        self._first_steps: dict[tuple[int, int], list[Square]] = {}
        self._touching: dict[tuple[Square | None, int], list[Model[P, C]]] = {}

    def lurking(self) -> list[Hidden[P, C]]:
        """List the hidden models that are on a square now, as a reserve is not."""
        return [it for it in self.battle.hidden if it.model.square and not it.round]

    def inches(self, one: Model[P, C], other: Model[P, C]) -> int:
        return grid.distance(square_of(one), square_of(other)) * self.square_inches

    def nearest_first(self, model: Model[P, C], others: list[Model[P, C]]) -> list[Model[P, C]]:
        return sorted(others, key=lambda other: self.inches(model, other))

    def in_contact(self, one: Model[P, C], other: Model[P, C]) -> bool:
        return paths.touching(self.board, square_of(one), square_of(other))

    def foes_touching(self, model: Model[P, C]) -> list[Model[P, C]]:
        return self.foes_around(model, model.square)

    def foes_around(self, model: Model[P, C], square: Square | None) -> list[Model[P, C]]:
        if square and (square, model.side) not in self._touching:
            (column, row), occupants = square, self.occupants
            self._touching[square, model.side] = [
                foe
                for x, y in grid.STEPS
                if (foe := occupants.get(at := (column + x, row + y)))
                and foe.side != model.side
                and foe.fights
                and paths.touching(self.board, square, at)
            ]
        return self._touching.get((square, model.side), [])

    def approach(self, model: Model[P, C], target: Model[P, C]) -> Square | None:
        return None if self.in_contact(model, target) else self.beside(model, target)

    def charge(self, model: Model[P, C], order: Order, inches: int) -> None:
        if not self.in_contact(model, self.target_of(order)):
            self.move(model, order, inches)
            if self._stopped_short(model, self.target_of(order)):
                raise Stopped

    def _stopped_short(self, model: Model[P, C], target: Model[P, C]) -> bool:
        return bool(self.battle.hidden) and model.id in self._stopped and not self.in_contact(model, target)

    def stands_in(self, model: Model[P, C], position: str) -> bool:
        return self.board.terrain(square_of(model)) == position

    def cannot_reach(self, model: Model[P, C], target: Model[P, C], inches: int = 0) -> str | None:
        if self.in_contact(model, target):
            return None
        gap = self.inches(model, target)
        if not inches:
            return f"{target.name} is {gap}″ away, and not in contact with {model.name}. Move up first."
        needed = gap - self.square_inches
        if needed <= inches:
            if (square := self.beside(model, target)) is None:
                return f"{model.name} has no way through to {target.name}. Choose another target."
            needed = self.cost(model, square)
        if needed > inches:
            return f"{target.name} is a move of {needed}″ or more away, and {model.name} has {inches}″."
        return None

    def cannot_shoot(self, model: Model[P, C], target: Model[P, C], inches: int) -> str | None:
        if (gap := self.inches(model, target)) > inches:
            return f"{target.name} is {gap}″ away, and the range is {inches}″. Move closer."
        if why := super().cannot_shoot(model, target, inches):
            return why
        if not self.in_sight(model, target):
            return f"{model.name} cannot see {target.name}. Move to where nothing is between them."
        return None

    def in_sight(self, one: Model[P, C], other: Model[P, C]) -> bool:
        return sight.in_sight(self.board, square_of(one), square_of(other), self.open_doors)

    def engage(self, one: Model[P, C], other: Model[P, C]) -> None:
        pass

    def reach(self, model: Model[P, C]) -> paths.Reach:
        """Return everywhere that the model could walk: through friends, but never enemies or shut doors."""
        if (key := (model.square, model.side)) not in self._reaches:
            blocked = [
                at for at, other in self.occupants.items() if other.side != model.side or other.sheet.fixture
            ]
            self._reaches[key] = paths.reach_from(self.board, square_of(model), [*blocked, *self.shut_doors])
        return self._reaches[key]

    def cost(self, model: Model[P, C], square: Square) -> int:
        """Return the inches of a move that ends on this square, or refuse one that cannot."""
        self.check_free(model, square)
        squares = self.reach(model).cost(square)
        if squares is None:
            raise Refusal(f"{model.name} has no way through to {grid.name(square)}: walls or enemies bar it.")
        return squares * self.square_inches

    def is_free(self, model: Model[P, C], square: Square) -> bool:
        return self.occupants.get(square, model) is model and square not in self.shut_doors

    def check_free(self, model: Model[P, C], square: Square) -> None:
        if (terrain := self.board.terrain(square)) in (Terrain.WALL, Terrain.HAZARD):
            raise Refusal(f"{grid.name(square)} is a {terrain}. Choose another square.")
        if square in self.shut_doors:
            raise Refusal(f"{grid.name(square)} is a shut door. Move next to it, or choose another square.")
        if not self.is_free(model, square):
            raise Refusal(f"{self.occupants[square].name} is on {grid.name(square)}. Choose another square.")

    def free_within(self, model: Model[P, C], inches: int) -> list[Square]:
        """List the squares on which a move of this length could end, nearest first."""
        return [s for s in self.reach(model).squares(inches // self.square_inches) if s not in self.occupants]

    def nearest_free(self, model: Model[P, C], squares: Iterable[Square]) -> Square | None:
        """Return the nearest of these squares that nobody is on, as the crow flies."""
        free = (square for square in squares if square not in self.occupants)
        return min(free, key=lambda square: grid.distance(square, square_of(model)), default=None)

    def beside(self, model: Model[P, C], target: Model[P, C]) -> Square | None:
        """Return the nearest square on which the model would touch the target."""
        there = square_of(target)
        around = self.board.neighbours(there)
        return self.reach(model).nearest(
            [s for s in around if self.is_free(model, s) and paths.touching(self.board, s, there)]
        )

    def route(self, model: Model[P, C], order: Order, inches: int) -> list[Square]:
        """Return the path for an order: to its square, or as near to its target as the move allows."""
        reach, budget = self.reach(model), inches // self.square_inches
        if order.target is not None:
            target = self.battle.model(order.target)
            aim, goal = square_of(target), self.beside(model, target)
        elif order.square is None:
            raise Refusal(f"Say where {model.name} goes: a square such as C7, or a model to walk up to.")
        elif order.towards:
            aim, goal = order.square, reach.nearest([order.square])
        else:
            self.cost(model, order.square)
            return reach.path(order.square)
        if goal is None:
            # There is no way through, so get as near as the crow flies.
            near = [square_of(model), *self.free_within(model, inches)]
            return reach.path(min(near, key=lambda square: grid.distance(square, aim)))

        def can_stop(square: Square) -> bool:
            cost = reach.cost(square)
            return cost is not None and cost <= budget and self.is_free(model, square)

        way = [square for square in reach.path(goal)[: budget + 1] if (reach.cost(square) or 0) <= budget]
        # Where a friend stands at the end of the way, stop beside it.
        for end in reversed(way):
            if stops := [end] if can_stop(end) else list(filter(can_stop, self.board.neighbours(end))):
                return reach.path(min(stops, key=lambda square: grid.distance(square, goal)))
        return way[:1]

    def cannot_advance(self, model: Model[P, C], order: Order, inches: int) -> str | None:
        """Return why a move towards a model or a square would get nowhere, if it would."""
        here, aim = square_of(model), order.square or square_of(self.target_of(order))
        gap = grid.distance(here, aim)
        # Menus ask this of every foe, and a free step nearer saves finding the whole path.
        for step in self._steps(model, inches):
            if grid.distance(step, aim) < gap:
                return None
        if len(self.route(model, order, inches)) > 1:
            return None
        return f"{model.name} can get no nearer: walls or other models bar the way. Choose another move."

    def _steps(self, model: Model[P, C], inches: int) -> list[Square]:
        if (key := (model.id, inches)) not in self._first_steps:
            self._first_steps[key] = self.free_within(model, min(inches, self.square_inches))
        return self._first_steps[key]

    def move(self, model: Model[P, C], order: Order, inches: int) -> Movement:
        path = self.walk(model, self.route(model, order, inches))
        return Movement(path, self.foes_touching(model))

    def walk(self, model: Model[P, C], path: list[Square]) -> list[Square]:
        """Move the model along a path that begins where it stands, and return the part that it walked.

        That becomes its arrow on the map. It stops on coming next to a hidden enemy.
        """
        whole = path
        if self.battle.hidden:
            path = self._until_hidden_enemy(model, path)
        so_far = model.trail[:-1] if model.did and model.trail[-1:] == (path[0],) else ()
        model.trail = (*so_far, *path)
        model.square = path[-1]
        self.walked[model.id] = self.walked.get(model.id, path[:1]) + path[1:]
        self.refresh()
        if path != whole:
            self._stopped.add(model.id)
            if model is self.attacker:
                raise Stopped
        return path

    def _until_hidden_enemy(self, model: Model[P, C], path: list[Square]) -> list[Square]:
        """Cut a path short on its first free square next to a hidden enemy, and never on that enemy's."""
        lurking = {it.model.square: it for it in self.lurking() if it.model.side != model.side}

        def found_from(square: Square) -> list[Hidden[P, C]]:
            near = (at for at in self.board.neighbours(square) if at in lurking)
            return [lurking[at] for at in near if paths.touching(self.board, square, at)]

        def can_stop(square: Square) -> bool:
            return square not in lurking and self.is_free(model, square)

        if model.id in self._stopped and any(it.found for it in lurking.values()):
            # The same order may move it again before the enemy has shown itself.
            return path[:1]
        for end, square in enumerate(path[1:], 1):
            if square in lurking and grid.distance(path[end - 1], square) > 1:
                # A leap lands beside it.
                around = filter(can_stop, self.board.unpack(self.board.standable))
                gaps = {at: (grid.distance(at, square), grid.distance(at, path[0])) for at in around}
                return [*path[:end], min(gaps, key=gaps.__getitem__)]
            if found := [lurking[square]] if square in lurking else found_from(square):
                for hidden in found:
                    hidden.found = True
                # Where a friend stands, it stops at the last free square before.
                return path[: max(n for n in range(end + 1) if not n or can_stop(path[n])) + 1]
        return path

    def deploy(self, model: Model[P, C]) -> None:
        """Place a new model in its side's zone, as near to the enemy's as there is room."""
        own = self.scenario.sides[model.side]
        free = [square for square in own.zone if square not in self.occupants]
        if not free:
            raise Refusal(f"The deployment zone of {own.name} is full. Bring fewer models.")
        others = [square for side in self.scenario.sides if side is not own for square in side.zone]
        x, y = (sum(axis) / len(others) for axis in zip(*others, strict=True))
        model.square = min(free, key=lambda square: (square[0] - x) ** 2 + (square[1] - y) ** 2)
        self.occupants[model.square] = model
