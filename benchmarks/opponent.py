"""The bot as a player: a decision beside the /ping floor, and what its turn costs other channels."""

import asyncio
from statistics import mean, median
from time import perf_counter
from typing import NamedTuple

from benchmarks.neighbours import Neighbours
from benchmarks.picture import largest_field
from benchmarks.rig import Scope, floor, pinging, running
from benchmarks.timing import Row
from tests.support import arena
from tests.support.loopback.table import Table, Typed
from umpire.opponent import tactics, turn

_LONGEST_TURN = 10
"""Seconds, with 200 models."""


def _armies(game, models: int):
    return [arena.of_size(force, models // 2) for force in arena.suggested(game, None)]


async def decisions(game, field, ping, battles: int) -> Row:
    """Only while at least 36 of the 40 stand, with the odds that it has to work out along the way."""
    ours, floors = [], []

    def timed(game, ground, models):
        start = perf_counter()
        chosen = tactics.choose(game, ground, models)
        if sum(model.fights for model in ground.battle.models) >= 36:
            ours.append(perf_counter() - start)
        return chosen

    for seed in range(battles):
        arena.fight(game, field, _armies(game, 40), [timed] * 2, seed)
        floors += [await ping() for _ in range(40)]
    what = f"a decision at 40 models, {game.key}, {'on a map' if field else 'no map'}"
    return Row(f"{what} (mean {1e3 * mean(ours):.1f} ms)", median(ours), median(floors), at_most=10)


def longest_turn(game, field, turns: int) -> Row:
    play, longest = arena.begin(game, field, _armies(game, 200), arena.dice(0)), 0.0
    battle = play.battle
    for _ in range(turns):
        start, now = perf_counter(), battle.turn
        while battle.turn == now and not battle.result:
            turn.own_step(play, battle.able())
        longest = max(longest, perf_counter() - start)
    what = f"the longest turn at 200 models, {game.key}, {'60 by 60' if field else 'no map'}"
    return Row(f"{what}, against {_LONGEST_TURN} s", longest, _LONGEST_TURN, at_most=1)


class _Exchange(NamedTuple):
    """A person's step, which is not over until the bot has played whatever it was handed."""

    table: Table
    typed: Typed

    async def send(self):
        reply = await self.typed.send()
        while turn.is_due(self.table.stored.battle):  # noqa: ASYNC110  (it is another process)
            await asyncio.sleep(0.02)
        return reply


async def its_turns(fake, game, most: int):
    """Ann only ever passes, and Umpire has the other twenty models."""
    table = Table(fake, game, "chat", 40, _roomy(game))
    for _ in range(most):
        stored = table.stored
        if not stored or stored.battle.result:
            bots = Typed(table.ann, "battle bot", table.join(1).options)
            for step in (table.new(), table.join(0), bots):
                await step.send()
            yield _Exchange(table, table.ready()[0])
        else:
            yield _Exchange(table, table.done(stored.battle))


def _roomy(game) -> str:
    """Open ground with some cover, and room for twenty a side."""
    rows = ["".join("*" if (3 * x + 5 * y) % 17 == 0 else "." for x in range(20)) for y in range(20)]
    head = ["Name: The Heath", f"Game: {game.key}", "Rounds: 12", "Hold: J10-K11", "Map:"]
    return "\n".join([*head, *rows, "", "Side: Red", "Zone: A1-B20", "Side: Blue", "Zone: S1-T20"])


async def measure(scope: Scope) -> list[Row]:
    rows = []
    async with floor() as fake:
        ping = pinging(fake)
        for game in scope.games:
            rows += [await decisions(game, field, ping, scope.count(4)) for field in (None, _roomy(game))]
    for game in scope.games:
        rows += [longest_turn(game, field, scope.count(12)) for field in (None, largest_field(game))]
    async with running() as fake:
        neighbours = Neighbours(fake, scope.games[0])
        for game in scope.games:
            steps = its_turns(fake, game, scope.count(12))
            rows += [row async for row in neighbours.compare(f"its turns at 40 models, {game.key}", steps)]
    return rows
