"""The longest stretch of CPU for which any command, control or autocomplete holds the event loop."""

import json
from collections import defaultdict
from contextlib import asynccontextmanager
from typing import NamedTuple

from benchmarks import metered, neighbours, sizes
from benchmarks.rig import Scope, running, settle
from benchmarks.sizes import Size
from benchmarks.timing import Row
from benchmarks.tour import TOURS, battles, campaigns, coverage
from benchmarks.tour.cases import BROKEN, Cases, NotTimed, agreed, is_refusal, rewind
from cogs.ui import ids
from tests.support.loopback import Upload
from tests.support.loopback.messages import until
from tests.support.loopback.player import AUTOCOMPLETE, COMMAND
from tests.support.loopback.table import Table, Typed
from umpire import limits
from umpire.campaign import tables
from umpire.engine.state import BOT

MISSPELT = "gaurd of the nrothern gate"
_OTHERS_SHOWN = 5


class Stretch(NamedTuple):
    seconds: float
    where: str
    hot: str


def _picked(data: dict) -> str:
    """Name a control, and tell apart the entries of the menu of plans, whose costs differ most."""
    match ids.decode(next(iter(data.get("values", ())), "")):
        case ids.GivePlan(group=group, plan=plan):
            return f"{'plan' if group is None else 'group plan'} {plan.kind}"
        case ids.Control() as entry if not isinstance(entry, ids.Tick):
            return coverage.named(entry)
    return coverage.named(ids.decode(data["custom_id"]))


def _name(interaction: dict) -> str:
    data = interaction["data"]
    if interaction["type"] not in (COMMAND, AUTOCOMPLETE):
        return f"[{_picked(data)}]"
    return coverage.typed_name(data)


class Survey:
    """Keeps the worst stretch of each command, control and autocomplete, whatever it was sent for."""

    def __init__(self, fake, size: Size, stretches) -> None:
        self.fake, self.size, self.stretches = fake, size, stretches
        self.worst: dict[str, Stretch] = defaultdict(lambda: Stretch(0, "", ""))
        self.served: set[str] = set()
        """What has been answered with something other than a refusal."""
        self.broken: list[str] = []

    @asynccontextmanager
    async def part(self, where: str):
        """Files the stretches of the block under this name. A part that breaks off fails the run."""
        try:
            yield
        except BROKEN as error:
            self.broken.append(f"{where}: {error!r:.300}")
        replies = self.fake.rest.replies
        for reply in list(replies.values()):
            await reply.finished()
        await settle(self.fake.player("Pat"))
        for token, seconds, hot in map(json.loads, self.stretches):
            name = _name(replies[token].interaction) if token in replies else "background work"
            self.worst[name] = max(self.worst[name], Stretch(seconds, where, hot))
        for reply in replies.values():
            self.served |= set() if is_refusal(reply) else coverage.used(reply.interaction)
        self.fake.forget()

    async def visit(self, table: Table, cases: Cases) -> None:
        async for case in cases:
            before = table.stored
            try:
                await (await case.do()).finished()
            except NotTimed:
                pass
            except (AssertionError, LookupError) as error:
                self.broken.append(f"{table.game.key}, {case.name}: {error!r:.300}")
            if case.name.startswith("suggest"):
                await case.do(**{case.name.split()[-1]: MISSPELT})
            await rewind(table, before)


class Server:
    """A server with full rosters of one game. Ann has the largest, and plays at every table."""

    def __init__(self, fake, game, size: Size) -> None:
        self.fake, self.game, self.size, self.guild = fake, game, size, fake.guild()
        self.ann = fake.player("Ann", fake.channel(self.guild))

    def table(self, mode="table", field=None) -> Table:
        table = Table(self.fake, self.game, mode, self.size.models, field, self.guild)
        table.ann = table.players[0] = self.ann.at(table.channel)
        return table

    async def register(self) -> None:
        each = int(self.size.own_characters * sizes.ROOM)
        others = [
            self.fake.player("Sam", self.ann.channel) for _ in range(self.size.all_characters // each - 1)
        ]
        for name, player in zip(("Guard", *"ABCDEFGH"), (self.ann, *others), strict=False):
            force = sizes.characters(self.game, name, each)
            for first in range(0, each, limits.FORCE_PROFILES):
                file = sizes.force_file(self.game, force[first : first + limits.FORCE_PROFILES], self.size)
                options = {"game": self.game.key, "file": Upload("force.txt", file)}
                await Typed(player, "character import", options).send()

    async def long_inputs(self) -> None:
        """Names a whole battle's models one by one, rightly and wrongly, and asks the largest questions."""
        ann, which = self.ann, {"game": self.game.key}
        for spelling in ("Gaurd", "guard", "Guard"):
            await (table := self.table()).new().send()
            names = ", ".join(f"{spelling}{n}" for n in range(self.size.models))
            await (await table.ann.slash("battle join", side="Red", characters=names)).finished()
            await table.ann.autocomplete("battle join", "characters", side="Red", characters=names)
        await Typed(ann, "roll", {"dice": f"{5 * self.size.models}d6kh3"}).send()
        await ann.slash("rules", topic=MISSPELT * 3, **which)
        if self.size is sizes.LIMITS:
            async for step in neighbours.largest_odds(self.fake, self.game, 2):
                await step.send()
                await (await step.player.slash("ruling", **step.options)).finished()

    async def far_apart(self) -> None:
        """Marches across the whole map, and then has the bot take a side."""
        table = self.table("chat", sizes.field(self.game, self.size, apart=True))
        await table.open()
        for _ in range(3):
            await (await table.reach(table.move)).send()
        await Typed(table.ann, "map", {}).send()
        await Typed(table.bob, "battle bot", {"side": "Blue"}).send()
        await table.ann.slash("done")
        await until(lambda: BOT not in table.stored.battle.waiting_on(), "the bot to play")

    async def long_log(self) -> None:
        """Ends with Ann erasing her data, so it comes last."""
        table = self.table("chat")
        await table.open()
        for _ in range(20):
            await table.play_on()
        sizes.lengthen_log(self.fake.database, table.stored, self.size)
        for command in ("battle log", "status", "mygames", "privacy show", "privacy export"):
            await Typed(table.ann, command, {}).send()
        await table.play_on()
        await agreed(Typed(table.ann, "privacy erase", {}))

    async def found_campaign(self, organiser, *players) -> None:
        file = Upload("campaign.json", sizes.campaign_file(self.game, self.size, organiser, *players))
        await Typed(organiser, "campaign import", {"file": file}).send()
        text = tables.shipped(self.game).encode().ljust(tables.MOST_BYTES, b"\n")
        await Typed(organiser, "campaign tables", {"file": Upload("tables.toml", text)}).send()


async def _survey_game(survey: Survey, game) -> None:
    server = Server(survey.fake, game, survey.size)
    for job in (server.register, server.long_inputs, server.far_apart):
        async with survey.part(f"{game.key}, {job.__name__.replace('_', ' ')}"):
            await job()
    field = sizes.field(game, survey.size, apart=False)
    on_maps = [it._replace(name=f"{it.name}, map", mapped=True) for it in TOURS if it.cases is battles.cases]
    for tour in (*TOURS, *on_maps):
        table = server.table(tour.mode, field if tour.mapped else None)
        found = {"found": server.found_campaign} if tour.cases is campaigns.cases else {}
        async with survey.part(f"{game.key}, {tour.name}"):
            await survey.visit(table, tour.cases(table, **found))
    async with survey.part(f"{game.key}, long log"):
        await server.long_log()


def _rows(survey: Survey, every_game: bool) -> list[Row]:
    """Gives a row for each offender, the few that come nearest, and whether the tour was whole."""
    size, ranked = survey.size, sorted(survey.worst.items(), key=lambda item: item[1], reverse=True)
    offenders = [(name, worst) for name, worst in ranked if worst.seconds > size.seconds]
    for name, worst in offenders:
        print(f"{size.name}: {name}, {worst.seconds * 1000:.0f} ms, in {worst.hot}")
    missing = coverage.everything(survey.fake.rest.commands) - survey.served
    # Some controls belong to one game.
    gaps = [*(f"never served: {name}" for name in sorted(missing) if every_game), *survey.broken]
    for line in gaps:
        print(f"{size.name}: {line}", flush=True)
    return [
        *(
            Row(f"{size.name}: {name} ({worst.where})", worst.seconds, size.seconds, at_most=1)
            for name, worst in ranked[: len(offenders) + _OTHERS_SHOWN]
        ),
        Row(f"{size.name}: gaps in the tour", len(gaps), 1, at_most=0, unit=""),
    ]


async def measure(scope: Scope) -> list[Row]:
    rows = []
    for size in (sizes.TENFOLD, sizes.LIMITS):
        async with running("benchmarks/metered.py") as fake:
            with (fake.folder / metered.FILE).open() as stretches:
                # Starting up holds nobody up.
                stretches.read()
                survey = Survey(fake, size, stretches)
                for game in scope.games:
                    await _survey_game(survey, game)
            rows += _rows(survey, every_game=not scope.game)
    return rows
