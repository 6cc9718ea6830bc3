"""The Discord client: it loads the cogs, keeps the commands in step, and routes buttons."""

import asyncio
import hashlib
import json
import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.battle import BattleCommands
from cogs.battle_controls import BattleControls
from cogs.bot_player import BotPlayer
from cogs.campaign import CampaignCommands
from cogs.campaign_results import CampaignResults
from cogs.character import CharacterCommands
from cogs.fight import Fight
from cogs.help import Help
from cogs.houserule import HouseRule
from cogs.odds import Odds
from cogs.privacy import Privacy
from cogs.reminders import Reminders
from cogs.retention import Retention
from cogs.roll import Roll
from cogs.rules import Rules
from cogs.ruling import Ruling
from cogs.support import context
from cogs.support.base import Handler, Interaction
from cogs.ui import controls, failures
from umpire.dice.sources import RollDie, os_face
from umpire.services.battles import BattleService
from umpire.store import Store
from umpire.store.backups import USUAL_DAYS, Backups

log = logging.getLogger(__name__)

COGS = (
    Help,
    CharacterCommands,
    BattleCommands,
    Fight,
    BattleControls,
    Ruling,
    Odds,
    Roll,
    Rules,
    HouseRule,
    BotPlayer,
    Reminders,
    CampaignCommands,
    CampaignResults,
    Privacy,
    Retention,
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)


class NoCommands(Exception):
    """Discord has never accepted the commands, so there is nothing to run."""


class Tree(app_commands.CommandTree["Umpire"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await failures.answer(interaction, getattr(error, "original", None) or error.__cause__ or error)

    async def interaction_check(self, interaction: Interaction) -> bool:
        self.client.track_task(asyncio.current_task())
        if context.user_install_only(interaction) and not getattr(
            interaction.command, "allowed_installs", None
        ):
            await failures.answer(interaction, context.NeedsServer())
            return False
        return True


class Umpire(commands.AutoShardedBot):
    def __init__(
        self,
        store: Store,
        face: RollDie = os_face,
        shard_count: int | None = None,
        backup_days: int = USUAL_DAYS,
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shard_count,
        )
        self.store = store
        self.backups = Backups(store.path, backup_days)
        self.face = face
        self.battle_service = BattleService(store, self.now, face)
        # More than one, not for speed but so that a long question does not queue the short ones.
        self.worker = ThreadPoolExecutor(3, "umpire-worker")
        self.handlers: dict[str, Handler] = {}
        self._in_hand: set[asyncio.Task[Any]] = set()

    @staticmethod
    def now() -> int:
        """The bot's one clock."""
        return int(discord.utils.utcnow().timestamp())

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def back_up(self, reason: str) -> Path:
        """Copy the database on a thread of its own, so that play goes on."""
        return await asyncio.to_thread(self.backups.make, self.now(), reason)

    async def setup_hook(self) -> None:
        self.store.claim(self.application_id or 0)
        for family in COGS:
            await self.add_cog(family(self))
        await self._sync_if_changed()

    async def _sync_if_changed(self) -> None:
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(
            json.dumps([self.application_id, payload], sort_keys=True).encode()
        ).hexdigest()
        if digest == self.store.meta("commands"):
            return
        try:
            await self.tree.sync()
        except (discord.HTTPException, app_commands.CommandSyncFailure) as error:
            if self.store.meta("commands") is None:
                raise NoCommands from error
            log.exception("The commands could not be updated, so the old ones stay until the next start")
        else:
            self.store.set_meta("commands", digest)

    async def on_interaction(self, interaction: Interaction) -> None:
        """Buttons, menus and boxes are routed by their ids alone, so all of them outlive a restart."""
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        self.track_task(asyncio.current_task())
        data: Any = interaction.data
        verb, *arguments = controls.read(data)
        try:
            if verb not in self.handlers:
                raise controls.Outdated
            await self.handlers[verb](interaction, *arguments)
        except Exception as error:
            await failures.answer(interaction, error)

    def track_task(self, task: "asyncio.Task[Any] | None") -> None:
        """Closing waits a little for this, so that an action that has counted gets its reply."""
        if task:
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)

    async def close(self) -> None:
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=5)
        await super().close()
        self.worker.shutdown(wait=False, cancel_futures=True)
