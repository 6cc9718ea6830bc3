"""Exact odds beside icepool on the same questions, with every cache of both emptied before each run."""

import gc
import importlib
from functools import _lru_cache_wrapper, partial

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


async def measure(scope: Scope) -> list[Row]:
    oracles = {game: importlib.import_module(f"tests.games.{game.key}.oracle") for game in scope.games}
    rows, cold = [], emptier()
    for game, oracle in oracles.items():
        for name, question in oracle.QUESTIONS:
            ours = partial(outcomes, game, question.matchup(question.battle({})))
            times = await alternate(timed(ours, cold), timed(partial(oracle.attack, question), cold), 4, 3)
            rows.append(Row(f"one attack, {game.key}, {name}", *times, at_most=0.5))
    for health in (20, 40) if scope.game in (None, "karasudo") else ():
        question = Question("karasudo", karasudo.axel(health), karasudo.axel(health))
        ours = partial(question.game.duel, question.matchup(question.battle({})))
        times = await alternate(timed(ours, cold), timed(partial(karasudo.duel, question), cold), 3, 1)
        rows.append(Row(f"Karasudo duel, Health {health} (the goal is 0.01)", *times, at_most=0.02))
    return rows
