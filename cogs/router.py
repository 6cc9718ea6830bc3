"""Routing each button, menu and modal to its handler, by its id alone, so that all outlive a restart."""

import asyncio
from typing import Any

import discord
from discord.ext import commands

from cogs.support.base import BaseCog, Interaction
from cogs.ui import controls, failures


class Router(BaseCog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        self.bot.track_task(asyncio.current_task())
        data: Any = interaction.data
        verb, *arguments = controls.read(data)
        try:
            if verb not in self.bot.handlers:
                raise controls.Outdated
            await self.bot.handlers[verb](interaction, *arguments)
        except Exception as error:
            await failures.answer(interaction, error)
