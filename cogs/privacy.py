"""/privacy: what is kept about a member."""

import asyncio
import contextlib
import logging

from discord import app_commands

from cogs import places, playing
from cogs.family import Family, Interaction, anywhere, control
from cogs.ui import controls, text
from cogs.ui.failures import UNDELIVERED
from cogs.ui.reply import Answer, Reply, Upload, decided, need_uploads, patiently, send, update
from umpire import privacy
from umpire.errors import Refusal
from umpire.words import count

log = logging.getLogger(__name__)

_WARNING = (
    "Your characters, your id, your name and your notes go for good. Battles and campaigns that you share "
    "go on without you, and keep the models that you brought and what they did."
)


def _guild(interaction: Interaction) -> int | None:
    """None is everywhere: in a direct message, or wherever the app has only followed its user."""
    return places.owner(interaction).guild or None


def _scope(interaction: Interaction) -> tuple[str, str]:
    if _guild(interaction):
        return "on this server", "\n-# For every server, and your reminder settings, ask in a direct message."
    return "everywhere", ""


class Privacy(Family):
    """Your data"""

    group = anywhere(app_commands.Group(name="privacy", description="What Umpire keeps about you"))

    @anywhere
    @group.command()
    async def show(self, interaction: Interaction) -> None:
        """See what is kept about you"""
        where, foot = _scope(interaction)
        held = privacy.summary(self.store, interaction.user.id, _guild(interaction))
        lines = [
            f"**What Umpire keeps about you {where}**",
            *(f"• {count(number, what)}" for what, number in held.items()),
            "They are kept with your Discord id and display name. Umpire reads no "
            "messages. A server’s data goes "
            f"{privacy.DAYS_AFTER_REMOVAL} days after Umpire is removed. /privacy "
            "export and /privacy erase do the rest.",
        ]
        await send(interaction, Reply("\n".join(lines) + foot, private=True))

    @anywhere
    @group.command()
    async def export(self, interaction: Interaction) -> None:
        """Download what is kept about you"""
        need_uploads(interaction)
        where, foot = _scope(interaction)
        content = await patiently(
            interaction, asyncio.ensure_future(self._gather(interaction)), Answer.PRIVATE
        )
        await send(
            interaction,
            Reply(f"**Your data {where}**{foot}", uploads=[Upload("my-data.json", content)], private=True),
        )

    async def _gather(self, interaction: Interaction) -> bytes:
        content = bytearray()
        for piece in privacy.export(self.store, interaction.user.id, _guild(interaction)):
            content += piece
            if len(content) > interaction.filesize_limit:
                raise Refusal(
                    "That is more than Discord lets Umpire send. Ask on each server, or ask the host."
                )
            await asyncio.sleep(0)
        return bytes(content)

    @anywhere
    @group.command()
    async def erase(self, interaction: Interaction) -> None:
        """Erase what is kept about you. It asks first"""
        where, foot = _scope(interaction)
        button = controls.button("Erase my data", "erase", controls.DANGER)
        await send(
            interaction, Reply(f"**Erase your data {where}?**\n{_WARNING}{foot}", [[button]], private=True)
        )

    @control("erase")
    async def erase_now(self, interaction: Interaction) -> None:
        """Once pressed it runs to its end, whatever becomes of the reply."""
        decided(interaction)
        with contextlib.suppress(*UNDELIVERED):
            await interaction.response.defer()
        user, going_on = interaction.user.id, []
        try:
            for battle in privacy.erase(self.store, user, _guild(interaction), self.bot.face, self.bot.now()):
                going_on += [battle] if battle else []
                await asyncio.sleep(0)
        except Exception:
            log.exception("An erasure stopped part of the way")
            words = "**Not all of your data is erased yet**\nPress again, and tell the host if it goes on."
            await send(interaction, Reply(words, private=True))
        else:
            await update(interaction, Reply(text.bold(f"Your data {_scope(interaction)[0]} is erased")))
        finally:
            for battle in going_on:
                await playing.resume(self.bot, battle, "**A player has left this battle**")
