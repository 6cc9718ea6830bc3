"""Giving a side to the bot."""

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui import opening, submitting
from cogs.ui.opening import NewBattle
from cogs.ui.reply import Answer, run_in_worker
from umpire.board import scenario
from umpire.board.scenario import ScenarioSide
from umpire.engine.game import Game
from umpire.engine.state import Mode
from umpire.errors import Refusal
from umpire.opponent import matching_force
from umpire.referee import adding_models
from umpire.referee.calls import AnyCommand
from umpire.referee.joining import BringBot, Join, Ready, StandIn
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.store.battles import StoredBattle


def _scenarios_own(stored: StoredBattle, side: int | None) -> list[Character]:
    """The force that the scenario suggests, if everyone else has taken theirs: it was balanced so."""
    battle, game = stored.battle, stored.game
    if (
        not battle.field
        or side is None
        or not all(scenario_side.force for scenario_side in battle.field.scenario.sides)
    ):
        return []
    suggested = [suggested_force(game, scenario_side) for scenario_side in battle.field.scenario.sides]
    for other in battle.sides_fighting():
        wanted = [character.details for character in suggested[other] for _ in range(character.copies)]
        if sorted(wanted) != sorted(model.sheet.text for model in battle.fighting_models(other)):
            return []
    return suggested[side]


def suggested_force(game: Game, scenario_side: ScenarioSide) -> list[Character]:
    return recruits.recruit(game, scenario_side.force, recruits.picks(game, ()), bare_allowed=True)


async def give_side(
    interaction: Interaction, stored: StoredBattle, side: str, characters: str | None, player: int | None
) -> None:
    """With no characters, it stands in for the side's players or, on an empty side, brings a force."""
    battle, game = stored.battle, stored.game
    held = adding_models.side_named(battle, side)
    if characters:
        command: AnyCommand = BringBot(side, context.recruits_for(interaction, stored, characters))
    elif held is not None and battle.fighting_models(held):
        command = StandIn(held, player)
    elif suggested := _scenarios_own(stored, held):
        command = BringBot(side, suggested)
    else:
        command = BringBot(
            side,
            await run_in_worker(
                interaction, lambda: matching_force.against(game, battle, side), Answer.PUBLIC
            ),
        )
        # Others may have played while that was being worked out.
        before, stored = stored, context.latest_battle(interaction)
        if stored.id != before.id:
            raise Refusal("A new battle has begun here. Ask again.")
    await submitting.play(interaction, stored, command)


async def quick_fight(interaction: Interaction, game: Game) -> None:
    """The game's first scenario, with the caller on its first side, ready to play."""
    field = next(iter(scenario.shipped(game.key).values()))
    mine, *theirs = scenario.read(field).sides
    steps: list[AnyCommand] = [
        Join(mine.name, suggested_force(game, mine)),
        *(BringBot(scenario_side.name, suggested_force(game, scenario_side)) for scenario_side in theirs),
        Ready(),
    ]
    await opening.open_here(interaction, NewBattle(game.key, Mode.CHAT, field, steps=steps))
