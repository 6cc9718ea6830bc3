"""The handlers of the controls that join a battle."""

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import bot_side, controls, ids, submitting, text
from cogs.ui.card_menus import stamp_of
from cogs.ui.reply import Reply, send
from cogs.ui.submitting import battle_of
from umpire.engine.report import mention
from umpire.errors import Refusal
from umpire.limits import NAME_LENGTH
from umpire.referee import adding_models
from umpire.referee.joining import Join
from umpire.roster import forces
from umpire.services.campaigns.service import ALL_FIT
from umpire.store.battles import StoredBattle
from umpire.text import lookup
from umpire.text.words import listing

_ANY_JOIN = Join("", [])


def _share_or_choose(stored: StoredBattle, side: int) -> Reply:
    """Ask a player what to do about a side that someone else took while their card was open."""
    battle, stamp = stored.battle, stamp_of(stored)
    assert battle.field
    players = listing(map(mention, sorted({model.player for model in battle.fighting_models(side)})))
    rows = [
        [controls.button(f"Take {it.name}", ids.JoinScenarioSide(*stamp, other), controls.PRIMARY)]
        for other, it in enumerate(battle.field.scenario.sides)
        if it.force and not battle.fighting_models(other)
    ]
    share = controls.button("Share it, with a second army", ids.JoinScenarioSide(*stamp, side, share=True))
    words = text.bold(f"{battle.sides[side]} has just been taken by {players}") + "\nYou have not joined yet."
    return Reply(words, [*rows[-4:], [share]], private=True)


class Lobby(BaseCog):
    @handles_control
    async def join_with_force(self, interaction: Interaction, control: ids.JoinWithForce) -> None:
        stored = battle_of(interaction, control, _ANY_JOIN)
        offered = forces.ready_made(stored.game)
        force = lookup.find_exact(control.title, offered, "ready-made force", lambda it: it.title)
        side = adding_models.open_side(stored.battle, force.title)
        await submitting.play(interaction, stored, Join(side, force.characters))

    @handles_control
    async def join_scenario_side(self, interaction: Interaction, control: ids.JoinScenarioSide) -> None:
        stored = battle_of(interaction, control, _ANY_JOIN)
        assert stored.battle.field
        if stored.battle.fighting_models(control.side) and not control.share:
            await send(interaction, _share_or_choose(stored, control.side))
            return
        side = stored.battle.field.scenario.sides[control.side]
        force = bot_side.suggested_force(stored.game, side)
        await submitting.play(interaction, stored, Join(side.name, force))

    @handles_control
    async def join_with(self, interaction: Interaction, control: ids.JoinWith) -> None:
        stored = battle_of(interaction, control, _ANY_JOIN)
        if control.whom == "own":
            await interaction.response.send_modal(self._modal(interaction, stored))
        elif control.whom == "bot":
            await bot_side.give_side(interaction, stored, adding_models.open_side(stored.battle), None, None)
        elif interaction.user.id == stored.battle.gm:
            raise Refusal("A game master brings monsters, not campaign fighters. Use My own characters.")
        else:
            side = adding_models.open_side(stored.battle)
            fighters = context.recruits_for(interaction, stored, ALL_FIT)
            await submitting.play(interaction, stored, Join(side, fighters))

    def _modal(self, interaction: Interaction, stored: StoredBattle) -> controls.Modal:
        battle = stored.battle
        own = [] if battle.campaign else self.store.roster.own(context.owner(interaction), stored.game.key)
        side = "" if battle.field else adding_models.open_side(battle)
        names = ", ".join(character.name for character in own[:12])
        modal = controls.Modal("Join the battle", ids.JoinModal(*stamp_of(stored)))
        modal.ask("Side", NAME_LENGTH, " or ".join(battle.sides), side)
        return modal.ask("Characters", 2000, "Axel, Ashigaru x6", names, "With commas between")

    @handles_control
    async def join_typed(
        self, interaction: Interaction, control: ids.JoinModal, side: str, names: str
    ) -> None:
        # What is typed in the modal does not depend on the step.
        stored = battle_of(interaction, control, any_step=True)
        recruits = context.recruits_for(interaction, stored, names)
        await submitting.play(interaction, stored, Join(side, recruits))
