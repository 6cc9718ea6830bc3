"""Giving a side to the bot."""

import logging

from discord.ext import commands

from cogs import opening, places, playing
from cogs.family import Family, Interaction
from cogs.opening import Plan
from cogs.ui.reply import Answer, heavy
from umpire.battle import muster
from umpire.battle.state import BOT, Mode
from umpire.board import scenario
from umpire.board.scenario import Camp
from umpire.errors import Refusal
from umpire.games.game import Game
from umpire.opponent import levy
from umpire.referee.calls import AnyCommand
from umpire.referee.joining import BringBot, Join, Ready, StandIn
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.store.battles import Sitting

log = logging.getLogger(__name__)


def _scenarios_own(sitting: Sitting, side: int | None) -> list[Character]:
    """The force that the scenario suggests, if everyone else has taken theirs: it was balanced so."""
    battle, game = sitting.battle, sitting.game
    if not battle.field or side is None or not all(camp.force for camp in battle.field.scenario.sides):
        return []
    suggested = [suggested_force(game, camp) for camp in battle.field.scenario.sides]
    for other in battle.sides_fighting():
        wanted = [character.details for character in suggested[other] for _ in range(character.copies)]
        if sorted(wanted) != sorted(model.sheet.text for model in battle.fighters(other)):
            return []
    return suggested[side]


def suggested_force(game: Game, camp: Camp) -> list[Character]:
    return recruits.recruit(game, camp.force, recruits.picks(game, ()), bare_allowed=True)


async def give_side(
    interaction: Interaction, sitting: Sitting, side: str, characters: str | None, player: int | None
) -> None:
    """With no characters, it stands in for the side's players or, on an empty side, brings a force."""
    battle, game = sitting.battle, sitting.game
    held = muster.side_named(battle, side)
    if characters:
        command: AnyCommand = BringBot(side, places.recruits_for(interaction, sitting, characters))
    elif held is not None and battle.fighters(held):
        command = StandIn(held, player)
    elif suggested := _scenarios_own(sitting, held):
        command = BringBot(side, suggested)
    else:
        command = BringBot(
            side, await heavy(interaction, lambda: levy.against(game, battle, side), Answer.PUBLIC)
        )
        # Others may have played while that was being worked out.
        before, sitting = sitting, places.sitting(interaction)
        if sitting.id != before.id:
            raise Refusal("A new battle has begun here. Ask again.")
    await playing.play(interaction, sitting, command)


async def quick_fight(interaction: Interaction, game: Game) -> None:
    """The game's first scenario, with the caller on its first side, ready to play."""
    field = next(iter(scenario.shipped(game.key).values()))
    mine, *theirs = scenario.read(field).sides
    steps: list[AnyCommand] = [
        Join(mine.name, suggested_force(game, mine)),
        *(BringBot(camp.name, suggested_force(game, camp)) for camp in theirs),
        Ready(),
    ]
    await opening.open_here(interaction, Plan(game.key, Mode.CHAT, field, steps=steps))


class Solo(Family):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Takes the turns that a restart cut short."""
        for battle in self.store.seats.waiting_on(BOT):
            try:
                await playing.bots_turn(self.bot, battle)
            except Exception:
                log.exception("Umpire could not take its turn in battle %s", battle)
