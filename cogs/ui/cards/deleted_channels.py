"""Finding the battles whose channel or thread has been deleted, and calling them off."""

import asyncio
import logging
from collections.abc import Iterable

from cogs.support.client import Umpire
from cogs.support.receipts import UNDELIVERED
from umpire.services import lost_channels

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003


async def check(bot: Umpire, channels: Iterable[int]) -> None:
    """Ask Discord about each channel that it has not listed, which may be only archived or hidden."""

    async def ask(channel: int) -> None:
        try:
            await bot.fetch_channel(channel)
        except UNDELIVERED as error:
            if getattr(error, "code", None) == UNKNOWN_CHANNEL:
                lost_channels.call_off(bot.battle_service, channel)
            else:
                log.info("Channel %s could not be looked up: %s", channel, error)

    await asyncio.gather(*(ask(channel) for channel in set(channels) if not bot.get_channel(channel)))
