"""The tour of a finished battle: its report, its replay and a rematch."""

from functools import partial

from benchmarks.tour.cases import Cases, Tap, another, asking, follow, tapped, typed
from cogs.ui.lobby.fight_ids import Rematch
from cogs.ui.records.report_ids import ShareReport, ShowLog, ShowReplay, ShowReport
from tests.support.loopback.table import Table, Typed

_STEPS = 20


async def _conceded(table: Table):
    """Return the card of the finished battle."""
    if not table.stored.battle.result:
        await Typed(table.bob, "battle concede", {}).send()
    return await Typed(table.ann, "status", {}).send()


async def cases(table: Table) -> Cases:
    ann, bob = table.players
    await table.open()
    for _ in range(_STEPS):
        if not table.stored.battle.result:
            await table.play_on()
    await _conceded(table)
    report = Typed(ann, "battle report", {})
    yield typed(report)
    yield tapped(ann, asking(ann, "status"), Tap(ShowReport))
    for kind in (ShareReport, ShowLog, ShowReplay)[: 2 + bool(table.field)]:
        yield tapped(ann, asking(ann, "status"), Tap(ShowReport), Tap(kind))

    async def finished():
        await (other := another(table)).open()
        return await _conceded(other)

    offer = Tap(Rematch, answer="offer")
    yield tapped(ann, finished, offer)
    yield tapped(bob, partial(follow, ann, finished, offer), Tap(Rematch, answer="accept"))
