"""The tree through which every slash command passes."""

import asyncio

from discord import app_commands

from cogs.support import context
from cogs.support.base import Interaction
from cogs.support.client import Umpire
from cogs.ui import failures


class CommandTree(app_commands.CommandTree[Umpire]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await failures.answer(interaction, getattr(error, "original", None) or error.__cause__ or error)

    async def interaction_check(self, interaction: Interaction) -> bool:
        self.client.track_task(asyncio.current_task())
        works_anywhere = getattr(interaction.command, "allowed_installs", None)
        if context.user_install_only(interaction) and not works_anywhere:
            await failures.answer(interaction, context.NeedsServer())
            return False
        return True
