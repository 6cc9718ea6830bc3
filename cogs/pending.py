"""The controls of commands that wait for consent or for more dice."""

from msgspec.structs import replace

from cogs.support import context, drafts
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import controls, ids, live_card, submitting, text
from cogs.ui.reply import Reply, update
from cogs.ui.submitting import PendingCommand
from umpire.engine.report import mention
from umpire.errors import Refusal
from umpire.referee.ending import Undo
from umpire.store.battles import StoredBattle


class Pending(BaseCog):
    def _pending(self, interaction: Interaction, control: ids.OnDraft) -> tuple[PendingCommand, StoredBattle]:
        """Return a pending command and its battle: the channel's, or the earlier one that it would reopen."""
        pending = drafts.load(interaction, control.draft, PendingCommand)
        stored = self.store.battles.by_id(pending.battle) if isinstance(pending.call.command, Undo) else None
        if not (stored and stored.battle.result and stored.channel == interaction.channel_id):
            stored = context.latest_battle(interaction)
        self.bot.battle_service.check_current(stored, pending.battle, pending.step, interaction.user.id)
        return pending, stored

    @handles_control
    async def dice(self, interaction: Interaction, control: ids.EnterDice, faces: str | None = None) -> None:
        pending, stored = self._pending(interaction, control)
        if faces is None:
            modal = controls.dice_modal(control, pending.call.dice or "", pending.waits_for)
            await interaction.response.send_modal(modal)
        else:
            await submitting.submit(interaction, stored, replace(pending.call, dice=faces))

    @handles_control
    async def consent(self, interaction: Interaction, control: ids.Consent) -> None:
        pending, stored = self._pending(interaction, control)
        me, asker = context.member(interaction), pending.call.caller.id
        if control.agrees:
            call = replace(pending.call, approvers=(*pending.call.approvers, me))
            await submitting.submit(interaction, stored, call, pending.waits_for)
            live_card.retire_question(interaction)
            return
        umpire = self.bot.battle_service.rights(stored, me).is_umpire(me)
        if me.id not in (asker, *pending.asked) and not umpire:
            raise Refusal(f"That is for {pending.waits_for} to answer.")
        drafts.drop(interaction, control.draft)
        did = "has withdrawn a request" if me.id == asker else f"says no to {mention(asker)}"
        await update(interaction, Reply(text.escape(f"{mention(me.id)} {did}. Nothing has changed.")))
