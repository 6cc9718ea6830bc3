"""Requests that Discord may have carried out, though they seemed to fail."""

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar

import aiohttp
import discord

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""A dropped connection is not an HTTPException."""
_LOOKED_THROUGH = 50
_no_repeats = ContextVar("no repeats", default=False)


class ServerError(aiohttp.ClientConnectionError):
    """Discord reported a fault of its own. As with a dropped connection, the request may have had effect."""


@contextlib.contextmanager
def no_repeats() -> Iterator[None]:
    """Raise `ServerError` where discord.py would send a request again, which it has no setting for."""
    token = _no_repeats.set(True)
    try:
        yield
    finally:
        _no_repeats.reset(token)


def tracing() -> aiohttp.TraceConfig:
    """Return the hook that a client needs for `no_repeats` to work."""

    async def on_end(session: object, context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        if ended.response.status >= 500 and _no_repeats.get():
            ended.response.close()
            raise ServerError(f"Discord answered with status {ended.response.status}")

    config = aiohttp.TraceConfig()
    config.on_request_end.append(on_end)
    return config


def may_have_arrived(error: BaseException) -> bool:
    """Tell whether Discord may have carried out a request that failed, as when the connection dropped."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500


async def find_sent(
    bot: discord.Client, channel: int, wanted: Callable[[discord.Message], bool]
) -> int | None:
    """Return the newest such message of the bot's among the channel's latest, if they can be read."""
    with contextlib.suppress(discord.HTTPException, aiohttp.ClientError, OSError):
        async for message in bot.get_partial_messageable(channel).history(limit=_LOOKED_THROUGH):
            if message.author == bot.user and wanted(message):
                return message.id
    return None
