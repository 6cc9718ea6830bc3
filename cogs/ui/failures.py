"""The one handler for whatever goes wrong. The user always hears whether their action counted."""

import asyncio
import contextlib
import logging
import sqlite3

from discord import app_commands

from cogs.support import context, receipts
from cogs.support.base import Interaction
from cogs.support.client import Umpire
from cogs.support.receipts import UNDELIVERED
from cogs.ui import text
from cogs.ui.hosting import host_links
from cogs.ui.posting import post
from cogs.ui.reply import ALREADY_ANSWERED, Reply, find_reply, send, update_controls
from umpire.errors import Refusal
from umpire.store.battles import Replayed

log = logging.getLogger(__name__)


_COUNTED = (
    "That counted, but its reply could not be shown. Do not repeat it: /status or /battle log shows a battle."
)
_NOT_SAVED = (
    "The database could not be written, so that did not count. Try again, and tell the host if it goes on."
)
_LOST = "The reply could not be delivered, and nothing was changed. Try again."
_BROKEN = "Something went wrong inside Umpire, and nothing was changed. It has been logged for the host."
_CLOSED_THREAD = "This thread is archived or locked. Reopen it, or ask a moderator to."
_FILTERED = "The server’s filter blocked the reply. A name or a note may be the cause."
_NOT_OUR_FAULT = dict.fromkeys((50083, 160005), _CLOSED_THREAD) | dict.fromkeys(
    (200000, 200001, 240000), _FILTERED
)
"""The errors that Discord calls a bad request, though the cause is on the server."""


def refusal(interaction: Interaction, error: Refusal) -> Reply:
    """Word a refusal. The commands that it advises can be tapped, and those in members' text cannot."""
    words = str(error)
    theirs = _members_text(interaction) if text.names_a_command(words) else ""
    return Reply(text.fit(text.advice(words, theirs).splitlines(), text.MESSAGE), private=True)


def _members_text(interaction: Interaction) -> str:
    """Return the members' text that a refusal may repeat: what was just typed, and the names kept here."""
    store, found = interaction.client.store, [_typed(interaction.data), interaction.user.display_name]
    # The refusal may itself be about a damaged record.
    with contextlib.suppress(Refusal, sqlite3.Error):
        found += store.servers.texts_with_a_slash(*context.owner(interaction))
        if stored := store.battles.latest(interaction.channel_id or 0):
            found.append(repr(stored.battle))
    return " ".join(found)


def _typed(part: object) -> str:
    """Return all the text in an interaction's data."""
    if isinstance(part, dict):
        part = list(part.values())
    return " ".join(map(_typed, part)) if isinstance(part, list) else str(part)


def log_level(error: BaseException) -> int:
    """Return WARNING for a fault of the network or of Discord's, and ERROR for one of ours."""
    bad_request = getattr(error, "status", None) == 400 and getattr(error, "code", 0) not in _NOT_OUR_FAULT
    transient = isinstance(error, UNDELIVERED) and not bad_request
    return logging.WARNING if transient else logging.ERROR


async def answer(interaction: Interaction, error: BaseException) -> None:
    counted = interaction.extras.get("saved", False)
    if isinstance(error, Replayed) or getattr(error, "code", None) == ALREADY_ANSWERED:
        log.info("Interaction %s came twice, and was answered the first time", interaction.id)
        return
    if isinstance(error, Refusal) and not counted:
        reply = refusal(interaction, error)
        if isinstance(error, context.NeedsServer):
            reply.text += f"\n{host_links.invite(interaction)}"
    else:
        transient = log_level(error) == logging.WARNING
        log.log(log_level(error), "Interaction %s failed", interaction.id, exc_info=error)
        if await _post_unsent(interaction, error):
            return
        unsaved = isinstance(error, sqlite3.OperationalError)
        words = _COUNTED if counted else _NOT_SAVED if unsaved else _LOST if transient else _BROKEN
        reply = Reply(f"{words} {_NOT_OUR_FAULT.get(getattr(error, 'code', 0), '')}".strip(), private=True)
    try:
        await _clear_menu(interaction)
        await send(interaction, reply)
    except UNDELIVERED as failure:
        log.warning("Interaction %s could not be answered: %s", interaction.id, failure)
        if interaction.extras.get("in public") and not interaction.extras.get("posted"):
            user = interaction.user
            await _post(interaction, Reply(f"{user.mention} {reply.text}", pings=[user.id]))


async def _clear_menu(interaction: Interaction) -> None:
    """Redraw a menu, as a client will not send a refused entry again until then."""
    picked = interaction.message and "values" in (interaction.data or ())
    if picked and not interaction.response.is_done() and not interaction.extras.get("on a shared card"):
        await update_controls(interaction)


async def _post_unsent(interaction: Interaction, error: BaseException) -> bool:
    """Post the public reply that `send_saved` could not send, and return whether it is in the channel."""
    reply = interaction.extras.get("unsent")
    if not reply or not isinstance(error, UNDELIVERED):
        return False
    arrived = receipts.may_have_arrived(error) and await find_reply(interaction, reply)
    return bool(arrived) or await _post(interaction, reply)


async def _post(interaction: Interaction, reply: Reply) -> bool:
    """Post in the interaction's channel, and return whether that could be done."""
    if context.may_post(interaction):
        with contextlib.suppress(*UNDELIVERED):
            await post(interaction.client, interaction.channel_id or 0, reply)
            return True
    return False


class CommandTree(app_commands.CommandTree[Umpire]):
    """The tree through which every slash command passes."""

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await answer(interaction, getattr(error, "original", None) or error.__cause__ or error)

    async def interaction_check(self, interaction: Interaction) -> bool:
        if not self.client.is_new(interaction.id):
            return False
        self.client.track_task(asyncio.current_task())
        command = getattr(interaction.command, "root_parent", None) or interaction.command
        works_anywhere = getattr(command, "allowed_installs", None)
        if context.user_install_only(interaction) and not works_anywhere:
            await answer(interaction, context.NeedsServer())
            return False
        return True
