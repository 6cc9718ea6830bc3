"""Opening the builder, from a command or a control."""

from cogs.support.base import Interaction
from umpire.engine.game import Game


async def build_force(interaction: Interaction, game: Game, points: int | None = None) -> None:
    raise NotImplementedError


async def build_character(interaction: Interaction, game: Game) -> None:
    raise NotImplementedError
