"""Files that members send."""

import asyncio

import discord

from cogs.family import Interaction
from cogs.ui.reply import Answer, heavy, patiently
from umpire.errors import Refusal
from umpire.roster import files


async def uploaded_text(
    interaction: Interaction, file: discord.Attachment, most_bytes: int, answer: Answer = Answer.PRIVATE
) -> str:
    if file.size > most_bytes:
        raise Refusal(
            f"That file is {file.size // 1024 + 1:,} KB, and the limit is {most_bytes // 1024:,} KB."
        )
    content = await patiently(interaction, asyncio.ensure_future(file.read()), answer)
    return await heavy(interaction, lambda: files.text_of(content), answer)
