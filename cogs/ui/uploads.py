"""Files that members send."""

import asyncio

import discord

from cogs.support.base import Interaction
from cogs.ui.reply import Answer, await_or_defer, run_in_worker
from umpire.errors import Refusal
from umpire.roster import files


async def uploaded_text(
    interaction: Interaction, file: discord.Attachment, most_bytes: int, answer: Answer = Answer.PRIVATE
) -> str:
    if file.size > most_bytes:
        raise Refusal(
            f"That file is {file.size // 1024 + 1:,} KB, and the limit is {most_bytes // 1024:,} KB."
        )
    content = await await_or_defer(interaction, asyncio.ensure_future(file.read()), answer)
    return await run_in_worker(interaction, lambda: files.decode(content), answer)
