"""Sending a reply by a channel request, with no interaction."""

import secrets
from dataclasses import replace

import discord

from cogs.support.client import Umpire
from cogs.support.receipts import UNDELIVERED, may_have_arrived
from cogs.ui.reply import Reply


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
