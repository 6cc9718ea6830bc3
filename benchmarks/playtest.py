"""The bot against three plain players, and against itself. Dice are seeded, so a run can be repeated."""

from statistics import mean, median

from benchmarks.rig import Scope
from benchmarks.timing import Row
from tests.support import arena
from umpire.board import scenario
from umpire.opponent.tactics import choose
from umpire.roster.forces import ready_made

BATTLES = 200
FIRST_SEED = 5000
"""Tune the bot or the forces on other seeds than these."""
MOST_HANDS = 42
DECIDED = {"havoc": 0.7}
"""The share of mapped battles that should end by decision, where there is a target."""
TARGETS = dict(zip(arena.PLAIN_PLAYERS, (0.9, None, 0.6), strict=True))


def share(what: str, flags, at_least=None, at_most=None) -> Row:
    return Row(what, 100 * mean(flags), 100, at_most, at_least, unit="%")


def by_decision(battle) -> bool:
    """Whether a side won before the round limit could settle it."""
    return battle.result.winner is not None and not battle.result.why.startswith("time is up")


def against_baselines(game, seeds):
    """Half of the battles are on a map. A draw counts against the bot. `ceiling` has larger samples."""
    grounds = {"no map": None, "on a map": arena.level_field(game)}
    half = seeds[: max(1, len(seeds) // 2)]
    for name, baseline in arena.PLAIN_PLAYERS.items():
        won = {
            ground: [arena.wins(game, field, choose, baseline(seed), seed) for seed in half]
            for ground, field in grounds.items()
        }
        both = [flag for flags in won.values() for flag in flags]
        yield share(f"{game.key}: the bot beats {name}", both, at_least=TARGETS[name])
        yield from (share(f"  {ground}", flags) for ground, flags in won.items())


def against_itself(game, seeds):
    """A crash, a refused order, a dead end or an endless fight ends the run."""
    for title, field in {"no map": None, **scenario.shipped(game.key)}.items():
        armies = arena.suggested(game, field)
        fought = [arena.fight(game, field, armies, [choose] * 2, seed) for seed in seeds]
        for side in range(2):
            name = fought[0].battle.sides[side] if field else ready_made(game)[side].title
            wins = (battle.result.winner == side for battle, *_ in fought)
            yield share(f"{game.key}, {title}: won by {name}", wins, at_least=0.4, at_most=0.6)
        if field:
            decided = (by_decision(battle) for battle, *_ in fought)
            yield share("  ended by decision", decided, at_least=DECIDED.get(game.key))
        yield Row("  median changes of hands", median(f.hands for f in fought), MOST_HANDS, 1, unit="turns")
        yield Row("  median round of the first attack", median(f.first_blow for f in fought), 2, 1, unit="")
    field, armies = arena.level_field(game), [arena.of_size(a, 8) for a in arena.suggested(game, None)]
    hands = median(arena.fight(game, field, armies, [choose] * 2, seed).hands for seed in seeds[::4])
    yield Row(f"{game.key}, eight against eight: median changes of hands", hands, MOST_HANDS, 1, unit="turns")


async def measure(scope: Scope) -> list[Row]:
    seeds = range(FIRST_SEED, FIRST_SEED + scope.count(BATTLES))
    return [
        row for part in (against_baselines, against_itself) for g in scope.games for row in part(g, seeds)
    ]
