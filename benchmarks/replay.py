"""The report and the replay of a whole battle of 200 models on 60 by 60, and how long other channels wait."""

from time import perf_counter
from typing import NamedTuple

from benchmarks.neighbours import Neighbours
from benchmarks.picture import largest_field
from benchmarks.rig import Scope
from benchmarks.timing import Row
from cogs.ui.records import battle_report
from tests.support import arena, logged
from tests.support.loopback import FakeDiscord
from tests.support.loopback.player import Player
from tests.support.loopback.table import Typed
from umpire.board.animation import MOST_BYTES
from umpire.store import Store
from umpire.store.battles import Channel, StoredBattle


class Press(NamedTuple):
    player: Player
    shown: object
    label: str

    async def send(self):
        reply = await (await self.player.click(self.shown, self.label)).finished()
        assert not reply.refused, reply.text
        return reply


async def _repeated(step, times: int):
    for _ in range(times):
        yield step


def _save(path, channel, battle, events) -> None:
    """Put a finished battle and its log in the database, before the bot starts and locks it."""
    store = Store(path)
    with store.db.atomic():
        stored = store.battles.create(Channel(channel.guild.id, channel.id), battle, events[0], None)
        for event in events[1:]:
            store.battles.record(stored, event, None, sealed=True)
    store.close()


async def measure(scope: Scope) -> list[Row]:
    rows = []
    for game in scope.games:
        armies = [arena.of_size(force, 100) for force in arena.suggested(game, None)]
        battle, events = logged.fight(game, largest_field(game), armies, 0, arena.nearest)
        start, stored = perf_counter(), StoredBattle(1, 0, 0, 0, 0, 0, None, (), battle, {}, 0)
        gif = battle_report.draw_replay(stored, events, True).uploads[0].content
        what = f"{game.key}, {len(events):,} steps, drawn in {perf_counter() - start:.1f} s"
        rows.append(Row(what, len(gif) / 1e6, MOST_BYTES / 1e6, at_most=1, unit="MB"))
        async with FakeDiscord() as fake:
            channel = fake.channel()
            _save(fake.database, channel, battle, events)
            await fake.start("bot.py")
            neighbours, ann = Neighbours(fake, game), fake.player("Ann", channel)
            report = Typed(ann, "battle report", {})
            replay = Press(ann, await report.send(), "Replay")
            for name, step, times in ("a report", report, 20), ("a replay", replay, 3):
                steps = _repeated(step, scope.count(times))
                rows += [row async for row in neighbours.compare(f"{name}, {game.key}", steps)]
    return rows
