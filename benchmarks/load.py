"""Many channels at once and for long, beside the /ping floor; and a full database, beside an empty one."""

import asyncio
from itertools import cycle, islice
from statistics import median
from time import perf_counter

from benchmarks import history
from benchmarks.rig import Scope, floor, running, settle
from benchmarks.timing import Row, alternate
from tests.support.loopback.table import Table, Typed

CHANNELS = 50


class Club:
    """A 40-model battle in each channel, half of them by chat. Each attacks and undoes as fast as it can.

    That keeps the attack legal without the players stopping to think, which would slow the fake.
    """

    def __init__(self, fake, games) -> None:
        kinds = cycle([(game, mode) for game in games for mode in ("table", "chat")])
        self.fake = fake
        self.tables = [Table(fake, game, mode, 40) for game, mode in islice(kinds, CHANNELS)]
        self.actions = 0
        self.slowest = 0.0

    async def rate(self, each: int) -> float:
        """Actions a second, over a new battle in every channel."""
        scripts = []
        for table in self.tables:
            await table.open()
            scripts.append([await table.reach(table.attack), table.undo()] * (each // 2))
        rate, slowest = await rush(scripts)
        for table in self.tables:
            await Typed(table.una, "battle end", {}).send()
        await settle(self.tables[0].ann)
        self.fake.forget()
        self.actions += sum(map(len, scripts))
        self.slowest = max(self.slowest, slowest)
        return rate


async def rush(scripts: list[list[Typed]]) -> tuple[float, float]:
    """Replies a second, and the latest acknowledgement."""

    async def follow(script: list[Typed]) -> float:
        return max([(await step.send()).latency for step in script])

    start = perf_counter()
    slowest = max(await asyncio.gather(*map(follow, scripts)))
    return sum(map(len, scripts)) / (perf_counter() - start), slowest


async def crowded(scope: Scope) -> list[Row]:
    async with running() as fake, floor() as bare:
        club = Club(fake, scope.games)
        pings = [[Typed(bare.player("Pat", bare.channel()), "ping", {})] * 20 for _ in range(CHANNELS)]
        ours, theirs, memory = [], [], []
        batches = max(4, scope.count(20))
        each = max(2, scope.count(100_000) // batches // CHANNELS)
        for _ in range(batches):
            ours.append(await club.rate(each))
            theirs.append((await rush(pings))[0])
            bare.forget()
            memory.append(fake.bot.rss)
        halfway = memory[batches // 2 - 1]
        return [
            Row(f"{CHANNELS} channels at once", median(ours), median(theirs), at_least=0.25, unit="a second"),
            Row("the latest acknowledgement, against a second", club.slowest, 1, at_most=1),
            Row("memory under that load", max(memory), bare.bot.rss, at_most=1.75, unit="MiB"),
            Row(
                f"memory after {club.actions:,} actions, against halfway",
                memory[-1],
                halfway,
                1.05,
                unit="MiB",
            ),
        ]


def starting(fake):
    async def start() -> float:
        await fake.bot.stop()
        began = perf_counter()
        fake.bot = await fake.start("bot.py")
        await fake.player("Ann").slash("help")
        return perf_counter() - began

    return start


async def everyday(fake, game) -> dict:
    """Samples of what reads and writes the large tables."""
    table = Table(fake, game, "chat", 40)
    await table.open()
    attack = await table.reach(table.attack)

    def sample(*steps: Typed, timing: int = 0):
        async def run() -> float:
            took = []
            for step in steps:
                took.append((await step.send()).took)
                await settle(table.ann)
            return took[timing]

        return run

    async def new() -> float:
        return (await Table(fake, game).new().send()).took

    return {
        "/battle log": sample(Typed(table.ann, "battle log", {})),
        "/attack": sample(attack, table.undo()),
        "/undo": sample(attack, table.undo(), timing=1),
        "/status": sample(Typed(table.ann, "status", {})),
        "/battle new": new,
    }


async def aged(scope: Scope) -> list[Row]:
    async with running() as full, running() as empty:
        await history.play_some(full, scope.games)
        await full.bot.stop()
        battles, actions = await asyncio.to_thread(history.multiply, full.database, scope.count(10_000))
        size = full.database.stat().st_size
        label = f"with {battles:,} battles and {actions:,} actions, against none"
        starts = await alternate(starting(full), starting(empty), batches=scope.count(4), size=1)
        rows = [Row(f"start-up {label}", *starts, at_most=1.2)]
        ours, theirs = [await everyday(fake, scope.games[0]) for fake in (full, empty)]
        for name in ours:
            medians = await alternate(ours[name], theirs[name], batches=scope.count(10), size=8)
            rows.append(Row(f"{name}, likewise", *medians, at_most=1.2))
        return [*rows, Row("on disk an action, against 1 KB", size / actions, 1024, at_most=1, unit="bytes")]


async def measure(scope: Scope) -> list[Row]:
    return await crowded(scope) + await aged(scope)
