"""How long the real process takes to answer, beside a bare discord.py bot that answers /ping."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from statistics import median

from benchmarks import sizes
from benchmarks.rig import Scope, floor, pinging, running, settle
from benchmarks.timing import Row, alternate, timed
from benchmarks.tour import TOURS, Tour, coverage, figures
from benchmarks.tour.cases import BROKEN, Case, NotTimed, is_refusal, messages, rewind
from benchmarks.tour.figures import Figure
from tests.support.loopback.table import Table, reading
from umpire.engine.report import facts_of
from umpire.store.battles import Battles

_PICTURES = (".png", ".gif", ".webp")


def _actions(table: Table, before, player: int) -> int:
    """Count what the player's own models have done since. Blows struck in reply are part of the action."""
    with reading(table.fake.database) as db:
        facts = facts_of(Battles(db).events(before.id, after=before.step))
    own = {model.id for model in before.battle.models if model.player == player}
    keys = {action.key for action in table.game.actions}
    return max(1, sum(it.actor in own and (it.kind in keys or bool(it.chances)) for it in facts))


class Timer:
    """Takes tours, and keeps their figures and what they have covered."""

    def __init__(self, fake, ping, scope: Scope) -> None:
        self.fake, self.ping, self.only = fake, ping, scope.only
        self.samples = scope.count(25 if scope.only else 3)
        self.figures: list[Figure] = []
        self.covered: set[str] = set()
        self.refused: dict[str, str] = {}
        self.broken: list[str] = []

    async def _time(self, case: Case, table: Table) -> tuple[float, float, bool]:
        """Return our median, the floor's, and whether the reply had a picture."""
        files = []

        async def sample() -> float:
            before = table.stored
            try:
                reply = await (await case.do()).finished()
                if is_refusal(reply):
                    raise NotTimed(reply.text)
                user = int(reply.interaction["member"]["user"]["id"])
                actions = _actions(table, before, user) if coverage.gives_plans(reply.interaction) else 1
            finally:
                await rewind(table, before)
            await settle(table.ann)
            files.extend(file.name for message in messages(reply) for file in message.files)
            self.covered |= coverage.used(reply.interaction)
            return reply.took / actions

        # Each case is repeated in one position, so its caches are warm. `attacks` has cold ones.
        await sample()
        medians = await alternate(sample, self.ping, batches=2, size=self.samples)
        return *medians, any(name.endswith(_PICTURES) for name in files)

    async def take(self, tour: Tour, game, models: int | None) -> None:
        size = sizes.LIMITS._replace(squares=20 if (models or 0) <= 40 else 60)
        field = sizes.field(game, size, apart=False) if tour.mapped else None
        table, found = Table(self.fake, game, tour.mode, models or 8, field), {}
        try:
            async for case in tour.cases(table):
                if case.name not in found and self.only in (name := f"{tour.name}: {case.name}"):
                    try:
                        found[case.name] = await self._time(case, table)
                    except NotTimed as refusal:
                        self.refused[name] = str(refusal)
        except BROKEN as error:
            self.broken.append(f"{tour.name}, {game.key}, {models or 'no'} models: {error!r:.300}")
        # A few pings are too noisy to divide by, so all those of the tour are pooled.
        pings = [theirs for _, theirs, _ in found.values()]
        for name, (ours, _, picture) in found.items():
            self.figures.append(Figure(tour.name, name, game.key, models, ours, median(pings), picture))
        await settle(table.ann)
        self.fake.forget()

    def gaps(self, whole: bool) -> list[str]:
        """Only a whole run can say what is missing, as some controls belong to one game or size."""
        missing = coverage.everything(self.fake.rest.commands) - self.covered if whole else ()
        return [*(f"Broke off: {it}" for it in self.broken), *(f"Not timed: {it}" for it in sorted(missing))]


def _visits(scope: Scope) -> Iterator[tuple]:
    """Yield each tour with a game and a size. In a short run, the games take turns at the tours."""
    games = scope.games
    share = len(games) if scope.only else scope.count(len(games))
    for number, tour in enumerate(TOURS):
        first = number % len(games)
        for game in games if tour.every_game else (games[first:] + games[:first])[:share]:
            for models in scope.sizes if tour.sized else [None]:
                yield tour, game, models


async def attacks(fake, ping, scope: Scope, mode: str, models: int) -> list[Row]:
    """Real battles, played on and on, so that the odds in the menus are not all cached.

    At 40 models each game has a row and a target. At other sizes, only the slowest game has a row.
    """
    rows, judged = [], models == figures.JUDGED_AT
    for game in scope.games:
        table = Table(fake, game, mode, models)
        await table.open()

        async def attack(table=table) -> float:
            step = await table.reach(table.attack)
            await settle(table.ann)
            return (await step.send()).took

        medians = await alternate(attack, ping, batches=max(2, scope.count(6)), size=10 if judged else 3)
        what = f"/attack, {mode}, {models} models, {game.key}{'' if judged else ' (the slowest)'}"
        rows.append(Row(what, *medians, at_most=figures.ATTACK[mode] if judged else None))
        fake.forget()
    return rows if judged else [max(rows, key=lambda row: row.ratio)]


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
        rows = [Row("idle memory", fake.bot.rss, bare.bot.rss, at_most=1.5, unit="MiB")]
        ping = pinging(bare)
        rows.append(await bare_commit(fake, ping))
        for mode in figures.ATTACK if scope.only in "/attack" else ():
            for models in scope.sizes:
                rows += await attacks(fake, ping, scope, mode, models)
        timer = Timer(fake, ping, scope)
        for visit in _visits(scope):
            await timer.take(*visit)
            print(".", end="", flush=True)
        gaps = timer.gaps(whole=not (scope.only or scope.game or scope.models))
    print(f"\n{figures.grid(timer.figures, scope)}\n")
    for name in sorted(timer.refused.keys() - {it.name for it in timer.figures}):
        print(f"Always refused: {name}: {timer.refused[name]!r:.150}")
    print(*gaps, sep="\n")
    return [*rows, *figures.summary(timer.figures), Row("gaps in the tour", len(gaps), 0, unit="", limit=0)]
