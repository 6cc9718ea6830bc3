"""The floor: the least that any discord.py bot can do. It answers `/ping`."""

import os

import discord


class Floor(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        tree = discord.app_commands.CommandTree(self)

        @tree.command(description="Answers pong")
        async def ping(interaction: discord.Interaction) -> None:
            await interaction.response.send_message("pong")

        await tree.sync()


if __name__ == "__main__":
    Floor(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
