"""The handlers of the controls that join a battle."""

from functools import partial
from random import Random

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import controls, ids, text
from cogs.ui.cards import announcing, submitting
from cogs.ui.cards.card_menus import stamp_of
from cogs.ui.cards.submitting import battle_of
from cogs.ui.forces import menus
from cogs.ui.forces.ids import ChooseForce, FieldForce, SurpriseMe
from cogs.ui.lobby import bot_side, joining
from cogs.ui.reply import Reply, run_in_worker, send
from umpire.engine.report import mention
from umpire.errors import Refusal
from umpire.limits import MODELS, NAME_LENGTH
from umpire.referee import adding_models
from umpire.referee.joining import Join
from umpire.roster import forces, points_limit, recruits, surprise
from umpire.services.campaigns.service import ALL_FIT
from umpire.store.battles import StoredBattle
from umpire.text import lookup
from umpire.text.words import listing

_ANY_JOIN = Join("", [])
_BOX_LENGTH = 4000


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
        await joining.field(interaction, stored, force)

    @handles_control
    async def choose_force(self, interaction: Interaction, control: ChooseForce) -> None:
        await menus.to_field(interaction, battle_of(interaction, control, _ANY_JOIN), control.page)

    @handles_control
    async def field_force(self, interaction: Interaction, control: FieldForce) -> None:
        stored = battle_of(interaction, control, _ANY_JOIN)
        await joining.field(interaction, stored, menus.chosen(interaction, stored.game, control.name_id))

    @handles_control
    async def surprise_me(self, interaction: Interaction, control: SurpriseMe) -> None:
        stored = battle_of(interaction, control, _ANY_JOIN)
        game, battle = stored.game, stored.battle
        if not (room := points_limit.room_for_side(battle, adding_models.open_side(battle))):
            raise Refusal("There is no room in this battle for another force.")
        choose = partial(
            surprise.force, game, points_limit.for_new_side(game, battle), Random(interaction.id), room
        )
        force = await run_in_worker(interaction, choose, announcing.answer_for(interaction, stored))
        # Others may have joined while that was being worked out.
        await joining.field(interaction, battle_of(interaction, control, _ANY_JOIN), force)

    @handles_control
    async def join_scenario_side(self, interaction: Interaction, control: ids.JoinScenarioSide) -> None:
        stored = battle_of(interaction, control, _ANY_JOIN)
        assert stored.battle.field
        if stored.battle.fighting_models(control.side) and not control.share:
            await send(interaction, _share_or_choose(stored, control.side))
            return
        side = stored.battle.field.scenario.sides[control.side]
        force = recruits.suggested_force(stored.game, side)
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
            await submitting.play(interaction, stored, joining.join(interaction, stored, side, fighters))

    def _modal(self, interaction: Interaction, stored: StoredBattle) -> controls.Modal:
        battle = stored.battle
        own = [] if battle.campaign else self.store.roster.own(context.owner(interaction), stored.game.key)
        side = "" if battle.field else adding_models.open_side(battle)
        names = [character.name for character in own[: MODELS - len(battle.models)]]
        while text.size(", ".join(names)) > _BOX_LENGTH:
            names.pop()
        about = "Characters or forces, with commas between"
        if len(names) < len(own):
            about = f"There is room for {len(names)} of your {len(own):,}. Swap in any others by name"
        modal = controls.Modal("Join the battle", ids.JoinModal(*stamp_of(stored)))
        modal.ask("Side", NAME_LENGTH, " or ".join(battle.sides), side)
        return modal.ask("Characters", _BOX_LENGTH, "Axel, Ashigaru x6", ", ".join(names), about)

    @handles_control
    async def join_typed(
        self, interaction: Interaction, control: ids.JoinModal, side: str, names: str
    ) -> None:
        # What is typed in the modal does not depend on the step.
        stored = battle_of(interaction, control, any_step=True)
        chosen = context.recruits_for(interaction, stored, names)
        await submitting.play(interaction, stored, joining.join(interaction, stored, side, chosen))
