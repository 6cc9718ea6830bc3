"""The buttons of the after-action report."""

import asyncio
from functools import partial

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.support.client import Umpire
from cogs.ui.records import battle_log, battle_report, report_ids
from cogs.ui.reply import Answer, Reply, await_or_defer, send
from umpire.errors import Refusal


class ReportControls(BaseCog):
    def __init__(self, bot: Umpire) -> None:
        super().__init__(bot)
        # One replay at a time, so that the other workers stay free for cards.
        self.drawing = asyncio.Lock()

    @handles_control
    async def show(self, interaction: Interaction, control: report_ids.ShowReport) -> None:
        await battle_report.send_report(interaction, control.battle)

    @handles_control
    async def share(self, interaction: Interaction, control: report_ids.ShareReport) -> None:
        await battle_report.send_report(interaction, control.battle, private=False)

    @handles_control
    async def log(self, interaction: Interaction, control: report_ids.ShowLog) -> None:
        await battle_log.send_log(interaction, control.battle)

    @handles_control
    async def replay(self, interaction: Interaction, control: report_ids.ShowReplay) -> None:
        """Send the replay to whoever can see the report that was pressed."""
        stored = battle_report.finished(interaction, control.battle)
        if not stored.battle.field:
            raise Refusal(f"Battle {stored.id} had no map, so it has no replay.")
        private = context.on_private_message(interaction)
        draw = partial(battle_report.draw_replay, stored, self.store.battles.fetch_events(stored.id), private)

        async def in_turn() -> Reply:
            async with self.drawing:
                return await self.bot.on_worker(draw)

        await send(interaction, await await_or_defer(interaction, in_turn(), Answer.of(private)))
