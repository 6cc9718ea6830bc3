"""Whole battles by chat on the real process of any release, with every tap and request counted."""

import asyncio
import json
import re
import zlib
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from benchmarks.tappers import Tap
from tests.support.loopback import Channel, FakeDiscord
from tests.support.loopback.messages import MODAL, PATIENCE
from tests.support.loopback.table import reading
from umpire.store.reminders import WAITED_ON

_MOST_TAPS = 3000
_REQUESTS = {
    "POST /interactions/": "answers",
    "POST /webhooks/": "follow-ups",
    " /webhooks/": "edits of answers",
    " /channels/": "channel requests",
}


class Setting(NamedTuple):
    game: str
    scenario: str | None
    against_bot: bool
    seed: int


@dataclass
class Tally:
    setting: Setting
    taps: Counter = field(default_factory=Counter)
    """By kind, from joining to the result."""
    first_sides_taps: int = 0
    turns: Counter = field(default_factory=Counter)
    """The taps of each player in each turn, once the forces are deployed."""
    requests: Counter = field(default_factory=Counter)
    posted: int = 0
    """New public messages."""
    lines: list[int] = field(default_factory=list)
    """The length of the live card after each tap."""
    won: bool = False
    """By the first side, which is always a person's."""


class Release(NamedTuple):
    fake: FakeDiscord
    settled: asyncio.StreamReader
    """It has a line for each interaction that the bot has wholly dealt with."""


@asynccontextmanager
async def started(checkout: Path):
    connections = asyncio.Queue()
    server = await asyncio.start_server(lambda *ends: connections.put_nowait(ends), "127.0.0.1", 0)
    async with server, FakeDiscord() as fake:
        port = str(server.sockets[0].getsockname()[1])
        bot = await fake.start("benchmarks/seeded.py", checkout, port, env={"PYTHONHASHSEED": 0})
        reader, writer = await connections.get()
        try:
            await asyncio.wait_for(reader.readline(), PATIENCE)
            yield Release(fake, reader)
        finally:
            writer.close()
        assert "Traceback" not in bot.output, "The bot logged an error"


class CountedBattle:
    """Ann has the first side. Bob or the bot has the second."""

    def __init__(self, release: Release, setting: Setting) -> None:
        self.fake, self.settled = release
        self.setting, self.tally = setting, Tally(setting)
        self.channel = self.fake.rest.add(Channel(self.fake.home, name=repr(setting)))
        self.ann, self.bob = (self.fake.player(name, self.channel) for name in ("Ann", "Bob"))
        self.fake.forget()

    @property
    def card(self):
        """The newest public message with controls, other than a request for consent."""
        for message in reversed(self.fake.messages(self.channel)):
            labels = [control.get("label") for control in message.controls]
            if labels and not message.private and "Agree" not in labels:
                return message
        raise LookupError(f"No live card in {self.setting}")

    def _standing(self):
        """Return the state as plain JSON, which every release stores, and the player who is waited for."""
        latest = "battle = (select max(id) from battles)"
        with reading(self.fake.database) as db:
            [state] = db.execute(f"select state from states where {latest} order by depth desc").fetchone()
            seats = db.execute(f"select user from seats where {latest} and waiting = ?", [WAITED_ON])
            waiting = {user for [user] in seats}
        player = next((it for it in (self.ann, self.bob) if it.user.id in waiting), self.ann)
        return json.loads(zlib.decompress(state)), player

    async def _settle(self, sending):
        reply = await sending
        await asyncio.wait_for(self.settled.readline(), PATIENCE)
        self._count()
        return reply

    def _count(self) -> None:
        calls = self.fake.rest.calls
        for call in calls:
            self.tally.requests[next(name for it, name in _REQUESTS.items() if call.matches(it))] += 1
        calls.clear()

    async def _tap(self, player, tap: Tap):
        self.tally.taps[tap.kind] += 1
        self.tally.first_sides_taps += player is self.ann
        return await self._settle(tap.by(player, self.card))

    async def open(self) -> None:
        game, scenario, against_bot, _ = self.setting
        where = {"scenario": scenario} if scenario else {}
        await self._settle(self.ann.slash("battle new", game=game, mode="chat", **where))
        menu = self.card.find("Join with a force…")
        first, second = menu["options"][:2]
        await self._tap(self.ann, Tap("setting up", menu, first))
        menu = self.card.find("Join with a force…")
        label = "Umpire plays the other side" if against_bot else second["label"]
        entry = next(entry for entry in menu["options"] if entry["label"] == label)
        await self._tap(self.ann if against_bot else self.bob, Tap("setting up", menu, entry))
        for player in [self.ann] if against_bot else [self.ann, self.bob]:
            await self._tap(player, Tap("setting up", self.card.find("Ready")))

    async def play(self, tapper) -> Tally:
        """Play from the opening command to the result."""
        await self.open()
        turn, tried = None, set()
        while not (standing := self._standing())[0].get("result"):
            state, player = standing
            if turn != (turn := (state.get("turn"), player.user.name)):
                tapper.new_turn()
            # An id holds the battle's step, so this passes over only what has just been tried in vain.
            tap = next((tap for tap in tapper(self.card) if _id(tap) not in tried), None)
            assert tap and self.tally.taps.total() < _MOST_TAPS, f"{self.setting} stuck at: {self.card.text}"
            tried.add(_id(tap))
            if (await self._tap(player, tap)).refused:
                self.tally.taps.subtract([tap.kind])
                self.tally.taps["refused"] += 1
            if not state.get("deploying"):
                self.tally.turns[turn] += 1
        self.tally.won = standing[0]["result"]["winner"] == 0
        return self.tally

    async def play_at_random(self, tapper, most_taps: int) -> Tally:
        """Setting up is not counted."""
        await self.open()
        self.tally, before = Tally(self.setting), self._public()
        while self.tally.taps.total() < most_taps and not (standing := self._standing())[0].get("result"):
            player = standing[1]
            reply = await self._tap(player, next(tapper(self.card)))
            if reply.kind == MODAL:
                self.tally.taps["modal"] += 1
                await self._settle(player.submit(reply, tapper.square()))
            self.tally.lines.append(len(self.card.text.splitlines()))
        self.tally.posted = self._public() - before
        return self.tally

    def _public(self) -> int:
        return sum(not message.private for message in self.fake.messages(self.channel))


def _id(tap: Tap) -> tuple:
    return tap.control["custom_id"], tap.entry and tap.entry["value"]


def scenarios(checkout: Path, game: str) -> set[str]:
    files = (checkout / "data" / "scenarios" / game).glob("*.txt")
    return {re.search(r"^Name: (.*)", file.read_text("utf-8"), re.MULTILINE)[1] for file in files}
