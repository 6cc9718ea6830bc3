"""Giving a side to the bot."""

from functools import partial
from random import Random

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui.cards import announcing, submitting
from cogs.ui.reply import run_in_worker
from umpire.engine.levels import Level
from umpire.errors import Refusal
from umpire.opponent import matching_force
from umpire.referee import adding_models
from umpire.referee.calls import AnyCommand
from umpire.referee.joining import BringBot, StandIn
from umpire.roster import points_limit
from umpire.roster.forces import Character
from umpire.roster.recruits import suggested_force
from umpire.store.battles import StoredBattle


def _scenario_force(stored: StoredBattle, side: int | None, level: Level | None) -> list[Character]:
    """Return the scenario's force for a side, if all others took theirs, as it is balanced so."""
    battle, game = stored.battle, stored.game
    sides = battle.field.scenario.sides if battle.field else ()
    if side is None or not sides or not all(it.force for it in sides):
        return []
    suggested = [suggested_force(game, it) for it in sides]
    for other in battle.sides_fighting():
        wanted = [character.details for character in suggested[other] for _ in range(character.copies)]
        if sorted(wanted) != sorted(model.sheet.text for model in battle.fighting_models(other)):
            return []
    room = points_limit.room_for_side(battle, sides[side].name)
    force = matching_force.resized(game, suggested[side], (level or Level.NORMAL).share, room)
    return force if points_limit.fits(game, battle, side, force) else []


async def give_side(
    interaction: Interaction,
    stored: StoredBattle,
    side: str,
    characters: str | None,
    player: int | None,
    level: Level | None = None,
) -> None:
    """Have the bot play a side. With no characters it stands in, or brings a force of its own."""
    battle, game = stored.battle, stored.game
    held = adding_models.side_named(battle, side)
    if characters:
        command: AnyCommand = BringBot(side, context.recruits_for(interaction, stored, characters), level)
    elif held is not None and battle.fighting_models(held):
        command = StandIn(held, player, level)
    elif suggested := _scenario_force(stored, held, level):
        command = BringBot(side, suggested, level)
    else:
        matching = partial(matching_force.against, game, battle, side, Random(interaction.id), level)
        answer = announcing.answer_for(interaction, stored)
        command = BringBot(side, await run_in_worker(interaction, matching, answer), level)
        # Others may have played while that was being worked out.
        before, stored = stored, context.latest_battle(interaction)
        if stored.id != before.id:
            raise Refusal("A new battle has begun here. Ask again.")
    await submitting.play(interaction, stored, command)
