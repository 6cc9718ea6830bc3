"""Getting a public reply to its channel exactly once, when its interaction cannot be relied on."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from cogs.support import context
from cogs.support.base import Interaction
from cogs.support.client import Umpire
from cogs.support.receipts import may_have_arrived
from cogs.ui.failures import UNDELIVERED, log_level
from cogs.ui.reply import ALREADY_ANSWERED, Reply, find_reply, send

log = logging.getLogger(__name__)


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
    found = await find_reply(interaction, reply) if unsure else None
    message = found or await (by_channel() if by_channel else post(bot, channel, reply))
    interaction.extras["posted"] = True
    return message
