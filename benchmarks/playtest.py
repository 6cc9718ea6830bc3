"""The bot against three plain players, itself and its other levels. Dice are seeded, so runs repeat."""

from itertools import pairwise
from random import Random
from statistics import mean, median

from benchmarks import ceiling
from benchmarks.rig import Scope
from benchmarks.timing import Row
from tests.support import arena
from umpire.board import scenario
from umpire.engine.levels import Level
from umpire.opponent import matching_force, turn
from umpire.opponent.tactics import choose
from umpire.referee import solo
from umpire.referee.battlefields.generating import generate
from umpire.roster.forces import ready_made, size_of

BATTLES = 200
FIRST_SEED = 5000
"""Tune the bot or the forces on other seeds than these."""
MOST_HANDS = 42
DECIDED = {"havoc": 0.7}
"""The share of mapped battles that should end by decision, where there is a target."""
RANDOM, *SMALL_SAMPLES = arena.PLAIN_PLAYERS
TARGETS = dict(zip(SMALL_SAMPLES, (None, 0.6), strict=True))
AGAINST_RANDOM, CAPPED_BY_DICE = 0.88, {"joyous": 0.7}
"""The bot's targets against random play. docs/measurements.md shows why one game's is lower."""
LEVEL_BATTLES, LEVEL_SEED, BEATS_LEVEL_BELOW = 200, 70_000, 0.65


def share(what: str, flags, at_least=None, at_most=None) -> Row:
    return Row(what, 100 * mean(flags), 100, at_most, at_least, unit="%")


def by_decision(battle) -> bool:
    """Whether a side won before the round limit could settle it."""
    return battle.result.winner is not None and not battle.result.why.startswith("time is up")


def against(game, name, seeds, target):
    """Each seed is fought with a map and without. A draw counts against the bot."""
    grounds, baseline = {"no map": None, "on a map": arena.level_field(game)}, arena.PLAIN_PLAYERS[name]
    won = {
        ground: [arena.wins(game, field, choose, baseline(seed), seed) for seed in seeds]
        for ground, field in grounds.items()
    }
    both = [flag for flags in won.values() for flag in flags]
    yield share(f"{game.key}: the bot beats {name}, in {len(both):,} battles", both, at_least=target)
    yield from (share(f"  {ground}", flags) for ground, flags in won.items())


def against_baselines(game, scope):
    """Random play is judged on `ceiling`'s large sample, so that no pass rests on a lucky seed."""
    many = range(ceiling.FIRST_SEED, ceiling.FIRST_SEED + scope.count(ceiling.BATTLES))
    yield from against(game, RANDOM, many, CAPPED_BY_DICE.get(game.key, AGAINST_RANDOM))
    for name, target in TARGETS.items():
        yield from against(game, name, range(FIRST_SEED, FIRST_SEED + scope.count(BATTLES // 2)), target)


def level_wins(game, level, other, seed) -> bool:
    """Each level brings what it would against one player's force, to a generated field."""
    random, side, face = Random(f"forces {seed}"), arena.side_for(seed), arena.dice(seed)
    players_force, levels = solo.surprise_force(game, random), arena.seated(side, level, other)
    armies = [matching_force.at_level(game, players_force, it, random) for it in levels]
    field = generate(game, random, max(map(size_of, armies)))
    play = arena.begin(game, field, armies, face)
    play.battle.levels = dict(enumerate(levels))
    for number in range(2):
        turn.stand_ready(play, number)
    return arena.play_out(play, [choose] * 2, face, seed).battle.result.winner == side


def between_levels(game, seeds):
    """A draw counts against the higher level."""
    for lower, higher in pairwise(Level):
        won = [level_wins(game, higher, lower, seed) for seed in seeds]
        yield share(f"{game.key}: {higher.label} beats {lower.label}", won, at_least=BEATS_LEVEL_BELOW)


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
    level_seeds = range(LEVEL_SEED, LEVEL_SEED + scope.count(LEVEL_BATTLES))
    parts = (against_baselines, scope), (against_itself, seeds), (between_levels, level_seeds)
    return [row for part, given in parts for game in scope.games for row in part(game, given)]
