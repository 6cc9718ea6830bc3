"""Joining a campaign, or enlisting more fighters, by name."""

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui import controls
from cogs.ui.campaigns import campaign_pages, season, season_cards
from cogs.ui.forces import menus as force_menus
from cogs.ui.forces.ids import ChooseEnlisting
from umpire.campaign import enlisting
from umpire.roster import recruits
from umpire.services.campaigns.service import CampaignService


async def join(interaction: Interaction, service: CampaignService, characters: str | None) -> None:
    """Enlist the characters. With none, join or come back, and offer a menu of forces."""
    me, game = service.campaign.member(interaction.user.id), service.game
    if characters:
        known = enlisting.with_own(service.ledger, me, context.picks_and_forces(interaction, game))
        service.join(recruits.recruit(game, characters, known, bare_allowed=True))
    elif me is not None and service.campaign.members[me].playing:
        service.campaign.check_running()
        await force_menus.to_enlist(
            interaction, service, None, f"You are in {service.campaign.name} already."
        )
        return
    else:
        service.join([])
    reply = campaign_pages.latest_entry(service, *season_cards.too_late(service))
    if not characters:
        reply.rows = [[controls.button("Enlist a force…", ChooseEnlisting(service.id), controls.PRIMARY)]]
    await season.send_and_catch_up(interaction, service, reply)
