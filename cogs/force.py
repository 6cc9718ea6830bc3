"""/force: a member's named forces."""

from discord import app_commands

from cogs.support import context, options
from cogs.support.autocomplete import own_forces
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import text
from cogs.ui.builder import opening
from cogs.ui.forces import ids, menus, sheet
from cogs.ui.reply import Reply, send_saved
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import POINTS
from umpire.roster.forces import Force
from umpire.services import forces
from umpire.services.character_lookup import labelled
from umpire.text import lookup

OwnForce = app_commands.Transform[str, options.Suggested(own_forces)]


class ForceCommands(BaseCog):
    """Forces"""

    group = app_commands.Group(name="force", description="Your named forces on this server")

    def _named(self, interaction: Interaction, name: str, to_remove: bool = False) -> tuple[Game, Force]:
        owner = context.owner(interaction)
        if not (by_label := labelled(forces.entries(self.store, owner))):
            raise Refusal(f"You have no forces here yet. {menus.HOW_TO_MAKE}")
        find = lookup.find_exact if to_remove else lookup.find
        entry = by_label[find(name, list(by_label), "force of yours")]
        force = forces.load(self.store, owner, entry)
        return GAMES[entry.game], force if to_remove else menus.undamaged(force)

    @group.command()
    async def build(
        self,
        interaction: Interaction,
        game: options.WhichGame,
        points: app_commands.Range[int, 1, POINTS] | None = None,
    ) -> None:
        """Build a force from menus, with a running total

        Args:
            game: Which game it is for
            points: The most that it may cost
        """
        await opening.build_force(interaction, game, points)

    @group.command(name="list")
    async def list_(self, interaction: Interaction, game: options.WhichGame | None = None) -> None:
        """List your forces

        Args:
            game: Only those of this game
        """
        await menus.to_show(interaction, game)

    @handles_control
    async def turn_list(self, interaction: Interaction, control: ids.ListForces) -> None:
        await menus.to_show(interaction, GAMES.get(control.game or ""), control.page)

    @group.command()
    async def show(self, interaction: Interaction, name: OwnForce, picture: bool = False) -> None:
        """Show one of your forces

        Args:
            name: Which one
            picture: Give it as a one-page picture, to print
        """
        game, force = self._named(interaction, name)
        await (
            sheet.send_picture(interaction, game, force) if picture else sheet.show(interaction, game, force)
        )

    @handles_control
    async def show_chosen(self, interaction: Interaction, control: ids.ShowForce) -> None:
        game = GAMES[control.game]
        await sheet.show(interaction, game, menus.chosen(interaction, game, control.name_id), control.page)

    @handles_control
    async def download(self, interaction: Interaction, control: ids.DownloadForce) -> None:
        game, send = GAMES[control.game], sheet.send_picture if control.what == "picture" else sheet.send_file
        await send(interaction, game, menus.chosen(interaction, game, control.name_id))

    @group.command()
    async def remove(self, interaction: Interaction, name: OwnForce) -> None:
        """Remove one of your forces. Your roster, battles and campaigns keep its characters

        Args:
            name: Which one
        """
        game, force = self._named(interaction, name, to_remove=True)
        reply = Reply(text.bold(f"{force.title} is removed"), private=True)
        if force.characters:
            reply.text += f"\nTo have it back, give this file to /character import, for {game.title}."
            reply.uploads = [sheet.as_file(game, force)]
        forces.remove(self.store, context.owner(interaction), game, force.title)
        await send_saved(interaction, reply)

    @group.command()
    async def export(self, interaction: Interaction, name: OwnForce) -> None:
        """Download one of your forces, ready to import again

        Args:
            name: Which one
        """
        await sheet.send_file(interaction, *self._named(interaction, name))
