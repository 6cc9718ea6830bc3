"""Joining a battle with a whole force, or with chosen characters."""

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui.cards import submitting
from umpire.referee import adding_models
from umpire.referee.joining import Join
from umpire.roster.forces import Character, Force
from umpire.services.campaigns import paired_games
from umpire.store.battles import StoredBattle


def join(interaction: Interaction, stored: StoredBattle, side: str, recruits: list[Character]) -> Join:
    """Return the command that brings these characters, with any models that a campaign hires for them."""
    if (campaign := stored.battle.campaign) is None or all(it.fighter is None for it in recruits):
        return Join(side, recruits)
    return Join(side, recruits, paired_games.hired_for(context.campaign_by_id(interaction, campaign), stored))


async def field(interaction: Interaction, stored: StoredBattle, force: Force) -> None:
    """Take a free side. With no scenario, the side is named after the force."""
    side = adding_models.open_side(stored.battle, force.title)
    await submitting.play(interaction, stored, Join(side, force.characters))
