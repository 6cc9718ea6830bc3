"""How long other channels wait, at the 95th percentile, during the heaviest work, beside a quiet bot."""

import asyncio
from collections import defaultdict
from itertools import cycle

from benchmarks import hardest
from benchmarks.picture import largest_field
from benchmarks.rig import Scope, running
from benchmarks.timing import Row
from tests.support.loopback.table import Table, Typed, troops

_GAP = 0.01
"""Seconds between neighbours. They come whether or not the last was answered, as real ones do."""


class Neighbours:
    """One needs only the event loop. The other also needs the worker, as any picture or new chance does."""

    def __init__(self, fake, game) -> None:
        player = fake.player("Nia", fake.channel())
        pair = {"game": game.key, "attacker": troops(game, 0)[0].name, "target": troops(game, 1)[0].name}
        self.steps = [Typed(player, "roll", {"dice": "2d6"}), Typed(player, "odds", pair)]
        self.turns = cycle(self.steps)

    async def during(self, job, waits: dict[str, list[float]]):
        """Gives what the job gives."""
        job, asked = asyncio.ensure_future(job), []
        await asyncio.sleep(0)
        while not job.done():
            step = next(self.turns)
            asked.append((step.command, asyncio.create_task(step.send())))
            await asyncio.wait([job], timeout=_GAP)
        for command, task in asked:
            waits[command].append((await task).took)
        return await job

    async def compare(self, what: str, steps):
        busy, quiet, acknowledged = defaultdict(list), defaultdict(list), []
        for step in self.steps:
            await step.send()
        async for step in steps:
            acknowledged.append((await self.during(step.send(), busy)).latency)
            await self.during(asyncio.sleep(5 * _GAP), quiet)
        for command in sorted(busy):
            yield Row(f"/{command} during {what}", _p95(busy[command]), _p95(quiet[command]), within=0.05)
        yield Row("  and its own latest acknowledgement, against 3 s", max(acknowledged), 3, at_most=1)


def _p95(waits: list[float]) -> float:
    return sorted(waits)[int(0.95 * len(waits))]


async def largest_odds(fake, game, most: int):
    """Each is asked once, so that no cache helps."""
    player = fake.player("Ann")
    for question in hardest.questions(game, most):
        options = {"game": game.key, "weapon": question.weapon, "modifiers": question.modifiers}
        for role, character in (("attacker", question.attacker), ("target", question.target)):
            options[role] = game.line(character.name, character.details)
        yield Typed(player, "odds", {name: value for name, value in options.items() if value})


async def largest_moves(fake, game, most: int):
    table = Table(fake, game, "chat", 200, largest_field(game))
    await table.open()
    for _ in range(most):
        yield await table.reach(table.move)


async def measure(scope: Scope) -> list[Row]:
    rows = []
    async with running() as fake:
        neighbours = Neighbours(fake, scope.games[0])
        for game in scope.games:
            for what, steps in (
                (f"the largest /odds, {game.key}", largest_odds(fake, game, scope.count(8))),
                (f"moves of 200 on 60 by 60, {game.key}", largest_moves(fake, game, scope.count(12))),
            ):
                rows += [row async for row in neighbours.compare(what, steps)]
    return rows
