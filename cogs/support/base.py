"""The base cog, and the decorators of its commands and control handlers."""

import importlib
import pkgutil
from typing import Any, TypeAlias, TypeVar, get_args

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from cogs.support.client import Handler, Umpire

Interaction: TypeAlias = discord.Interaction[Umpire]
H = TypeVar("H", bound=Handler)
T = TypeVar("T")


def handles_control(method: H) -> H:
    """Mark a method as the handler of the struct, or union of structs, that its `control` parameter takes.

    After the control, it is passed each field of a modal, or each entry ticked in a menu of several choices.
    """
    kind = method.__annotations__["control"]
    method.__dict__["controls"] = get_args(kind) or (kind,)
    return method


def anywhere(command: T) -> T:
    """Let a command that needs no server follow a user who has installed the app."""
    everywhere: Any = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)
    installed: T = app_commands.allowed_installs(guilds=True, users=True)(everywhere)
    return installed


class BaseCog(commands.Cog):
    def __init__(self, bot: Umpire) -> None:
        self.bot = bot
        self.store = bot.store
        for name, member in vars(type(self)).items():
            for kind in getattr(member, "controls", ()):
                bot.handlers[kind] = getattr(self, name)


def every_cog() -> list[type[BaseCog]]:
    """Import each file at the top of `cogs`, and return the cogs in the order of the files' names."""
    files = [f"cogs.{file.name}" for file in pkgutil.iter_modules(cogs.__path__) if not file.ispkg]
    for file in files:
        importlib.import_module(file)
    return [cog for file in files for cog in BaseCog.__subclasses__() if cog.__module__ == file]
