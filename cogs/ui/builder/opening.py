"""Opening the builder, from a command or a control."""

from cogs.support import drafts
from cogs.support.base import Interaction
from cogs.ui.builder.draft import BuilderDraft, battle_to_join
from cogs.ui.builder.screens import Screen
from cogs.ui.reply import send
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.roster import costs, points_limit
from umpire.roster.building import Build
from umpire.roster.forces import Character


async def build_force(interaction: Interaction, game: Game, points: int | None = None) -> None:
    """Start a force. With no `points`, its budget suits the battle here, or else is the game's usual one."""
    draft = BuilderDraft(build := Build(game.key, points))
    if not points:
        stored = battle_to_join(interaction, build)
        build.points = points_limit.for_new_side(game, stored.battle) if stored else costs.usual_budget(game)
    await _open(interaction, draft)


async def build_character(interaction: Interaction, game: Game) -> None:
    await _open(interaction, BuilderDraft(Build(game.key, single=True)))


async def edit(
    interaction: Interaction, game: Game, name: str, figures: list[Character], single: bool
) -> None:
    """Open a saved force or character."""
    for figure in figures:
        try:
            game.sheet(figure.details)
        except Refusal as why:
            raise Refusal(f"{figure.name} cannot be opened until its line is corrected. {why}") from None
    build = Build(game.key, None, single, name, list(figures), name, figures)
    draft = BuilderDraft(build, row=0 if single else None)
    if (stored := battle_to_join(interaction, build)) and stored.battle.points:
        build.points = stored.battle.points
    await _open(interaction, draft)


async def _open(interaction: Interaction, draft: BuilderDraft) -> None:
    await send(interaction, Screen(interaction, drafts.save(interaction, draft), draft).reply())
