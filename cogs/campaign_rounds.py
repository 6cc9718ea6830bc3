"""A campaign's clock, and the organiser's controls over its rounds."""

import logging

from discord.ext import tasks

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import text
from cogs.ui.campaigns import campaign_posts, season, season_cards
from cogs.ui.campaigns.season_ids import WINNERS, PairRound, SettlePairing, SettleRound
from cogs.ui.reply import Reply, mark_saved, update
from umpire.errors import Refusal
from umpire.services.campaigns import rounds
from umpire.services.campaigns.service import CampaignService

log = logging.getLogger(__name__)


class CampaignRounds(BaseCog):
    async def cog_load(self) -> None:
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()

    @tasks.loop(minutes=5)
    async def tick(self) -> None:
        try:
            for guild, id in self.store.campaigns.due(self.bot.now()):
                await campaign_posts.catch_up(self.bot, guild, id)
        except Exception:
            log.exception("Campaigns could not be looked at, and will be tried again")

    @tick.before_loop
    async def _once_connected(self) -> None:
        await self.bot.wait_until_ready()

    @handles_control
    async def pair(self, interaction: Interaction, control: PairRound) -> None:
        service = context.campaign_by_id(interaction, control.campaign)
        if control.number != len(service.campaign.rounds) + 1:
            raise Refusal(f"Round {control.number} has been paired. /campaign round shows how things stand.")
        await season.pair_next(interaction, service)

    async def _show_saved(self, interaction: Interaction, service: CampaignService, card: Reply) -> None:
        mark_saved(interaction)
        try:
            await update(interaction, card)
        finally:
            await campaign_posts.catch_up(self.bot, service.guild, service.id)

    @handles_control
    async def settle_pairing(self, interaction: Interaction, control: SettlePairing) -> None:
        service, verdict = context.campaign_by_id(interaction, control.campaign), control.verdict
        rounds.settle(service, control.pairing, WINNERS.get(verdict), verdict != "unplayed", self.bot.face)
        await self._show_saved(
            interaction, service, season_cards.settling(service, len(service.campaign.rounds))
        )

    @handles_control
    async def settle_round(self, interaction: Interaction, control: SettleRound) -> None:
        service, number = context.campaign_by_id(interaction, control.campaign), control.number
        service.check_organiser()
        round = rounds.open_round(service, number)
        if control.how == "show":
            await update(interaction, season_cards.settling(service, number, control.page))
            return
        if control.how == "end":
            rounds.end_round(service, number, control.due, self.bot.face)
            card = season_cards.settling(service, number)
        else:
            rounds.extend(service, number)
            heading = text.bold(f"{season_cards.round_name(service.campaign)} goes on")
            card = Reply(f"{heading}\nThe new deadline is <t:{round.due}:f>.")
        await self._show_saved(interaction, service, card)
