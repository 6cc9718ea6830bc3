"""Getting a public reply to its channel exactly once, when its interaction cannot be relied on."""

import contextlib
import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from cogs.support import context
from cogs.support.base import Interaction
from cogs.support.client import Umpire
from cogs.ui import command_links
from cogs.ui.failures import UNDELIVERED, log_level
from cogs.ui.reply import ALREADY_ANSWERED, Reply, send

log = logging.getLogger(__name__)

_LOOKED_THROUGH = 50


def may_have_arrived(error: BaseException) -> bool:
    """Tell whether Discord may have carried out a request that failed, as when the connection dropped."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500


async def find_sent(bot: Umpire, channel: int, wanted: Callable[[discord.Message], bool]) -> int | None:
    """Return the newest such message of the bot's among the channel's latest, if they can be read."""
    with contextlib.suppress(*UNDELIVERED):
        async for message in bot.get_partial_messageable(channel).history(limit=_LOOKED_THROUGH):
            if message.author == bot.user and wanted(message):
                return message.id
    return None


async def post(bot: Umpire, channel: int, reply: Reply, without_card: str = "") -> int:
    """Send a reply by a channel request, and return its message's id.

    Where embeds or files are forbidden it goes without them, and says `without_card` if it has no text.
    """
    # Discord makes one message of the requests that share a nonce, so trying again is safe.
    target, nonce = bot.get_partial_messageable(channel), secrets.token_hex(12)
    try:
        return (await target.send(**reply.parts(bot), nonce=nonce)).id
    except UNDELIVERED as error:
        if isinstance(error, discord.Forbidden) and (reply.embed or reply.uploads):
            reply = replace(reply, text=reply.text or without_card, embed=None, uploads=[])
        elif not may_have_arrived(error):
            raise
    return (await target.send(**reply.parts(bot), nonce=nonce)).id


async def answer_or_post(
    interaction: Interaction, reply: Reply, by_channel: Callable[[], Awaitable[int]] | None = None
) -> int | None:
    """Send a saved step's reply by its interaction, or else to the channel. Return its message's id."""
    bot, channel, unsure = interaction.client, interaction.channel_id or 0, False
    for last_try in (False, True):
        try:
            return await send(interaction, reply)
        except UNDELIVERED as error:
            unsure |= may_have_arrived(error)
            # A first answer cannot be doubled. A follow-up can, which is better than none at all.
            repeatable = not interaction.response.is_done() or not context.may_post(interaction)
            if repeatable and not last_try and may_have_arrived(error):
                continue
            if not context.may_post(interaction) or getattr(error, "code", None) == ALREADY_ANSWERED:
                raise
            log.log(log_level(error), "Answering %s failed", interaction.id, exc_info=error)
            break
    words = command_links.linked(reply.text, bot.command_ids).strip()

    def is_the_reply(message: discord.Message) -> bool:
        return message.id > interaction.id and message.content == words and not message.flags.loading

    if unsure and (found := await find_sent(bot, channel, is_the_reply)):
        return found
    return await (by_channel() if by_channel else post(bot, channel, reply))
