"""The handlers of the controls on a battle's card."""

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import battle_log, controls, ids, submitting
from cogs.ui.battle_message import render, status_line
from cogs.ui.card_view import CardView
from cogs.ui.reply import Answer, send, update
from cogs.ui.submitting import battle_of
from umpire.engine import orders, parse_order
from umpire.engine.play import ground_of
from umpire.engine.state import Order
from umpire.referee.calls import AnyCommand
from umpire.referee.ending import Claim, Skip, Undo
from umpire.referee.fighting import Act, Done, Heal, SameForTheRest, Wound
from umpire.referee.joining import Ready, SetUp
from umpire.referee.rights import Rights
from umpire.store.battles import StoredBattle

_SIMPLE_COMMANDS: dict[ids.SimpleName, AnyCommand] = {
    "ready": Ready(),
    "setup": SetUp(),
    "done": Done(),
    "rest": SameForTheRest(),
    "undo": Undo(),
    "skip": Skip(),
    "claim": Claim(),
}
_ModelControl = (
    ids.GiveOrder | ids.MoveTowards | ids.RepeatOrder | ids.EndActivation | ids.WoundModel | ids.HealModel
)


def _command(stored: StoredBattle, control: _ModelControl) -> AnyCommand:
    battle, game = stored.battle, stored.game
    match control:
        case ids.GiveOrder(action=key, model=model):
            action = orders.action_of(game, battle, Order(key, model))
            choices = action.choices(ground_of(game, battle), battle.model(model))
            return Act(Order(key, model, control.target, choices[control.choice]))
        case ids.MoveTowards():
            return Act(Order(control.action, control.model, square=control.square, towards=True))
        case ids.RepeatOrder():
            assert battle.last
            return Act(battle.last)
        case ids.EndActivation():
            return Done(control.model)
        case ids.WoundModel():
            return Wound(control.model, control.amount)
        case ids.HealModel():
            return Heal(control.model)


class BattleControls(BaseCog):
    @handles_control
    async def simple_command(self, interaction: Interaction, control: ids.SimpleCommand) -> None:
        command = _SIMPLE_COMMANDS[control.name]
        await submitting.play(interaction, battle_of(interaction, control, command), command)

    @handles_control
    async def model_command(self, interaction: Interaction, control: _ModelControl) -> None:
        stored = battle_of(interaction, control)
        await submitting.play(interaction, stored, _command(stored, control))

    @handles_control
    async def status_or_log(self, interaction: Interaction, control: ids.Show) -> None:
        """Show the status or the log, however far the battle has moved on."""
        if control.what == "status":
            await submitting.status(interaction, context.latest_battle(interaction), private=True)
        else:
            submitting.step_drawn_at(interaction, control)
            await battle_log.send_log(interaction, control.battle)

    @handles_control
    async def show_card(self, interaction: Interaction, control: ids.ShowCard) -> None:
        """Redraw the card in another view. Whoever may not give its orders gets a private copy instead."""
        stored, message = battle_of(interaction, control), interaction.message
        battle, view = stored.battle, CardView(control.focus, control.whole, control.menu, control.page)
        assert message
        mine = interaction.user.id in battle.players
        if mine and not battle.at_table and view.focus is not None:
            mine = battle.model(view.focus).player == interaction.user.id
        if mine or message.flags.ephemeral:
            reply = await render(interaction, stored, view, "", bool(message.embeds), Answer.UPDATE)
            await update(interaction, reply, keep_text=True)
        else:
            reply = await render(interaction, stored, view, status_line(stored), True, Answer.PRIVATE)
            await send(interaction, reply)

    @handles_control
    async def move_to_square(
        self, interaction: Interaction, control: ids.MoveToSquare, to: str | None = None
    ) -> None:
        stored = battle_of(interaction, control)
        model = stored.battle.model(control.model)
        if to is None:
            Rights(stored.battle, context.member(interaction)).require_control(model)
            modal = controls.Modal(f"Move {model.name}", control).ask("To which square?", 100, "C7")
            await interaction.response.send_modal(modal)
        else:
            order = parse_order.destination(ground_of(stored.game, stored.battle), control.action, model, to)
            await submitting.play(interaction, stored, Act(order))
