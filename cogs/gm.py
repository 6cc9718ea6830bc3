"""/gm: the game master's commands."""

from discord import app_commands

from cogs.support import context, gm_commands, gm_options, options
from cogs.support.base import BaseCog, Interaction
from cogs.ui.cards import submitting
from cogs.ui.gm import gm_panel
from umpire.engine import hiding
from umpire.referee import gm
from umpire.referee.gm import references
from umpire.referee.gm.narrating import read_narration
from umpire.referee.rights import Rights
from umpire.store.battles import StoredBattle


def _battle(interaction: Interaction) -> tuple[StoredBattle, Rights]:
    stored = context.latest_battle(interaction)
    return stored, gm_options.rights_in(interaction, stored)


class GameMaster(BaseCog):
    """For the game master"""

    group = app_commands.Group(name="gm", description="For the game master. The umpire can make corrections")

    @group.command()
    async def panel(self, interaction: Interaction) -> None:
        """Show the whole battle and the game master's buttons, just to you"""
        await gm_panel.send_panel(interaction, context.latest_battle(interaction))

    @group.command()
    async def place(
        self,
        interaction: Interaction,
        character: gm_options.ModelOrNew,
        to: gm_options.Spot | None = None,
        hidden: bool | None = None,
        side: gm_options.Side | None = None,
    ) -> None:
        """Put a model anywhere, at no cost in actions

        Args:
            character: A model of the battle, or new ones: a character, Bandit x3 or a typed profile
            to: A square such as C7, or a model to stand beside. With no map: a model, cover or any place
            hidden: Keep it from the players until it is revealed
            side: For a new model. Your own if left out
        """
        stored, rights = _battle(interaction)
        command = gm_commands.place(interaction, stored, rights, character, to, hidden, side)
        await submitting.play(interaction, stored, command)

    @group.command()
    async def reveal(self, interaction: Interaction, character: gm_options.HiddenModel) -> None:
        """Show a hidden model to the players

        Args:
            character: Which one
        """
        stored, rights = _battle(interaction)
        rights.require_game_master("reveal a model")
        await submitting.play(interaction, stored, gm.Reveal(hiding.find(stored.battle, character).key))

    @group.command()
    async def edit(
        self, interaction: Interaction, character: gm_options.AnyModel, profile: gm_options.Profile
    ) -> None:
        """Correct a model's profile for this battle. It keeps its wounds and conditions

        Args:
            character: Which model
            profile: Only what changes, or the whole profile
        """
        stored, rights = _battle(interaction)
        rights.require_umpire("correct a profile")
        await submitting.play(
            interaction, stored, gm.EditProfile(references.find(rights, character), profile)
        )

    @group.command()
    async def order(
        self,
        interaction: Interaction,
        character: gm_options.AnyModel,
        action: gm_options.Action,
        target: gm_options.Target | None = None,
        choice: gm_options.Choice | None = None,
        dice: options.Faces | None = None,
        note: options.Note | None = None,
    ) -> None:
        """Give any model an order. Out of its turn, that costs it nothing

        Args:
            character: Who acts
            action: What it does
            target: To whom, or where to
            choice: The weapon, or what the standing order is to be
            dice: At a table: your own dice, in order
            note: A line of narration for the log
        """
        stored, rights = _battle(interaction)
        rights.require_game_master("give any model an order")
        command = gm_commands.order(
            stored, rights, references.find(rights, character), action, target, choice
        )
        await submitting.play(interaction, stored, command, dice, note)

    @group.command()
    async def terrain(
        self, interaction: Interaction, square: gm_options.Squares, to: gm_options.Ground
    ) -> None:
        """Change the ground, or shut or open a door

        Args:
            square: A square such as C7, a block such as C7-D9, or a door's name
            to: What it becomes
        """
        stored, rights = _battle(interaction)
        rights.require_game_master("change the ground")
        command = gm_commands.change_ground(stored, rights, square, gm_commands.ground_named(to))
        await submitting.play(interaction, stored, command)

    @group.command()
    async def narrate(self, interaction: Interaction, text: gm_options.Narration) -> None:
        """Tell the players what happens. It goes in the log

        Args:
            text: What they see or hear
        """
        stored = context.latest_battle(interaction)
        await submitting.play(interaction, stored, gm.Narrate(), note=read_narration(text))
