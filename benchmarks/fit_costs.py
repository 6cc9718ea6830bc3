"""`python -m benchmarks.fit_costs GAME` fits a game's house costs by self-play, and rewrites its file.

Random forces of about equal cost fight, bot against bot, half of them on a map. The chance of winning is
taken to be logistic in the log of the ratio of the two costs, and the weights are those under which the
results are likeliest. Each pass draws its forces by the weights of the last. It needs the `fit` extra.
"""

import argparse
from math import log
from random import Random

import numpy
from scipy.optimize import minimize

from benchmarks.costs import a_wins, wild_force
from data import FOLDER
from tests.support import arena
from umpire.engine import house_costs
from umpire.games.registry import GAMES
from umpire.roster import costs
from umpire.roster.forces import ready_made

_HEADING = "# Our costs, fitted by self-play: `python -m benchmarks.fit_costs {key}` rewrites this file.\n"
_USUAL_FORCE = 300
"""What a ready-made force costs, on average, in a game with no points of its own."""
_MANY = 1000
_LEAST = 0.03
_GUESS = 0.2
"""What a weight is drawn towards, and so what it stays at if no player's force has its factor."""


def _columns(game, force, names):
    """Each profile's factors, and how many times the force pays what they come to."""
    profiles = [game.sheet(it.details).profile for it in force]
    factors = [[game.cost_factors(profile)[name] for name in names] for profile in profiles]
    times = [it.copies * game.priced(p, _MANY) / _MANY for it, p in zip(force, profiles, strict=True)]
    return factors, times


def fit(game, names, results):
    """Every weight is above 0, so that nothing better is free. The first side may have an edge of its own."""
    forces = [_columns(game, force, names) for a, b, _ in results for force in (a, b)]
    factors = numpy.array([row for rows, _ in forces for row in rows], float)
    times = numpy.array([n for _, each in forces for n in each])
    force_of = numpy.repeat(numpy.arange(len(forces)), [len(each) for _, each in forces])
    first = numpy.array([1 - 2 * arena.side_for(seed) for seed in range(len(results))])
    won = numpy.array([score for *_, score in results])

    def unlikelihood(values):
        steepness, edge, weights = values[0], values[1], values[2:]
        totals = numpy.log(numpy.bincount(force_of, times * numpy.exp(factors @ weights)))
        lead = steepness * (totals[::2] - totals[1::2]) + edge * first
        return (numpy.logaddexp(0, lead) - won * lead).sum() + 2 * ((weights - _GUESS) ** 2).sum()

    bounds = [(0, 30), (-5, 5)] + [(_LEAST, 3)] * len(names)
    best = minimize(unlikelihood, [3, 0] + [_GUESS] * len(names), bounds=bounds)
    return best.x[0], dict(zip(names, best.x[2:], strict=True))


def save(game, weights) -> None:
    """Scale the weights so that the ready-made forces cost what is typed for them, and write them out."""
    ranks = [it for force in ready_made(game) for it in force.characters]
    factors, times = _columns(game, ranks, list(weights))
    typed = sum((game.points(game.sheet(it.details).profile) or 0) * it.copies for it in ranks)
    unscaled = numpy.exp(numpy.array(factors, float) @ list(weights.values())) @ times
    base = log((typed or _USUAL_FORCE * len(ready_made(game))) / unscaled)
    lines = [f'"{name}" = {weight:.3f}\n' for name, weight in {house_costs.BASE: base, **weights}.items()]
    (FOLDER / "costs" / f"{game.key}.toml").write_text(_HEADING.format(key=game.key) + "".join(lines))
    house_costs.weights.cache_clear()
    costs.of_sheet.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fit_costs", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--passes", type=int, default=4)
    parser.add_argument("--battles", type=int, default=600, help="in each pass")
    arguments = parser.parse_args()
    game, results = GAMES[arguments.game], []
    names = list(game.cost_factors(game.sheet(ready_made(game)[0].characters[0].details).profile))
    if not (FOLDER / "costs" / f"{game.key}.toml").exists():
        save(game, dict.fromkeys(names, _GUESS))
    for _ in range(arguments.passes):
        for seed in range(len(results), len(results) + arguments.battles):
            random = Random(seed)
            points = costs.usual_budget(game) * random.uniform(0.6, 1)
            a, b = (wild_force(game, points * random.uniform(0.75, 1.33), random) for _ in "ab")
            results.append((a, b, a_wins(game, a, b, seed)))
        steepness, weights = fit(game, names, results)
        save(game, weights)
        print(f"{len(results)} battles: steepness {steepness:.1f}", flush=True)


if __name__ == "__main__":
    main()
