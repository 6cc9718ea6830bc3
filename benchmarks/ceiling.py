"""What a player that tries out every order wins (ours), beside the bot (peer). Small forces, no map."""

from collections import Counter
from math import ceil, log2, sqrt
from random import Random
from statistics import mean, stdev

from msgspec.structs import replace

from benchmarks.rig import Scope
from benchmarks.timing import Row
from tests.opponent import arena
from umpire.battle.play import Play
from umpire.battle.state import Order
from umpire.dice.sources import RandomDice
from umpire.games.actions import Timing
from umpire.opponent import tactics, turn

BATTLES, BOT_BATTLES, FIRST_SEED = 40, 1000, 20_000
MODELS = 3
ROLLOUTS = 200
"""For each decision."""
CHECKS = 30
"""Pairs of rollouts that value a departure from the bot's order."""


def copied(battle):
    models = [replace(model, standing=dict(model.standing)) for model in battle.models]
    lists = {name: getattr(battle, name).copy() for name in ("order", "activated", "contacts", "counters")}
    return replace(battle, models=models, **lists)


class Reference:
    """Flat Monte Carlo, for one battle. It knows its opponent, but not the dice to come.

    A rollout gives one order, and leaves the rest of the battle to the bot. The worse half of the
    orders is dropped after each batch, and the last one left must then beat the bot's own.
    """

    def __init__(self, opponent, seed, rollouts=ROLLOUTS):
        self.opponent, self.rollouts, self.luck = opponent, rollouts, Random(f"rollouts {seed}")
        self.settled = set()
        self.gains = Counter()
        """The chance of winning that it has added, by kind of order."""

    def __call__(self, game, ground, models):
        battle, usual = ground.battle, tactics.choose(game, ground, models)

        def free(order):
            """A free order is given once a turn, or the turn might never end."""
            is_free = isinstance(order, Order) and game.action(order.action).timing is Timing.ANY
            return (battle.turn, order.model, order.action) if is_free else None

        def wins(order, seeds):
            return sum(self.rollout(game, battle, models[0].side, order, seed) for seed in seeds)

        offers = (order for model in models for order in arena.open_to(game, ground, model))
        others = [order for order in offers if order != usual and free(order) not in self.settled]
        best = self.better(wins, others, usual) if others else usual
        if best is not usual:
            # Fresh dice, since those that picked the order flatter it.
            seeds = self.seeds(CHECKS)
            self.gains[getattr(best, "action", "pass")] += (wins(best, seeds) - wins(usual, seeds)) / CHECKS
            self.settled |= {free(best)} - {None}
        return best

    def better(self, wins, orders, usual):
        batch = self.rollouts / (ceil(log2(len(orders))) + 2)
        scores = dict.fromkeys(range(len(orders)), 0)
        while len(scores) > 1:
            seeds = self.seeds(batch / len(scores))
            scores = {n: score + wins(orders[n], seeds) for n, score in scores.items()}
            scores = dict(Counter(scores).most_common(ceil(len(scores) / 2)))
        best, seeds = orders[next(iter(scores))], self.seeds(batch)
        return best if wins(best, seeds) > wins(usual, seeds) else usual

    def seeds(self, count):
        return [self.luck.getrandbits(48) for _ in range(ceil(count))]

    def rollout(self, game, battle, side, order, seed):
        face = arena.dice(seed)
        play = Play(game, copied(battle), RandomDice(face))
        first = order if isinstance(order, Order) else play.battle.model(order.id)
        turn.step(play, play.battle.able(), lambda *_: first)
        players = arena.seated(side, tactics.choose, self.opponent(seed))
        return arena.play_out(play, players, face, seed).battle.result.winner == side


def margin(*samples):
    """Half of the 95% interval of the sum of their means, in points."""
    return 196 * sqrt(sum(stdev(sample) ** 2 / len(sample) for sample in samples))


def headroom(game, name, opponent, battles, size):
    def wins(player, seed):
        return float(arena.wins(game, None, player, opponent(seed), seed, size))

    bot = [wins(tactics.choose, FIRST_SEED + n) for n in range(BOT_BATTLES)]
    players = [Reference(opponent, FIRST_SEED + n) for n in range(battles)]
    won = [wins(player, FIRST_SEED + n) for n, player in enumerate(players)]
    return rows(f"{game.key}, {size} a side, against {name}", bot, won, players)


def rows(case, bot, won, players):
    """The gains of a battle's departures add up, on average, to the whole difference between the players.

    So they measure the same thing as counting wins does, with less of the luck.
    """
    gains, peer = [player.gains.total() for player in players], 100 * mean(bot)
    yield Row(case, 100 * mean(won), peer, unit="%")
    yield Row(f"  95% interval, from {len(won)} battles: ±", margin(won), margin(bot), unit="%")
    yield Row("  as the bot’s rate plus each gain", peer + 100 * mean(gains), peer, unit="%")
    yield Row("  95% interval: ±", margin(bot, gains), margin(bot), unit="%")
    for kind in sorted({kind for player in players for kind in player.gains}):
        by_kind = [player.gains[kind] for player in players]
        if 100 * mean(by_kind) > margin(by_kind) / 2:
            yield Row(f"    gained by {kind} (± {margin(by_kind):.1f})", 100 * mean(by_kind), 100, unit="%")


async def measure(scope: Scope) -> list[Row]:
    battles, size = max(4, scope.count(BATTLES)), scope.models // 2 if scope.models else MODELS
    cases = [(game, *player) for game in scope.games for player in arena.PLAIN_PLAYERS.items()]
    return [row for case in cases if scope.only in case[1] for row in headroom(*case, battles, size)]
