"""The controls of commands that wait for consent or for more dice."""

import contextlib

from msgspec.structs import replace

from cogs.support import context, drafts
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.support.receipts import UNDELIVERED
from cogs.ui import controls, ids, text
from cogs.ui.cards import consent, live_card, submitting
from cogs.ui.cards.submitting import PendingCommand
from cogs.ui.reply import Reply, send, update_controls
from umpire.engine.report import mention
from umpire.errors import Refusal
from umpire.referee.ending import Undo
from umpire.services.battles import StaleControl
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
    async def answer_request(self, interaction: Interaction, control: ids.Consent) -> None:
        try:
            pending, stored = self._pending(interaction, control)
        except Refusal as gone:
            await self._too_late(interaction, gone)
            return
        me, asker = context.member(interaction), pending.call.caller.id
        if control.agrees:
            call = replace(pending.call, approvers=(*pending.call.approvers, me))
            await submitting.submit(interaction, stored, call, pending.waits_for)
            consent.forget(interaction, stored.id)
            # A chat game's step takes the buttons off by itself.
            if stored.battle.at_table or not interaction.extras.get("saved"):
                live_card.retire_question(interaction)
            return
        umpire = self.bot.battle_service.rights(stored, me).is_umpire(me)
        if me.id not in (asker, *pending.asked) and not umpire:
            raise Refusal(f"That is for {pending.waits_for} to answer.")
        drafts.drop(interaction, control.draft)
        consent.forget(interaction, stored.id)
        if me.id == asker:
            await consent.close(interaction, f"{mention(me.id)} has withdrawn this request")
            return
        with contextlib.suppress(*UNDELIVERED):
            await consent.close(interaction, f"Refused by {mention(me.id)}")
        # An edit pings nobody.
        words = f"{mention(me.id)} says no to {mention(asker)}. Nothing has changed."
        await send(interaction, Reply(text.escape(words), pings=[asker]))

    async def _too_late(self, interaction: Interaction, why: Refusal) -> None:
        """Take the buttons off a request that has lapsed or been answered, and say that nothing changed."""
        # Its text stays, as another member's answer may be on its way there.
        await update_controls(interaction, [])
        words = f"{consent.LAPSED}. Nothing has changed." if isinstance(why, StaleControl) else str(why)
        await send(interaction, Reply(text.escape(words), private=True))
