"""The handlers of the builder's controls."""

from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui.builder import ids, opening
from umpire.games.registry import GAMES


class Builder(BaseCog):
    @handles_control
    async def open(
        self, interaction: Interaction, control: ids.BuildForce | ids.EditForce | ids.BuildCharacter
    ) -> None:
        await opening.build_force(interaction, GAMES[control.game])
