"""Random scenarios, bot against bot with mirrored forces. A mission's share of wins is ±5 points by luck."""

from itertools import cycle
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.playtest import share
from benchmarks.rig import Scope, floor, pinging
from benchmarks.timing import Row
from tests.support import arena
from tests.support.reachable import every_goal_can_be_reached
from umpire.board import scenario
from umpire.limits import MODELS
from umpire.opponent.tactics import choose
from umpire.referee.battlefields.generating import generate
from umpire.referee.battlefields.missions import MISSIONS
from umpire.roster import costs, surprise

SEEDS = 500
FIRST_SEED = 70_000
"""Tune data/battlefields on other seeds than these."""


def fight(game, mission: str, seed: int):
    random = Random(seed)
    force = surprise.force(game, costs.usual_budget(game), random).characters
    field = generate(game, random, sum(it.copies for it in force), mission)
    return arena.fight(game, field, [force] * 2, [choose] * 2, seed)


def play(game, seeds):
    by_mission = {mission: [] for mission in MISSIONS}
    for seed, mission in zip(seeds, cycle(MISSIONS)):
        by_mission[mission].append(fight(game, mission, seed))
    fought = [it for some in by_mission.values() for it in some]
    battles = [it.battle for it in fought]
    reached = (every_goal_can_be_reached(it.field.scenario) for it in battles)
    yield share(f"{game.key}, {len(battles)} battles: every goal can be reached", reached, at_least=1)
    # A battle with no attack counts as having the latest.
    first = median(it.first_blow or scenario.MAX_ROUNDS for it in fought)
    yield Row("  median round of the first attack", first, 2, 1, unit="")
    early = (not it.result.why.startswith("time is up") for it in battles)
    yield share("  ended before the round limit", early, at_least=2 / 3)
    yield share("  ended in round 1", (it.round <= 1 for it in battles), at_most=0.0999)
    for mission, some in by_mission.items():
        for side, called in enumerate(("first", "second") if some else ()):
            wins = (it.battle.result.winner == side for it in some)
            yield share(f"  {mission}: won by the {called} side", wins, at_most=0.6)


async def making(game, seeds, ping):
    """Writing a scenario and reading it back. That is done on the event loop, so other channels wait."""
    for models in (None, MODELS // 2):
        ours, floors = [], []
        for seed in seeds:
            start = perf_counter()
            scenario.read(generate(game, Random(seed), models))
            ours.append(perf_counter() - start)
            floors.append(await ping())
        what = f"{game.key}: making one for {f'{MODELS} models' if models else 'the usual forces'}"
        yield Row(what, median(ours), median(floors), at_most=20)
    yield Row("  the slowest of those, against 50 ms", max(ours), 0.05, at_most=1)


async def measure(scope: Scope) -> list[Row]:
    seeds = range(FIRST_SEED, FIRST_SEED + scope.count(SEEDS))
    async with floor() as fake:
        ping = pinging(fake)
        rows = [row for game in scope.games async for row in making(game, seeds[:50], ping)]
    return rows + [row for game in scope.games for row in play(game, seeds)]
