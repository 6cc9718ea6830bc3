"""Which square to move to."""

from collections.abc import Iterator
from itertools import islice

from umpire.board import grid, paths, sight
from umpire.board.grid import Square, Terrain
from umpire.engine import buildings, orders
from umpire.engine.actions import Move, Timing
from umpire.engine.map import Map
from umpire.engine.state import Model, Order, square_of
from umpire.opponent.appraisal import Appraisal
from umpire.opponent.destination import find_destination

_NEAR = 4
"""How many foes, and how many squares of each kind, are looked at."""
_SPREAD = 16
"""How many squares from all over its reach a shooter looks at."""
_SHELTER = {Terrain.COVER: 2 / 3, Terrain.HIGH: 2 / 3, Terrain.HEAVY_COVER: 1.0}
_DETOUR = 1.5
"""The steps that the best shelter is worth."""
_ADVANCE = 0.02
"""A whole move towards the enemy."""
_RACE = 0.25
"""A whole move towards the objective."""
_ARRIVAL = 1.2
"""A step onto it."""
_LATER = 0.45
"""What is left of an attack that must wait for another turn."""
_COMMITTING = 0.09
"""The price of coming into contact, which is often for good."""
_EXPOSED = 0.13
"""And of each further foe that it touches."""
_RANKS = 0.018
"""A friend at its shoulder, where numbers tell."""
_HELP = 0.05
"""Each friend who is in the melee already."""
_ALOOF = 0.05
"""To a shooter, each move that a foe needs to get at it."""
_FEAR = 1.6
"""Times what a foe would gain by striking first."""
_WARY_ROUNDS = 3
_WORTH_MOVING = 0.002


def race(view: Appraisal, model: Model) -> float:
    """A goal wins the battle outright, and so draws it on harder than ground to hold."""
    return _RACE * (4 if view.scenario.sides[model.side].goal else 1)


def best_move(view: Appraisal, ground: Map, model: Model) -> tuple[float, Order] | None:
    """The move that most improves the model's place, and by how much."""
    moves = [
        action
        for action in view.actions
        if isinstance(action, Move)
        and action.timing is Timing.TURN
        and not orders.barred(ground, model, action, enforced=True)
    ]
    if not moves:
        return None
    moves.sort(key=lambda move: move.inches(ground, model))
    fresh = [move for move in moves if move.key not in model.did] or moves
    # A move that it has not yet made is the next in a sequence, and so the faster.
    survey = _Survey(view, ground, model, fresh[-1].inches(ground, model))
    standing = survey.score(square_of(model))
    scores = {square: survey.score(square) - standing for square in survey.squares()}
    for square in sorted(scores, key=scores.__getitem__, reverse=True):
        if scores[square] < _WORTH_MOVING:
            break
        inches = ground.cost(model, square)
        fitting = [move for move in moves if move.inches(ground, model) >= inches]
        for move in sorted(fitting, key=lambda move: move.key in model.did):
            if not move.too_far(ground, model, square):
                return scores[square], Order(move.key, model.id, square=square)
    return None


def odds_against(view: Appraisal, ground: Map, target: Model) -> int:
    """By how many the foes who could join a melee with this target outnumber the friends who could."""

    def could_join(other: Model) -> bool:
        inches = ground.inches(other, target) - 2 * ground.square_inches
        return inches <= (view.attack_range(other).charge or 0)

    return sum(map(could_join, view.foes)) - sum(map(could_join, view.friends))


class _Survey:
    """The squares around one model, as places for it to stand."""

    def __init__(self, view: Appraisal, ground: Map, model: Model, inches: int) -> None:
        self.view, self.ground, self.model, self.inches = view, ground, model, inches
        self.stride = max(1, inches // ground.square_inches)
        self.errand = find_destination(view, ground, model, self.stride)
        self.way_back = paths.spread(ground.board, self.errand.way[-1], ())
        self.near = ground.nearest_first(model, view.foes)[:_NEAR]
        self.attack_range = view.attack_range(model)
        self.aloof = view.can_shoot(model) and not self.errand.prize
        self.openings = [self._opening(foe) for foe in self.near]
        self.threats = list(self._threats())
        # A table may fight its melees in a phase of their own. Then to move into contact is to attack.
        self.moving_attacks = ground.battle.at_table and all(
            orders.barred(ground, model, strike, enforced=True) for strike in view.strikes if strike.melee
        )
        door = self.errand.door
        self.breaks_door = door is not None and any(
            strike.melee and not (strike.unable(ground, model) or strike.unsuitable(ground, model, door))
            for strike in view.strikes
        )

    def _opening(self, foe: Model) -> tuple[Square, float, float]:
        """Where the foe is, and what a blow and a shot at it would gain."""
        helpers = self.view.helpers(self.model, foe)
        melee, shot = (
            self.view.gain(self.model, foe, odds) for odds in self.view.best_attacks(self.model, foe, helpers)
        )
        return square_of(foe), melee + _HELP * helpers + self.view.silencing(foe), 0.0 if helpers else shot

    def _threats(self) -> Iterator[tuple[Square, int, float]]:
        """The foes who would gain a first strike: where each is, how far it reaches, and what it gains."""
        view, ground = self.view, self.ground
        defends = view.scenario.holder == self.model.side
        # Whoever has to win cannot hang back for long.
        fear = 1.0 if defends else 1 - (ground.battle.round - 1) / _WARY_ROUNDS
        for foe in self.near if fear > 0 and not self.errand.prize else ():
            if not (charge := view.attack_range(foe).charge):
                continue
            there, squares = square_of(foe), charge // ground.square_inches + 1
            others = (square_of(friend) for friend in view.friends if friend is not self.model)
            if all(grid.distance(there, other) > squares for other in others):
                gain = view.gain(foe, self.model, view.best_attacks(foe, self.model).melee)
                yield there, squares, _FEAR * fear * max(0.0, gain)

    def squares(self) -> list[Square]:
        """Those worth a look: along its way, at the limit of its move, in shelter, and beside a foe."""
        ground, board, way = self.ground, self.ground.board, self.errand.way
        free = ground.free_within(self.model, self.inches)
        open_to_it = set(free) - buildings.on_fire(ground.battle)
        ahead = way[: self.stride + 1]
        wanted = [*ahead, *board.neighbours(ahead[-1])]
        for there, _, _ in self.openings:
            wanted += board.neighbours(there)
        if self.threats or self.attack_range.shot or len(way) <= 2:
            wanted += free[:8]
        if self.aloof:
            wanted += free[:: 1 + len(free) // _SPREAD]
        if open_to_it.isdisjoint(ahead[-2:]):
            # Something is in the way, and it must look for a way round.
            wanted += sorted(free, key=lambda square: grid.distance(square, way[-1]))[: 2 * _NEAR]
        wanted += islice((square for square in self.errand.prize if square in open_to_it), _NEAR)
        shelter = board.pack(free) & sum(board.ground[terrain] for terrain in _SHELTER)
        wanted += [square for square in board.unpack(shelter) if grid.distance(square, ahead[-1]) <= _NEAR]
        return [square for square in dict.fromkeys(wanted) if square in open_to_it]

    def score(self, square: Square) -> float:
        danger = sum(gain for there, squares, gain in self.threats if grid.distance(square, there) <= squares)
        # Shelter is never worth a whole move, or it would sit there for ever.
        detour = min(_DETOUR, 0.9 * self.stride) * _SHELTER.get(self.ground.board.terrain(square), 0.0)
        shelter = _ADVANCE * detour / self.stride
        return self._progress(square) + self._chances(square) + self._company(square) + shelter - danger

    def _company(self, square: Square) -> float:
        if self.aloof:
            gap = min(grid.distance(square, there) for there, _, _ in self.openings)
            return _ALOOF * self.view.patience * min(2.0, gap / self.stride)
        if not self.view.numbers_tell:
            return 0.0
        near = filter(None, map(self.ground.occupants.get, self.ground.board.neighbours(square)))
        return _RANKS * min(2, sum(m.side == self.model.side and m is not self.model for m in near))

    def _progress(self, square: Square) -> float:
        _, prize, door = self.errand
        if square in prize:
            return _ARRIVAL
        to_go = self.way_back.cost(square) or 0
        if door and to_go == 1:
            # Few can get at a door, so those who cannot harm it keep clear.
            return _RACE if self.breaks_door else -_RACE
        return -to_go / self.stride * (race(self.view, self.model) if prize else _ADVANCE)

    def _chances(self, square: Square) -> float:
        """The best attack that it would have from there."""
        ground, (charge, shot) = self.ground, self.attack_range
        now = 1.0 if self.model.actions > 1 else _LATER
        blows = [melee for there, melee, _ in self.openings if paths.touching(ground.board, square, there)]
        if blows and self.moving_attacks and charge is not None:
            return max(blows)
        if blows:
            price = _COMMITTING * self.view.patience + _EXPOSED * (len(blows) - 1)
            return now * max(blows) - price if charge is not None else -_RACE
        best = 0.0
        for there, melee, missile in self.openings:
            inches = grid.distance(square, there) * ground.square_inches
            if charge and inches - ground.square_inches <= charge:
                best = max(best, _LATER * melee)
            in_range = shot and inches <= shot and now * missile > best
            if in_range and sight.in_sight(ground.board, square, there, ground.open_doors):
                best = now * missile
        return best
