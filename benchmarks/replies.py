"""How long the real process takes to answer, beside a bare discord.py bot that answers /ping."""

import asyncio
import sqlite3
from collections import defaultdict
from contextlib import closing
from statistics import median
from typing import NamedTuple

from benchmarks import sizes, tour
from benchmarks.rig import Scope, floor, pinging, running, settle
from benchmarks.timing import Row, alternate, timed
from benchmarks.turn_tour import on_a_turn_card
from tests.support.loopback.table import Table

REPLY, SUGGESTION, GROWTH = 4, 2, 5
NO_TARGET = ("/odds", "[panel odds]", "/map")
"""They have a duel or a picture in them. So has every reply on a map."""
ON_A_MAP = "chat, map: "


class Cell(NamedTuple):
    name: str
    game: str
    models: int | None


async def time_case(case: tour.Case, table: Table, ping, size: int) -> tuple[float, float]:
    async def sample() -> float:
        before = table.stored
        reply = await (await case.do()).finished()
        await table.rewind(before)
        if reply.refused:
            raise tour.NotTimed(reply.data["content"])
        await settle(table.ann)
        return reply.took

    # Each case is repeated in one position, so these are figures with warm caches. `attacks` has cold ones.
    await sample()
    return await alternate(sample, ping, batches=2, size=size)


def _field(game, models: int) -> str:
    """Three columns of it hold each side."""
    return sizes.field(game, sizes.LIMITS._replace(squares=20 if models <= 40 else 60), apart=False)


async def every_reply(fake, ping, scope: Scope) -> tuple[dict[Cell, Row], dict[str, str]]:
    """The figures, and what was refused and so not timed."""
    rows, refused, size = {}, {}, scope.count(25 if scope.only else 3)
    for game in scope.games:
        tours = [
            ("", None, Table(fake, game), cases) for cases in (tour.without_a_battle, tour.in_a_campaign)
        ]
        tours += [
            (f"{mode}: ", models, Table(fake, game, mode, models), tour.in_a_battle)
            for mode in ("table", "chat")
            for models in scope.sizes
        ]
        tours += [
            (prefix, models, Table(fake, game, "chat", models, field), on_a_turn_card)
            for models in scope.sizes
            for prefix, field in (("chat: ", None), (ON_A_MAP, _field(game, models)))
        ]
        for prefix, models, table, cases in tours:
            found = {}
            async for case in cases(table):
                cell = Cell(prefix + case.name, game.key, models)
                if cell in found or scope.only not in cell.name:
                    continue
                try:
                    found[cell] = await time_case(case, table, ping, size)
                except tour.NotTimed as refusal:
                    refused[cell.name] = str(refusal)
            # A few pings are too noisy to divide by, so all those of the last second or two are pooled.
            pings = [theirs for _, theirs in found.values()]
            for cell, (ours, _) in found.items():
                rows[cell] = Row(", ".join(str(part) for part in cell if part), ours, median(pings))
            fake.forget()
    return rows, refused


def judged(rows: dict[Cell, Row]) -> dict[str, dict[Cell, Row]]:
    """Each figure against its target, by kind. The largest battles are set against those of 40 models."""
    kinds = defaultdict(dict)
    for cell, row in rows.items():
        if cell.name.rpartition(": ")[2].startswith(NO_TARGET) or cell.name.startswith(ON_A_MAP):
            continue
        if cell.models != 200:
            kind, most = ("autocomplete", SUGGESTION) if "suggest /" in cell.name else ("reply", REPLY)
            kinds[kind][cell] = Row(row.what, row.ours, row.peer, most)
        elif smaller := rows.get(cell._replace(models=40)):
            # Scaled by the floor, which has the machine's mood at each of the two moments in it.
            kinds["growth from 40 models"][cell] = Row(row.what, row.ours, smaller.ratio * row.peer, GROWTH)
    return kinds


def grid(rows: dict[Cell, Row], missed: set[Cell], scope: Scope) -> str:
    names = sorted(dict.fromkeys(cell.name for cell in rows), key=lambda name: name.rpartition(": ")[0])
    width, room = max(map(len, names), default=0), max(10, 6 * len(scope.sizes) + 2)

    def figure(cell: Cell) -> str:
        return f"{rows[cell].ratio:5.1f}{'*' if cell in missed else ' '}" if cell in rows else " " * 6

    def figures(name: str, game: str) -> str:
        sizes = [None] if Cell(name, game, None) in rows else scope.sizes
        return "".join(figure(Cell(name, game, models)) for models in sizes).ljust(room)

    lines = [f"Times the floor, at {' / '.join(map(str, scope.sizes))} models. * misses its target."]
    lines += [" " * (width + 2) + "".join(game.key.ljust(room) for game in scope.games)]
    lines += [name.ljust(width) + "".join(figures(name, game.key) for game in scope.games) for name in names]
    return "\n".join(line.rstrip() for line in lines)


async def attacks(fake, ping, scope: Scope):
    """Real battles, played on and on, so that the odds in the menus are not all cached."""
    for game in scope.games:
        for mode in ("table", "chat"):
            table = Table(fake, game, mode, 40)
            await table.open()

            async def attack(table=table) -> float:
                step = await table.reach(table.attack)
                await settle(table.ann)
                return (await step.send()).took

            medians = await alternate(attack, ping, batches=scope.count(6), size=10)
            yield Row(f"/attack, 40 models, {game.key}, {mode} (the goal is 3)", *medians, at_most=5)


async def bare_commit(fake, ping) -> Row:
    """No action can be answered sooner than this and the floor together."""
    with closing(sqlite3.connect(fake.folder / "bare.db", isolation_level=None)) as db:
        db.executescript("pragma journal_mode = wal; pragma synchronous = full; create table t (n)")
        commit = timed(lambda: db.execute("insert into t values (1)"))
        return Row("one bare durable SQLite commit", *await alternate(commit, ping, size=20))


async def measure(scope: Scope) -> list[Row]:
    async with running() as fake, floor() as bare:
        # discord.py finishes starting two seconds after the last server arrives.
        await asyncio.sleep(2.5)
        summary = [Row("idle memory", fake.bot.rss, bare.bot.rss, at_most=1.5, unit="MiB")]
        ping = pinging(bare)
        summary.append(await bare_commit(fake, ping))
        if 40 in scope.sizes and scope.only in "/attack":
            summary += [row async for row in attacks(fake, ping, scope)]
        rows, refused = await every_reply(fake, ping, scope)
        known = [f"/{name}" for name, _ in tour.commands(fake.rest.commands)]
    kinds = judged(rows)
    missed = {cell for kind in kinds.values() for cell, row in kind.items() if not row.met}
    print(grid(rows, missed, scope), end="\n\n")
    timed_names = {cell.name for cell in rows}
    for name in refused.keys() - timed_names:
        print(f"Never timed: {name}: {refused[name]}")
    visited = {name.rpartition(": ")[2].partition(",")[0] for name in timed_names}
    if not scope.only and (unvisited := [name for name in known if name not in visited]):
        print(f"Not on the tour: {', '.join(unvisited)}\n")
    for kind, cells in kinds.items():
        worst, misses = max(cells.values(), key=lambda row: row.ratio), len(missed & cells.keys())
        what = f"worst {kind} ({misses} of {len(cells)} miss): {worst.what}"
        summary.append(Row(what, worst.ours, worst.peer, worst.at_most))
    return summary
