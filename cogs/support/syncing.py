"""Keeping the commands that Discord holds the same as ours."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

log = logging.getLogger(__name__)

Tree = app_commands.CommandTree[Any]
Payload = Mapping[str, Any]

_COMPARED = (
    *("type", "name", "description", "required", "autocomplete", "nsfw", "value"),
    *("min_value", "max_value", "min_length", "max_length"),
)
_SETS = ("contexts", "integration_types", "channel_types")


class NoCommands(Exception):
    """Discord holds no commands and did not take ours, so there is nothing to run."""

    def __init__(self, error: discord.HTTPException | app_commands.CommandSyncFailure) -> None:
        self.refused = error.status in (400, 403)
        """Whether the same request would fail again."""
        cause = " ".join(str(error).split()).rstrip(".")
        advice = (
            "check Installation in the developer portal" if self.refused else "try again in a few minutes"
        )
        super().__init__(f"Discord did not take the commands ({cause}), so {advice}.")


def _meaning(part: Payload) -> dict[str, Any]:
    """Return a command, option or choice without what Discord adds, leaves out as a default or reorders."""
    plain = {key: part[key] for key in _COMPARED if part.get(key) is not None and part[key] is not False}
    sets = {key: sorted(part.get(key) or ()) for key in _SETS}
    lists = {key: [_meaning(it) for it in part.get(key) or ()] for key in ("options", "choices")}
    return plain | sets | lists | {"permissions": str(part.get("default_member_permissions"))}


def differences(tree: Tree, held: Iterable[Payload]) -> list[str]:
    """Name the commands that Discord lacks, holds in another form, or holds and should not."""
    ours = {command.name: _meaning(command.to_dict(tree)) for command in tree.get_commands()}
    theirs = {command["name"]: _meaning(command) for command in held}
    return sorted(name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name))


async def sync(tree: Tree) -> dict[str, int]:
    """Send the commands if Discord holds others. Return the id of each that can be run, by its full name."""
    held: list[Any] = []
    try:
        held = await tree.client.http.get_global_commands(tree.client.application_id)
    except discord.HTTPException as error:
        log.warning("Discord did not list its commands, so ours are sent again: %s", error)
    ids = {command["name"]: int(command["id"]) for command in held}
    if differences(tree, held):
        try:
            ids = {command.name: command.id for command in await tree.sync()}
        except (discord.HTTPException, app_commands.CommandSyncFailure) as error:
            if not held:
                raise NoCommands(error) from error
            log.error(
                "The commands could not be updated, so the old ones stay until the next start: %s", error
            )
    names = [it.qualified_name for it in tree.walk_commands() if isinstance(it, app_commands.Command)]
    return {name: ids[top] for name in names if (top := name.split()[0]) in ids}
