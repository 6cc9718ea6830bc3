"""Saving unfinished input for a control to pick up, in the channel where it was begun."""

from typing import TypeVar

from cogs.support import context
from cogs.support.base import Interaction
from umpire.services import drafts

T = TypeVar("T")


def save(interaction: Interaction, body: object) -> int:
    """Store a draft, and return its id."""
    bot = interaction.client
    return drafts.save(bot.store, context.owner(interaction), interaction.channel_id or 0, body, bot.now())


def load(interaction: Interaction, id: int, kind: type[T]) -> T:
    """Return a draft. One that has expired, or was made in another channel, is refused."""
    bot = interaction.client
    return bot.store.drafts.get(id, interaction.channel_id or 0, kind, bot.now())


def update(interaction: Interaction, id: int, body: object) -> None:
    drafts.update(interaction.client.store, id, body)


def drop(interaction: Interaction, id: int) -> None:
    drafts.drop(interaction.client.store, id)
