"""Routing each button, menu and modal to its handler, by its id alone, so that all outlive a restart."""

import asyncio
import contextlib
from typing import Any

import discord
from discord.ext import commands

from cogs.support import context
from cogs.support.base import BaseCog, Interaction
from cogs.support.receipts import UNDELIVERED
from cogs.ui import failures, ids, text
from cogs.ui.cards import announcing, live_card, submitting
from cogs.ui.reply import Answer, Reply, send
from umpire.errors import Refusal
from umpire.services.battles import StaleControl
from umpire.store.battles import StoredBattle

_REDRAWN = f"{StaleControl.NOTHING_CHANGED} The card now shows the battle as it stands."
_START_AGAIN = "Type its command again, or use /help. /campaign confirm lists any campaign result that waits."


class Router(BaseCog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        if not self.bot.is_new(interaction.id):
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
        fields = [
            it["component"].get("value") or "" for it in data.get("components", ()) if "component" in it
        ]
        try:
            if None in used or not (handler := self.bot.handlers.get(type(used[0]))):
                if not self.store.battles.latest(interaction.channel_id or 0):
                    raise Refusal(f"{StaleControl.NOTHING_CHANGED} {_START_AGAIN}")
                raise StaleControl
            await handler(interaction, *used, *fields)
        except StaleControl as stale:
            stored = context.latest_battle(interaction)
            if _on_shared_card(interaction, stored) and await announcing.redraw(interaction, stored):
                await send(interaction, Reply(_REDRAWN, private=True))
            else:
                stored = live_card.as_it_stands(self.bot, stored)
                await submitting.status(interaction, stored, private=True, words=text.escape(str(stale)))
        except Exception:
            if "values" in data and isinstance(used[0], ids.OnBattle):
                await self._clear_menu(interaction, used[0])
            raise

    async def _clear_menu(self, interaction: Interaction, control: ids.OnBattle) -> None:
        """Redraw a live card on which a pick failed, so that the same entry can be picked again."""
        stored = self.store.battles.by_id(control.battle)
        if not stored or not _on_shared_card(interaction, stored) or interaction.extras.get("saved"):
            return
        if not interaction.response.is_done() or interaction.extras.get("deferred for") is Answer.UPDATE:
            with contextlib.suppress(*UNDELIVERED):
                await announcing.redraw(interaction, stored, control.version)


def _on_shared_card(interaction: Interaction, stored: StoredBattle) -> bool:
    """Tell whether a public message of a chat game was pressed, and note that only `redraw` may redraw it."""
    shared = bool(
        interaction.message and not interaction.message.flags.ephemeral and not stored.battle.at_table
    )
    interaction.extras["on a shared card"] = shared
    return shared
