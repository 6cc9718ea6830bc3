"""A bot that uses every part of the fake that the floor does not."""

import io
import os

import discord
from discord import app_commands, ui

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)
show = app_commands.Group(name="show", description="Shows things")
tree.add_command(show)


class Form(ui.Modal, title="Form"):
    words = ui.Label(text="Words", component=ui.TextInput())

    async def on_submit(self, interaction):
        await interaction.response.send_message(self.words.component.value, ephemeral=True)


class Card(ui.View):
    @ui.button(label="Write")
    async def write(self, interaction, button):
        await interaction.response.send_modal(Form())

    @ui.select(options=[discord.SelectOption(label="Axe", value="axe")])
    async def weapon(self, interaction, menu):
        await interaction.response.edit_message(content=menu.values[0], view=None)


@show.command()
async def card(interaction, file: discord.Attachment, to: discord.Member):
    copy = discord.File(io.BytesIO(await file.read()), "copy.txt")
    await interaction.response.send_message(to.name, file=copy, view=Card())


@show.command()
async def place(interaction, word: str = ""):
    install = "user" if interaction.is_user_integration() else "server"
    await interaction.response.send_message(f"{interaction.channel.type} {install}")


@place.autocomplete("word")
async def suggest(interaction, typed):
    return [app_commands.Choice(name=typed.upper(), value=typed)]


@show.command()
async def slowly(interaction):
    await interaction.response.defer()
    try:
        post = await interaction.channel.send("first")
        await post.edit(content="second")
        await post.pin()
        thread = await post.create_thread(name="Aside")
        await (await thread.send("passing")).delete()
        await interaction.edit_original_response(content="done")
    except Exception as error:
        await interaction.followup.send(f"{type(error).__name__} {getattr(error, 'code', '')}".strip())


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
