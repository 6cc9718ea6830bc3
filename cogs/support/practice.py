"""The practice table: the real bot on simcord's simulated server, in a browser."""

import contextlib
import sys
import tempfile
import webbrowser
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from cogs.support.client import Umpire
from umpire.games.registry import GAMES
from umpire.store import Store

WELCOME = """The practice table is at {url}
It is a simulated server, and nothing on it is kept. You are Player 1, in a first battle against Umpire.
For anything else, type /battle end and then /help. "Viewing as" switches to Player 2.
To go live, put your bot's token in .env as DISCORD_TOKEN=..., and then `make run` (or `umpire`).
Ctrl-C closes it."""


@contextlib.asynccontextmanager
async def table(make_client: Callable[[Store], Umpire]) -> AsyncIterator[Preview]:
    """Open a battle that is ready to play, on a database that is thrown away."""
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(Store(Path(folder) / "practice.db")) as store,
    ):
        bot = make_client(store)
        bot.has_threads = False
        async with simcord.run(bot, check_errors=False) as env:
            env.backend.bot_user.name = "Umpire"
            guild = env.create_guild("Practice table")
            channel = guild.create_text_channel("battlefield")
            hosts = guild.create_role("Hosts", permissions=discord.Permissions(manage_channels=True))
            players = [
                guild.add_member(env.create_user(name), roles=[hosts]) for name in ("Player 1", "Player 2")
            ]
            await _set_up(channel, players[0])
            async with env.preview(channel, viewers=players, layout="channel") as preview:
                yield preview


async def _set_up(channel: simcord.ChannelHandle, player: simcord.MemberActor) -> None:
    """Start a first battle against the bot, by the same two taps that anyone would make."""
    shown = await player.slash(channel, "help")
    for label in ("Fight the bot", next(iter(GAMES.values())).title):
        assert shown.response
        shown = await player.click(shown.response, label=label)


async def run(make_client: Callable[[Store], Umpire]) -> None:
    async with table(make_client) as preview:
        print(WELCOME.format(url=preview.url), flush=True)
        if sys.stdout.isatty():
            webbrowser.open(preview.url)
        await preview.wait_closed()
