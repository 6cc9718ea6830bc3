"""Routing each button, menu and modal to its handler, by its id alone, so that all outlive a restart."""

import asyncio
from typing import Any

import discord
from discord.ext import commands

from cogs.support import context
from cogs.support.base import BaseCog, Interaction
from cogs.ui import failures, ids, submitting, text
from umpire.errors import Refusal
from umpire.services.battles import StaleControl

_UNKNOWN = "That control is out of date, so nothing has changed."
_WAITING_RESULTS = "/campaign confirm lists any campaign result that waits."


class Router(BaseCog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        self.bot.track_task(asyncio.current_task())
        try:
            await self._route(interaction, interaction.data)
        except Exception as error:
            await failures.answer(interaction, error)

    async def _route(self, interaction: Interaction, data: Any) -> None:
        """Call the control's handler. Answer one that is stale or unknown with the present card."""
        used = [ids.decode(id) for id in (data["custom_id"], *data.get("values", ()))]
        if isinstance(used[0], ids.Menu) and used[1:]:
            del used[0]
        fields = [it["component"]["value"] or "" for it in data.get("components", ()) if "component" in it]
        try:
            if None in used or not (handler := self.bot.handlers.get(type(used[0]))):
                if not self.store.battles.latest(interaction.channel_id or 0):
                    raise Refusal(f"{_UNKNOWN} Type its command again, or use /help. {_WAITING_RESULTS}")
                raise StaleControl
            await handler(interaction, *used, *fields)
        except StaleControl as stale:
            stored = context.latest_battle(interaction)
            await submitting.status(interaction, stored, private=True, words=text.escape(str(stale)))
