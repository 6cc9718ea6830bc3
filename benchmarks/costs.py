"""Whether points tell strength: how often a random force beats one that is a fifth cheaper."""

from random import Random
from statistics import mean

from msgspec.structs import replace

from benchmarks.playtest import share
from benchmarks.rig import Scope
from benchmarks.timing import Row
from tests.support import arena
from umpire.engine import house_costs
from umpire.opponent.tactics import choose
from umpire.roster import costs, made_up, surprise

BATTLES = 200
FIRST_SEED = 1_000_000
"""The costs are fitted on seeds from 0."""
_MOST_MODELS = 12


def a_wins(game, a, b, seed: int) -> float:
    """Score 1 for a win and a half for a draw. Seeds take each side in turn, with a map and without."""
    side, field = arena.side_for(seed), arena.level_field(game) if seed // 2 % 2 else None
    winner = arena.fight(game, field, arena.seated(side, a, b), [choose] * 2, seed).battle.result.winner
    return 0.5 if winner is None else float(winner == side)


def wild_force(game, points: float, random: Random):
    """Of two tries, the one that costs nearest the points."""
    tries = [_wild_try(game, points, random) for _ in range(2)]
    return min(tries, key=lambda force: abs(costs.total(game, force) - points))


def _wild_try(game, points: float, random: Random):
    """Up to three kinds of figure, each after up to six random changes."""
    kinds = []
    for kind in random.sample(made_up.starts(game), random.randint(1, 3)):
        details = game.write(game.unpriced(game.sheet(kind.details).profile))
        for _ in range(random.randint(0, 6)):
            details = random.choice(made_up.changes(game, details)).details
        kinds.append(replace(kind, details=details))
    for _ in range(_MOST_MODELS - len(kinds)):
        if costs.total(game, kinds) >= 0.93 * points:
            break
        at = random.randrange(len(kinds))
        kinds[at] = replace(kinds[at], copies=kinds[at].copies + 1)
    return kinds


def surprise_force(game, points: float, random: Random):
    return surprise.force(game, round(points), random, _MOST_MODELS).characters


def dearer_wins(game, make, seed: int) -> tuple[bool, float]:
    """Return whether the dearer force won, and how much dearer it was. A draw counts against it."""
    random = Random(seed)
    while True:
        cheaper = make(game, costs.usual_budget(game) * random.uniform(0.6, 1), random)
        dearer = make(game, 1.27 * costs.total(game, cheaper), random)
        if 1.2 <= (ratio := costs.total(game, dearer) / costs.total(game, cheaper)) <= 1.3:
            return a_wins(game, dearer, cheaper, seed) == 1, ratio


async def measure(scope: Scope) -> list[Row]:
    rows, seeds = [], range(FIRST_SEED, FIRST_SEED + scope.count(BATTLES))
    for game in scope.games:
        for name, make in {"Surprise me": surprise_force, "wild": wild_force}.items():
            won, ratios = zip(*(dearer_wins(game, make, seed) for seed in seeds), strict=True)
            # Printed costs stand, however well they do.
            target = 0.65 if house_costs.weights(game).keys() != {house_costs.BASE} else None
            rows.append(share(f"{game.key}, {name}: {mean(ratios):.2f} times as dear wins", won, target))
    return rows
