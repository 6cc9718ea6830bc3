"""The bot against the random player, in many more battles, and what the dice have to do with it."""

from collections import defaultdict
from functools import partial
from math import sqrt
from statistics import mean, stdev
from unittest.mock import patch

from benchmarks.rig import Scope
from benchmarks.timing import Row
from tests.support import arena
from umpire.games.joyous.actions import Attack
from umpire.games.registry import GAMES
from umpire.opponent.tactics import choose

BATTLES, FIRST_SEED = 2000, 20_000
"""On each ground."""
_LONGEST_WAIT = 4


def rate(what: str, won) -> Row:
    return Row(f"{what} (± {196 * stdev(won) / sqrt(len(won)):.1f})", 100 * mean(won), 100, unit="%")


def on_both_grounds(what: str, game, seeds, wins):
    grounds = {"no map": None, "on a map": arena.level_field(game)}
    won = {name: [int(wins(game, field, seed)) for seed in seeds] for name, field in grounds.items()}
    yield rate(f"{game.key}: {what}", [flag for flags in won.values() for flag in flags])
    yield from (rate(f"  {name}", flags) for name, flags in won.items())


def unaided(game, field, seed):
    return arena.wins(game, field, choose, arena.at_random(seed), seed)


def never_alone(game, field, seed, in_defence):
    """Joyous Heroes, with more dice for friends than any play could arrange.

    All the bot's living friends count in every melee that it starts, wherever they are, and none of the
    enemy's. `in_defence`, they count when it is attacked too. Its other choices are made as usual.
    """
    side, situation = arena.side_for(seed), Attack.situation

    def helped(self, ground, model, target):
        found, attacking = situation(self, ground, model, target), model.side == side
        if not ground.battle.started or not (attacking or in_defence):
            return found
        friends = len(ground.battle.fighting_models(side)) - 1
        return found | {"friends": friends * attacking, "target friends": friends * (not attacking)}

    with patch.object(Attack, "situation", helped):
        return unaided(game, field, seed)


def by_wait(game, seeds):
    """Samurai, by how many cards the deck gives the enemy before the bot has one."""
    won = defaultdict(list)
    for field in (None, arena.level_field(game)):
        for seed in seeds:
            cards, random = set(), arena.at_random(seed)

            def watched(game, ground, models, cards=cards, random=random):
                cards.add(ground.battle.round)
                return random(game, ground, models)

            result = arena.wins(game, field, choose, watched, seed)
            wait = next(n for n in range(_LONGEST_WAIT + 1) if n + 1 not in cards or n == _LONGEST_WAIT)
            won[wait].append(int(result))
    battles = sum(map(len, won.values()))
    for wait, flags in sorted(won.items()):
        more = " or more" if wait == _LONGEST_WAIT else ""
        if len(flags) > 1:
            yield rate(f"  after waiting {wait}{more} cards, in {len(flags) / battles:.0%} of battles", flags)


async def measure(scope: Scope) -> list[Row]:
    seeds, rows = range(FIRST_SEED, FIRST_SEED + max(2, scope.count(BATTLES))), []
    for game in scope.games:
        rows += on_both_grounds("the bot beats random", game, seeds, unaided)
        if game is GAMES["samurai"]:
            rows += by_wait(game, seeds)
        if game is GAMES["joyous"]:
            for when, in_defence in (("its own attacks", False), ("every melee", True)):
                wins = partial(never_alone, in_defence=in_defence)
                rows += on_both_grounds(f"with every friend in {when}", game, seeds, wins)
    return rows
