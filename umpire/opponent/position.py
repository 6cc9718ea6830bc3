"""Which square to move to."""

from collections.abc import Iterator
from itertools import islice

from umpire.board import grid, paths, sight
from umpire.board.grid import Square, Terrain
from umpire.engine import buildings, orders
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
_OBJECTIVE_MOVE = 0.25
"""A whole move towards the objective."""
_ARRIVAL = 1.2
"""A step onto it."""
_LATER_ATTACK = 0.45
"""What is left of an attack that must wait for another turn."""
_CONTACT_PRICE = 0.09
"""The price of coming into contact, which is often for good."""
_EXTRA_FOE_PRICE = 0.13
"""And of each further foe that it touches."""
_FRIEND_BESIDE = 0.018
"""A friend at its shoulder, where numbers tell."""
_HELP = 0.05
"""Each friend who is in the melee already."""
_SHOOTER_DISTANCE = 0.05
"""To a shooter, each move that a foe needs to get at it."""
_THREAT_WEIGHT = 1.6
"""Times what a foe would gain by striking first."""
_EXPOSED = 2.0
"""The price, to a model that must live, of touching a foe or getting ahead of its escort."""
_WARY_ROUNDS = 3
_WORTH_MOVING = 0.002


def objective_pull(appraisal: Appraisal, model: Model) -> float:
    """Return the worth of a whole move towards the objective. A goal wins outright, so it counts for more."""
    wins = appraisal.scenario.sides[model.side].goal or appraisal.errands.get(model)
    return _OBJECTIVE_MOVE * (4 if wins else 1)


def best_move(appraisal: Appraisal, ground: Map, model: Model) -> tuple[float, Order] | None:
    """Return the move that most improves the model's place, and by how much."""
    if not (moves := appraisal.legal_moves(model)):
        return None
    moves.sort(key=lambda move: move.inches(ground, model))
    fresh = [move for move in moves if move.key not in model.did] or moves
    # A move that it has not yet made is the next in a sequence, and so the faster.
    scorer = _SquareScorer(appraisal, ground, model, fresh[-1].inches(ground, model))
    standing = scorer.score(square_of(model))
    scores = {square: scorer.score(square) - standing for square in scorer.squares()}
    for square in sorted(scores, key=scores.__getitem__, reverse=True):
        if scores[square] < _WORTH_MOVING:
            break
        inches = ground.cost(model, square)
        fitting = [move for move in moves if move.inches(ground, model) >= inches]
        for move in sorted(fitting, key=lambda move: move.key in model.did):
            if not move.too_far(ground, model, square):
                return scores[square], Order(move.key, model.id, square=square)
    return None


def odds_against(appraisal: Appraisal, ground: Map, target: Model) -> int:
    """Count the foes who could join a melee with this target, less the friends who could."""

    def could_join(other: Model) -> bool:
        inches = ground.inches(other, target) - 2 * ground.square_inches
        return inches <= (appraisal.attack_range(other).charge or 0)

    return sum(map(could_join, appraisal.foes)) - sum(map(could_join, appraisal.friends))


class _SquareScorer:
    """The squares around one model, as places for it to stand."""

    def __init__(self, appraisal: Appraisal, ground: Map, model: Model, inches: int) -> None:
        self.appraisal, self.ground, self.model, self.inches = appraisal, ground, model, inches
        self.stride = max(1, inches // ground.square_inches)
        self.destination = find_destination(appraisal, ground, model, self.stride)
        self.way_back = paths.reach_from(ground.board, self.destination.way[-1], self._doors_off_the_way())
        self.near = ground.nearest_first(model, appraisal.foes)[:_NEAR]
        self.attack_range = appraisal.attack_range(model)
        self.keeps_distance = appraisal.can_shoot(model) and not self.destination.objective
        self.attack_gains = [self._attack_gains(foe) for foe in self.near]
        self.threats = list(self._threats())
        # A table may fight its melees in a phase of their own. Then to move into contact is to attack.
        blows = [strike for strike in appraisal.strikes if strike.melee]
        self.moving_attacks = ground.battle.at_table and all(
            orders.why_not(ground, model, blow, enforced=True) for blow in blows
        )
        door = self.destination.door
        self.breaks_door = door is not None and any(
            not (blow.unable(ground, model) or blow.unsuitable(ground, model, door)) for blow in blows
        )

    def _doors_off_the_way(self) -> list[Square]:
        return [square for square in self.ground.shut_doors if square not in self.destination.way]

    def _attack_gains(self, foe: Model) -> tuple[Square, float, float]:
        """Return where the foe is, and what a blow and a shot at it would gain."""
        appraisal, model = self.appraisal, self.model
        helpers = appraisal.helpers(model, foe)
        melee, shot = (appraisal.gain(model, foe, it) for it in appraisal.best_attacks(model, foe, helpers))
        melee = melee + _HELP * helpers + appraisal.worth_of_engaging(foe)
        return square_of(foe), melee, 0.0 if helpers else shot

    def _threats(self) -> Iterator[tuple[Square, int, float]]:
        """Yield each foe who would gain by striking first: its square, its reach and its gain."""
        appraisal, ground = self.appraisal, self.ground
        defends = appraisal.scenario.holder == self.model.side
        # Whoever has to win cannot hang back for long.
        fear = 1.0 if defends else 1 - (ground.battle.round - 1) / _WARY_ROUNDS
        for foe in self.near if fear > 0 and not self.destination.objective else ():
            if not (charge := appraisal.attack_range(foe).charge):
                continue
            there, squares = square_of(foe), charge // ground.square_inches + 1
            others = (square_of(friend) for friend in appraisal.friends if friend is not self.model)
            if all(grid.distance(there, other) > squares for other in others):
                gain = appraisal.gain(foe, self.model, appraisal.best_attacks(foe, self.model).melee)
                yield there, squares, _THREAT_WEIGHT * fear * max(0.0, gain)

    def squares(self) -> list[Square]:
        """List those worth a look: along its way, at the limit of its move, in shelter, and beside a foe."""
        ground, board, way = self.ground, self.ground.board, self.destination.way
        free = ground.free_within(self.model, self.inches)
        open_to_it = set(free) - buildings.on_fire(ground.battle)
        ahead = way[: self.stride + 1]
        wanted = [*ahead, *board.neighbours(ahead[-1])]
        for there, _, _ in self.attack_gains:
            wanted += board.neighbours(there)
        if self.threats or self.attack_range.shot or len(way) <= 2:
            wanted += free[:8]
        if self.keeps_distance:
            wanted += free[:: 1 + len(free) // _SPREAD]
        if open_to_it.isdisjoint(ahead[-2:]):
            # Something is in the way, and it must look for a way round.
            wanted += sorted(free, key=lambda square: grid.distance(square, way[-1]))[: 2 * _NEAR]
        wanted += islice((square for square in self.destination.objective if square in open_to_it), _NEAR)
        shelter = board.pack(free) & sum(board.ground[terrain] for terrain in _SHELTER)
        wanted += [square for square in board.unpack(shelter) if grid.distance(square, ahead[-1]) <= _NEAR]
        return [square for square in dict.fromkeys(wanted) if square in open_to_it]

    def score(self, square: Square) -> float:
        danger = sum(gain for there, squares, gain in self.threats if grid.distance(square, there) <= squares)
        # Shelter is never worth a whole move, or it would sit there for ever.
        detour = min(_DETOUR, 0.9 * self.stride) * _SHELTER.get(self.ground.board.terrain(square), 0.0)
        shelter = _ADVANCE * detour / self.stride
        worth = self._progress_score(square) + self._attack_score(square) + self._neighbours_score(square)
        return worth + shelter - danger - self._exposure(square)

    def _exposure(self, square: Square) -> float:
        """Price a square for a model that a goal turns on. It takes more risks as time runs out."""
        appraisal, model = self.appraisal, self.model
        if model not in appraisal.wards or square in self.destination.objective:
            return 0.0
        exposed = bool(self.ground.foes_around(model, square))
        if not exposed and self.near and model.id not in self.ground.battle.progress.carriers.values():
            foe = square_of(self.near[0])
            gaps = [grid.distance(square_of(it), foe) for it in appraisal.friends if it is not model]
            exposed = bool(gaps) and grid.distance(square, foe) < min(gaps)
        return _EXPOSED * exposed * max(0.0, 1 - 2 * appraisal.time_gone)

    def _neighbours_score(self, square: Square) -> float:
        """Score a square for its distance from foes, for a shooter, or else for friends beside it."""
        if self.keeps_distance:
            gap = min(grid.distance(square, there) for there, _, _ in self.attack_gains)
            return _SHOOTER_DISTANCE * self.appraisal.patience * min(2.0, gap / self.stride)
        if not self.appraisal.numbers_matter:
            return 0.0
        near = filter(None, map(self.ground.occupants.get, self.ground.board.neighbours(square)))
        return _FRIEND_BESIDE * min(2, sum(m.side == self.model.side and m is not self.model for m in near))

    def _progress_score(self, square: Square) -> float:
        _, objective, door = self.destination
        if square in objective:
            return _ARRIVAL
        to_go = self.way_back.cost(square) or 0
        if door and to_go == 1:
            # Few can get at a door, so those who cannot harm it keep clear.
            return _OBJECTIVE_MOVE if self.breaks_door else -_OBJECTIVE_MOVE
        return -to_go / self.stride * (objective_pull(self.appraisal, self.model) if objective else _ADVANCE)

    def _attack_score(self, square: Square) -> float:
        """Score the best attack that the model would have from a square."""
        ground, (charge, shot) = self.ground, self.attack_range
        now = 1.0 if self.model.actions > 1 else _LATER_ATTACK
        blows = [melee for at, melee, _ in self.attack_gains if paths.touching(ground.board, square, at)]
        if blows and self.moving_attacks and charge is not None:
            return max(blows)
        if blows:
            price = _CONTACT_PRICE * self.appraisal.patience + _EXTRA_FOE_PRICE * (len(blows) - 1)
            return now * max(blows) - price if charge is not None else -_OBJECTIVE_MOVE
        best = 0.0
        for there, melee, missile in self.attack_gains:
            inches = grid.distance(square, there) * ground.square_inches
            if charge and inches - ground.square_inches <= charge:
                best = max(best, _LATER_ATTACK * melee)
            in_range = shot and inches <= shot and now * missile > best
            if in_range and sight.in_sight(ground.board, square, there, ground.open_doors):
                best = now * missile
        return best
