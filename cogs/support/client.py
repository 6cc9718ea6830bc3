"""The Discord client: what the cogs share (store, services, worker and clock), and its start and close."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from cogs.support import receipts, syncing
from cogs.support.timing import Timing
from umpire.dice.sources import RollDie
from umpire.services import application
from umpire.services.battles import BattleService
from umpire.store import Store
from umpire.store.backups import Backups

T = TypeVar("T")
Handler = Callable[..., Awaitable[None]]

_REMEMBERED = 10_000


class Umpire(commands.AutoShardedBot):
    def __init__(
        self,
        store: Store,
        cog_classes: Sequence[Callable[["Umpire"], commands.Cog]],
        tree_class: type[app_commands.CommandTree[Any]],
        face: RollDie,
        shard_count: int | None,
        backup_days: int,
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=tree_class,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            # Someone with only a user install would otherwise lack most commands in a direct message.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            max_messages=None,
            http_trace=receipts.tracing(),
            shard_count=shard_count,
        )
        self.store = store
        self._cog_classes = cog_classes
        self.backups = Backups(store.path, backup_days)
        self.face = face
        self.battle_service = BattleService(store, self.now, face)
        # More than one, not for speed but so that a long question does not queue the short ones.
        self.worker = ThreadPoolExecutor(3, "umpire-worker")
        self.handlers: dict[type, Handler] = {}
        """The cog method that answers each kind of control."""
        self.drawing: dict[int, asyncio.Event] = {}
        """For each channel or message that is being drawn, what is set once the last in line is sent."""
        self.requests: dict[int, dict[int, str]] = {}
        """For each battle, the messages that ask for consent, and what each is to say if it lapses."""
        self.has_threads = True
        """False at the practice table, where a thread cannot be opened."""
        self.command_ids: dict[str, int] = {}
        """Discord's id for each command, by its full name."""
        self.contact = ""
        """How members can reach the host."""
        self.timing = Timing()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._tracked: set[asyncio.Task[Any]] = set()

    @staticmethod
    def now() -> int:
        """Return the time in seconds. This is the bot's one clock."""
        return int(discord.utils.utcnow().timestamp())

    def on_worker(self, work: Callable[[], T]) -> "asyncio.Future[T]":
        """Start work that touches no store on a worker thread."""
        return asyncio.get_running_loop().run_in_executor(self.worker, work)

    async def back_up(self, reason: str) -> Path:
        """Copy the database on a thread of its own, so that play goes on."""
        return await asyncio.to_thread(self.backups.make, self.now(), reason)

    async def setup_hook(self) -> None:
        application.claim(self.store, self.application_id or 0)
        for cog_class in self._cog_classes:
            await self.add_cog(cog_class(self))
        self.command_ids = await syncing.sync(self.tree)

    def is_new(self, interaction: int) -> bool:
        """Note an interaction, and tell whether it is new, as a resumed connection may repeat one."""
        if interaction in self._seen:
            return False
        self._seen[interaction] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return True

    def track_task(self, task: "asyncio.Task[Any] | None") -> None:
        """Make `close` wait a little for a task, so that an action that has counted gets its reply."""
        if task:
            self._tracked.add(task)
            task.add_done_callback(self._tracked.discard)

    async def close(self) -> None:
        if self._tracked:
            await asyncio.wait(self._tracked, timeout=5)
        await super().close()
        self.worker.shutdown(wait=False, cancel_futures=True)
