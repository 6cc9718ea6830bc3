"""Exact odds beside icepool on the same questions, with every cache of both emptied before each run."""

import gc
import importlib
from functools import _lru_cache_wrapper, partial
from math import isclose
from time import process_time

from benchmarks.rig import Scope
from benchmarks.timing import Row, alternate, timed
from tests.games.karasudo import oracle as karasudo
from umpire.odds.forecast import outcomes
from umpire.odds.rulings import Question


def emptier():
    """Profiles stay read, as both sides start from a read profile."""
    caches = [it for it in gc.get_objects() if isinstance(it, _lru_cache_wrapper)]
    ours = ("umpire.dice", "umpire.games.", "tests.games", "icepool")
    caches = [it for it in caches if it.__module__.startswith(ours) and it.__name__ != "_sheet"]
    return lambda: [cache.cache_clear() for cache in caches]


def cpu_timed(job, before):
    """Like `timed`, but blind to the time that other processes take."""

    async def sample() -> float:
        before()
        start = process_time()
        job()
        return process_time() - start

    return sample


def duels(game, oracle):
    """Each duel's name and question, and a function that gives icepool's chance that the attacker wins."""

    def wins(question) -> float:
        ends = oracle.duel(question)
        if isinstance(ends, float):
            return ends
        return float(ends.probability((True, False) if game.key == "samurai" else True))

    questions = oracle.QUESTIONS if hasattr(oracle, "duel") else []
    if oracle is karasudo:
        # The peer's time grows too fast to wait for Health 100.
        twins = {health: [karasudo.axel(health)] * 2 for health in (6, 20, 40)}
        questions = [(f"Health {health}", Question(game.key, *both)) for health, both in twins.items()]
    return [(name, question, partial(wins, question)) for name, question in questions if not question.weapon]


async def measure(scope: Scope) -> list[Row]:
    oracles = {game: importlib.import_module(f"tests.games.{game.key}.oracle") for game in scope.games}
    rows, cold = [], emptier()
    for game, oracle in oracles.items():
        for name, question in oracle.QUESTIONS:
            ours = partial(outcomes, game, question.matchup(question.battle({})))
            times = await alternate(timed(ours, cold), timed(partial(oracle.attack, question), cold), 4, 3)
            rows.append(Row(f"one attack, {game.key}, {name}", *times, at_most=0.5))
    for game, oracle in oracles.items():
        for name, question, wins in duels(game, oracle):
            ours = partial(game.duel, question.matchup(question.battle({})))
            assert isclose(ours().attacker_wins, wins(), abs_tol=1e-12), name
            times = await alternate(cpu_timed(ours, cold), cpu_timed(wins, cold), 3, 1)
            rows.append(Row(f"a duel, {game.key}, {name}", *times, at_most=0.01))
    return rows
