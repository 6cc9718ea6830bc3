"""Files that members send."""

import asyncio

import discord

from cogs.family import Interaction
from cogs.ui.reply import Answer, patiently
from umpire.errors import Refusal


async def uploaded_text(
    interaction: Interaction, file: discord.Attachment, most_bytes: int, answer: Answer = Answer.PRIVATE
) -> str:
    if file.size > most_bytes:
        raise Refusal(
            f"That file is {file.size // 1024 + 1:,} KB, and the limit is {most_bytes // 1024:,} KB."
        )
    # Its library is 3 MB that most runs never need.
    from umpire.roster import files

    return files.text_of(await patiently(interaction, asyncio.ensure_future(file.read()), answer))
