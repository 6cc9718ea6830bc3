"""The buttons and menus that enlist a force, and that end or delete a campaign."""

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import ids
from cogs.ui.campaigns import campaign_ending, campaign_pages, season, season_cards
from cogs.ui.forces import menus as force_menus
from cogs.ui.forces.ids import ChooseEnlisting, EnlistForce


class CampaignControls(BaseCog):
    @handles_control
    async def choose_force(self, interaction: Interaction, control: ChooseEnlisting) -> None:
        service = context.campaign_by_id(interaction, control.campaign)
        await force_menus.to_enlist(interaction, service, control.page)

    @handles_control
    async def enlist_force(self, interaction: Interaction, control: EnlistForce) -> None:
        service = context.campaign_by_id(interaction, control.campaign)
        service.join(
            force_menus.chosen(interaction, service.game, control.name_id, or_ready_made=True).characters
        )
        reply = campaign_pages.latest_entry(service, *season_cards.too_late(service))
        await season.send_and_catch_up(interaction, service, reply)

    @handles_control
    async def end_now(self, interaction: Interaction, control: ids.EndCampaign) -> None:
        await campaign_ending.end(interaction, control.draft)

    @handles_control
    async def delete_now(self, interaction: Interaction, control: ids.DeleteCampaign) -> None:
        await campaign_ending.delete(interaction, control.draft)
