"""Getting a public reply to its channel exactly once, when its interaction cannot be relied on."""

import logging
from collections.abc import Awaitable, Callable

from cogs.support import context
from cogs.support.base import Interaction
from cogs.support.receipts import UNDELIVERED, may_have_arrived
from cogs.ui.failures import log_level
from cogs.ui.posting import post
from cogs.ui.reply import ALREADY_ANSWERED, Reply, find_reply, send

log = logging.getLogger(__name__)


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
