"""The handlers of the controls on a battle's card."""

from functools import partial

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import controls, ids, text
from cogs.ui.cards import live_card, step_messages, submitting
from cogs.ui.cards.battle_message import render, status_line
from cogs.ui.cards.submitting import battle_of
from cogs.ui.controls import GREEN
from cogs.ui.records import battle_log
from cogs.ui.reply import Answer, Reply, run_in_worker, send
from umpire.engine import orders
from umpire.engine.play import ground_of
from umpire.engine.report import mention
from umpire.engine.state import Order
from umpire.errors import Refusal
from umpire.referee import plans, suggesting
from umpire.referee.calls import AnyCommand
from umpire.referee.ending import Claim, Skip, Undo
from umpire.referee.fighting import Act, Done, Heal, Wound
from umpire.referee.joining import Ready, SetUp
from umpire.store.battles import StoredBattle

_SIMPLE_COMMANDS: dict[ids.SimpleName, AnyCommand] = {
    "ready": Ready(),
    "setup": SetUp(),
    "done": Done(),
    "as suggested": suggesting.PlaySuggestion(),
    "undo": Undo(),
    "skip": Skip(),
    "claim": Claim(),
}
_ModelControl = ids.GiveOrder | ids.Move | ids.GivePlan | ids.EndActivation | ids.WoundModel | ids.HealModel
_AS_DICE_FALL = "\n-# Later orders follow how the dice fall"


def _command(stored: StoredBattle, control: _ModelControl) -> AnyCommand:
    battle, game = stored.battle, stored.game
    match control:
        case ids.GiveOrder(action=key, model=model):
            action = orders.action_of(game, battle, Order(key, model))
            choices = action.choices(ground_of(game, battle), battle.model(model))
            return Act(Order(key, model, control.target, choices[control.choice]))
        case ids.Move():
            return Act(Order(control.action, control.model, square=control.square, towards=control.towards))
        case ids.GivePlan(model=model, group=None):
            return plans.GivePlan((model,), control.plan)
        case ids.GivePlan():
            groups = plans.groups(game, ground_of(game, battle), battle.model(control.model).player)
            return plans.GivePlan(tuple(it.id for it in groups[control.group or 0].models), control.plan)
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
    async def carry_on(self, interaction: Interaction, control: ids.CarryOn) -> None:
        """Repeat the plans that the entry describes. Refuse a teammate, whose own are not shown."""
        stored = battle_of(interaction, control)
        player, user = stored.battle.model(control.model).player, interaction.user.id
        if user != player and user in stored.battle.waiting_on():
            raise Refusal(f"That Carry on is for {mention(player)}. Choose one of your own models first.")
        await submitting.play(interaction, stored, plans.CarryOn())

    @handles_control
    async def show(self, interaction: Interaction, control: ids.Show) -> None:
        """Show the status, the latest dice or the log, however far the battle has moved on."""
        if control.what == "status":
            await submitting.status(interaction, context.latest_battle(interaction), private=True)
        elif control.what == "dice":
            stored = battle_of(interaction, control, any_step=True)
            sums = step_messages.sums(stored, self.bot.battle_service.recent(stored))
            await send(interaction, Reply(sums, private=True))
        else:
            submitting.step_drawn_at(interaction, control)
            await battle_log.send_log(interaction, control.battle)

    @handles_control
    async def show_card(self, interaction: Interaction, control: ids.ShowCard) -> None:
        """Redraw the card in another view. Whoever may not give its orders gets a private copy instead."""
        stored, message = battle_of(interaction, control), interaction.message
        battle, view = stored.battle, control.view
        assert message
        mine = interaction.user.id in battle.players
        if mine and not battle.at_table and view.focus is not None:
            mine = battle.model(view.focus).player == interaction.user.id
        if mine or message.flags.ephemeral:
            await live_card.show_view(interaction, stored, view)
        else:
            reply = await render(interaction, stored, view, status_line(stored), True, Answer.PRIVATE)
            await send(interaction, reply)

    @handles_control
    async def suggest(self, interaction: Interaction, control: ids.Suggest) -> None:
        """Show a player, privately, what the bot would do with their turn."""
        stored, player = battle_of(interaction, control), interaction.user.id
        if player not in stored.battle.waiting_on():
            raise Refusal("Suggest is for the player whose turn it is.")
        ask = partial(suggesting.suggestion, stored.game, stored.battle, player)
        lines = map(text.escape, await run_in_worker(interaction, ask, Answer.PRIVATE))
        words = text.fit([text.bold("Umpire would play"), *lines], text.MESSAGE - len(_AS_DICE_FALL))
        play = controls.button(
            "Play it", ids.SimpleCommand(control.battle, control.version, "as suggested"), GREEN
        )
        foot = "" if stored.battle.deploying else _AS_DICE_FALL
        await send(interaction, Reply(words + foot, [[play]], private=True))
