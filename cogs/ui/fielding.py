"""Joining a battle with a whole force."""

from cogs.support.base import Interaction
from cogs.ui import submitting
from umpire.referee import adding_models
from umpire.referee.joining import Join
from umpire.roster.forces import Force
from umpire.store.battles import StoredBattle


async def field(interaction: Interaction, stored: StoredBattle, force: Force) -> None:
    """Take a free side. With no scenario, the side is named after the force."""
    side = adding_models.open_side(stored.battle, force.title)
    await submitting.play(interaction, stored, Join(side, force.characters))
