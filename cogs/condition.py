"""/condition: labels on a model, and what they do."""

from discord import app_commands
from discord.app_commands import Range, Transform

from cogs.support import autocomplete, context, options
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import ids
from cogs.ui.cards import condition_ids, condition_panel, submitting
from cogs.ui.reply import send, update
from umpire.engine import parse_condition, parse_order
from umpire.engine.state import Hidden, Model
from umpire.errors import Refusal
from umpire.referee.conditions import AddCondition, CountRound, RemoveCondition
from umpire.referee.gm import references
from umpire.store.battles import StoredBattle
from umpire.text import lookup

_USUAL_NAMES = ("Poisoned", "Stunned", "Burning", "Bleeding", "Frightened", "Blinded", "Slowed", "Blessed")


def _new_names(interaction: Interaction, typed: str) -> list[str]:
    """Offer what was typed, the conditions in this battle, and some usual ones."""
    used = (it.name for model in context.latest_battle(interaction).battle.models for it in model.conditions)
    offered = lookup.suggest(typed, list(dict.fromkeys([*used, *_USUAL_NAMES])))
    return list(dict.fromkeys([*offered, typed.strip()]))


def _changes(interaction: Interaction, typed: str) -> list[str]:
    """Complete a change until it has a number, and then leave it as it is typed."""
    if any(map(str.isdigit, typed.rpartition(",")[2])):
        return [typed]
    return autocomplete.next_in_list(typed, parse_condition.examples(context.latest_battle(interaction).game))


def _affected(interaction: Interaction, typed: str) -> list[str]:
    models = context.latest_battle(interaction).battle.models
    return lookup.suggest(typed, [model.name for model in models if model.conditions and model.fights])


def _its_conditions(interaction: Interaction, typed: str) -> list[str]:
    battle = context.latest_battle(interaction).battle
    model = parse_order.model(battle, autocomplete.filled(interaction, "character"))
    return lookup.suggest(typed, [it.name for it in model.conditions])


def _model_in_sight(interaction: Interaction, stored: StoredBattle, typed: str) -> Model:
    """Find a model. Only to the game master does a hidden one differ from one that is not there."""
    rights = interaction.client.battle_service.rights(stored, context.member(interaction))
    found = references.subject(rights, references.find(rights, typed))
    if isinstance(found, Hidden):
        raise Refusal(
            f"{references.name_of(found)} is hidden, and only a model in sight can gain or lose a condition. "
            "Show it with /gm reveal, or change its profile in secret with /gm edit."
        )
    return found


NewName = Transform[str, options.Suggested(_new_names)]
Change = Transform[str, options.Suggested(_changes, 200)]
Affected = Transform[str, options.Suggested(_affected)]
ItsCondition = Transform[str, options.Suggested(_its_conditions)]


class Conditions(BaseCog):
    """Conditions"""

    group = app_commands.Group(name="condition", description="Poison, stuns, blessings and the like")

    @group.command()
    async def add(
        self,
        interaction: Interaction,
        character: options.AnyModel,
        name: NewName,
        change: Change | None = None,
        rounds: Range[int, 1, parse_condition.MOST_ROUNDS] | None = None,
    ) -> None:
        """Give a model a condition, which may change a statistic, cost actions or do harm

        Args:
            character: Who has it
            name: Such as Poisoned
            change: With commas between, such as: Agility -2, 1 harm, loses 1 action
            rounds: How long it lasts, counting this round. If left out, until it is removed
        """
        stored = context.latest_battle(interaction)
        model = _model_in_sight(interaction, stored, character)
        condition = parse_condition.read(stored.game, model, name, change, rounds)
        await submitting.play(interaction, stored, AddCondition(model.id, condition))

    @group.command()
    async def remove(
        self, interaction: Interaction, character: Affected, name: ItsCondition | None = None
    ) -> None:
        """End one of a model's conditions

        Args:
            character: Who has it
            name: Which, if it has several
        """
        stored = context.latest_battle(interaction)
        model = _model_in_sight(interaction, stored, character)
        await submitting.play(interaction, stored, RemoveCondition(model.id, name or ""))

    @group.command(name="round")
    async def round_(self, interaction: Interaction) -> None:
        """At a table that rolls no initiative here, end a round: conditions do their harm and count down"""
        await submitting.play(interaction, context.latest_battle(interaction), CountRound())

    @handles_control
    async def show(self, interaction: Interaction, control: condition_ids.ShowConditions) -> None:
        """Open the panel, or redraw it if its own menu was used."""
        panel = condition_panel.draw(submitting.battle_of(interaction, control, any_step=True), control)
        message = interaction.message
        in_place = message and message.flags.ephemeral and message.content.startswith("**Conditions")
        await (update if in_place else send)(interaction, panel)

    @handles_control
    async def add_by_button(
        self, interaction: Interaction, control: condition_ids.AddCondition, *fields: str
    ) -> None:
        stored = submitting.battle_of(interaction, control)
        model = stored.battle.model(control.model)
        if not fields:
            await interaction.response.send_modal(condition_panel.modal(stored.game, model, control))
            return
        name, change, rounds = fields
        condition = parse_condition.read(
            stored.game, model, name, change, parse_condition.read_rounds(rounds)
        )
        await submitting.play(interaction, stored, AddCondition(model.id, condition))

    @handles_control
    async def remove_by_menu(self, interaction: Interaction, control: condition_ids.RemoveCondition) -> None:
        stored = submitting.battle_of(interaction, control)
        names = {ids.name_id(it.name): it.name for it in stored.battle.model(control.model).conditions}
        await submitting.play(interaction, stored, RemoveCondition(control.model, names[control.name_id]))

    @handles_control
    async def count_round(self, interaction: Interaction, control: condition_ids.CountRound) -> None:
        await submitting.play(interaction, submitting.battle_of(interaction, control), CountRound())
