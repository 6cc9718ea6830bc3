"""What every cog shares."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from cogs.support.client import Handler, Umpire

Interaction: TypeAlias = discord.Interaction[Umpire]
H = TypeVar("H", bound=Handler)
T = TypeVar("T")


def control(verb: str) -> Callable[[H], H]:
    """Marks the method that answers this verb. It gets the rest of the id, then what was entered."""

    def mark(method: H) -> H:
        method.__dict__["verb"] = verb
        return method

    return mark


def anywhere(command: T) -> T:
    """For commands that need nothing of a server, and so can follow a user who installs the app."""
    everywhere: Any = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)
    installed: T = app_commands.allowed_installs(guilds=True, users=True)(everywhere)
    return installed


class BaseCog(commands.Cog):
    def __init__(self, bot: Umpire) -> None:
        self.bot = bot
        self.store = bot.store
        for name, member in vars(type(self)).items():
            if verb := getattr(member, "verb", None):
                bot.handlers[verb] = getattr(self, name)
