"""/privacy, and forgetting the servers that have removed the bot."""

import asyncio
import logging

import discord
from discord import app_commands
from discord.ext import commands, tasks

from cogs import playing
from cogs.family import Family, Interaction, control
from cogs.ui import controls, text
from cogs.ui.reply import Reply, Upload, decided, need_uploads, patiently, send, update
from umpire import privacy
from umpire.errors import Refusal
from umpire.reminders import DAY
from umpire.words import count

log = logging.getLogger(__name__)

_WARNING = (
    "Your characters, your id, your name and your notes go for good. Battles "
    "and campaigns that you share go on "
    "without you, and keep the models that you brought and what they did."
)


def _scope(interaction: Interaction) -> tuple[str, str]:
    if interaction.guild_id:
        return "on this server", "\n-# For every server, and your reminder settings, ask in a direct message."
    return "everywhere", ""


class Privacy(Family):
    group = app_commands.Group(name="privacy", description="What Umpire keeps about you")

    async def cog_load(self) -> None:
        self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @group.command()
    async def show(self, interaction: Interaction) -> None:
        """See what is kept about you"""
        where, foot = _scope(interaction)
        held = privacy.summary(self.store, interaction.user.id, interaction.guild_id)
        lines = [
            f"**What Umpire keeps about you {where}**",
            *(f"• {count(number, what)}" for what, number in held.items()),
            "They are kept with your Discord id and display name. Umpire reads no "
            "messages. A server’s data goes "
            f"{privacy.DAYS_AFTER_REMOVAL} days after the bot is removed. /privacy "
            "export and /privacy erase do the rest.",
        ]
        await send(interaction, Reply("\n".join(lines) + foot, private=True))

    @group.command()
    async def export(self, interaction: Interaction) -> None:
        """Download what is kept about you"""
        need_uploads(interaction)
        where, foot = _scope(interaction)
        content = privacy.export(self.store, interaction.user.id, interaction.guild_id)
        if len(content) > interaction.filesize_limit:
            raise Refusal("That is more than Discord lets Umpire send. Ask on each server, or ask the host.")
        await send(
            interaction,
            Reply(f"**Your data {where}**{foot}", uploads=[Upload("my-data.json", content)], private=True),
        )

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
        async def erasing() -> list[int]:
            going_on = []
            for battle in privacy.erase(
                self.store, interaction.user.id, interaction.guild_id, self.bot.face, self.bot.now()
            ):
                going_on += [battle] if battle else []
                await asyncio.sleep(0)
            return going_on

        battles = await patiently(interaction, asyncio.ensure_future(erasing()), private=None)
        decided(interaction)
        await update(interaction, Reply(text.bold(f"Your data {_scope(interaction)[0]} is erased")))
        for battle in battles:
            await playing.resume(self.bot, battle, "**A player has left this battle**")

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is another event, `on_guild_unavailable`, and is ignored."""
        self.store.personal.note_removals([guild.id], self.bot.now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.store.personal.note_return(guild.id)

    @tasks.loop(hours=6)
    async def sweep(self) -> None:
        """Also finds removals made while the bot was down. Discord still lists a server in an outage."""
        personal, now = self.store.personal, self.bot.now()
        try:
            self.store.drafts.expire(now)
            personal.note_removals(
                [guild for guild in personal.guilds() if not self.bot.get_guild(guild)], now
            )
            for guild, since in personal.removals().items():
                if self.bot.get_guild(guild):
                    personal.note_return(guild)
                elif now - since >= privacy.DAYS_AFTER_REMOVAL * DAY:
                    for _ in personal.purge(guild):
                        await asyncio.sleep(0)
        except Exception:
            log.exception("Old data could not be cleared, and will be tried again")

    @sweep.before_loop
    async def _once_connected(self) -> None:
        await self.bot.wait_until_ready()
