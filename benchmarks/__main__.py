"""`python -m benchmarks [names]` runs those benchmarks, or the usual ones, and fails on a missed target."""

import argparse
import asyncio
import importlib
import inspect
import pkgutil
import sys
from time import perf_counter

import benchmarks
from benchmarks.rig import SIZES, Scope
from benchmarks.timing import table
from umpire.games.registry import GAMES

SUPPORT = {
    "__main__",
    "counted",
    "fit_costs",
    "floor",
    "hardest",
    "history",
    "metered",
    "rig",
    "seeded",
    "sizes",
    "tappers",
    "timing",
    "tour",
}
ONLY_WHEN_NAMED = {"battlefields", "ceiling", "costs", "kills", "luck", "playtest", "replay", "rules"}


def main() -> int:
    known = [
        module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name not in SUPPORT
    ]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=benchmarks.__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(known)}")
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument("--models", type=int, choices=SIZES, help="replies: only battles of this size")
    parser.add_argument("--only", default="", help="replies: only rows that have this text, such as /attack")
    parser.add_argument("--scale", type=float, default=1, help="0.1 takes a tenth of the samples")
    arguments = parser.parse_args()
    names = arguments.names or [name for name in known if name not in ONLY_WHEN_NAMED]
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no benchmark is called {unknown[0]}; choose from {', '.join(known)}")
    scope = Scope(arguments.game, arguments.models, arguments.only, arguments.scale)
    met = True
    for name in names:
        module, start = importlib.import_module(f"benchmarks.{name}"), perf_counter()
        print(f"\n{name}: {module.__doc__}\n", flush=True)
        rows = asyncio.run(module.measure(*[scope] * len(inspect.signature(module.measure).parameters)))
        print(f"{table(rows)}\n\n{name} took {perf_counter() - start:.0f} s", flush=True)
        met &= all(row.met for row in rows)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
