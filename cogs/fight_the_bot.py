"""The handlers of the controls that start a battle against the bot."""

from functools import partial
from random import Random

from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui.forces import menus
from cogs.ui.lobby import fight_menus, opening
from cogs.ui.lobby.fight_ids import SURPRISE, ChooseFight, StartFight
from cogs.ui.lobby.opening import NewBattle
from cogs.ui.reply import Answer, run_in_worker
from umpire.engine.state import Mode
from umpire.games.registry import GAMES
from umpire.referee import solo


class FightTheBot(BaseCog):
    @handles_control
    async def choose(self, interaction: Interaction, control: ChooseFight) -> None:
        await menus.send_or_turn(
            interaction, fight_menus.FightMenus(interaction, control).reply(), control.page
        )

    @handles_control
    async def start(self, interaction: Interaction, control: StartFight) -> None:
        game, field = GAMES[control.game], fight_menus.field_of(control)
        level, random = fight_menus.level_of(interaction, control), Random(interaction.id)
        named = None
        if control.name_id not in ("", SURPRISE):
            named = menus.chosen(interaction, game, control.name_id, or_ready_made=True).characters

        def set_up() -> solo.SoloBattle:
            force = solo.surprise_force(game, random) if control.name_id == SURPRISE else named
            make = partial(solo.in_scenario, game, field) if field else partial(solo.on_new_field, game)
            return make(force, control.side, level, random)

        made = await run_in_worker(interaction, set_up, Answer.PUBLIC)
        plan = NewBattle(game.key, Mode.CHAT, made.field, steps=made.steps, levels=made.levels)
        await opening.open_here(interaction, plan)
