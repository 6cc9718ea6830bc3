"""`python -m benchmarks [names]` runs those benchmarks, or all, and fails if one misses a target."""

import argparse
import asyncio
import importlib
import pkgutil
import sys

import benchmarks
from benchmarks.timing import table

SUPPORT = {"__main__", "floor", "timing"}


def main() -> int:
    known = [
        module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name not in SUPPORT
    ]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=benchmarks.__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(known)}")
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no benchmark is called {unknown[0]}; choose from {', '.join(known)}")
    met = True
    for name in names:
        module = importlib.import_module(f"benchmarks.{name}")
        rows = asyncio.run(module.measure())
        print(f"\n{name}: {module.__doc__}\n\n{table(rows)}", flush=True)
        met &= all(row.met for row in rows)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
