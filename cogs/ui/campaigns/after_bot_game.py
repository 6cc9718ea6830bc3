"""What follows a campaign game against the bot: its aftermath, and the way to the next round."""

import contextlib

from cogs.support.base import Interaction
from cogs.support.client import Umpire
from cogs.support.receipts import UNDELIVERED
from cogs.ui import controls, posting
from cogs.ui.campaigns import advance_buttons, campaign_pages, campaign_posts
from cogs.ui.campaigns.season_ids import PlayPairing
from cogs.ui.campaigns.solo_ids import ChooseRecruit
from cogs.ui.controls import Row
from cogs.ui.reply import send
from umpire.campaign import budget, news
from umpire.services.campaigns import recruiting
from umpire.services.campaigns.service import CampaignService
from umpire.store.battles import StoredBattle


def next_steps(service: CampaignService) -> Row:
    """Return the caller's buttons to play their open game against the bot, and to spend what they have."""
    campaign, me, row = service.campaign, service.me, []
    if me is None or campaign.ended:
        return []
    for pairing in campaign.open_pairings:
        if pairing.members == [me]:
            label = f"Play round {len(campaign.rounds)}"
            row.append(controls.button(label, PlayPairing(service.id, pairing.id), controls.GREEN))
    if campaign.season.points and recruiting.affordable(service, me):
        row.append(controls.button("Enlist a fighter", ChooseRecruit(service.id)))
    return row


async def show(
    bot: Umpire, counted: CampaignService, stored: StoredBattle, interaction: Interaction | None
) -> None:
    """Post the campaign's news, which may pair the next round. Then tell the player what they can do."""
    await campaign_posts.catch_up(bot, counted.guild, counted.id)
    if not bot.store.campaigns.readable(counted.guild, counted.id):
        return
    service = CampaignService(bot.store, counted.guild, counted.id, counted.caller, bot.now())
    campaign, number = service.campaign, len(counted.campaign.history) - 1
    lines = news.result(service.ledger, number)
    if campaign.ended:
        lines.append(f"That was the last round of {campaign.name}.")
    elif service.me is not None and (purse := budget.left_line(service.ledger, service.me)):
        lines.append(f"You have {purse}.")
    reply = campaign_pages.public(lines, campaign.name)
    reply.rows = [next_steps(service), *advance_buttons.rows(service.id, campaign, number)]
    # The result is in the campaign's home channel too, and /mygames has the next game.
    with contextlib.suppress(*UNDELIVERED):
        if interaction and interaction.response.is_done():
            await send(interaction, reply)
        else:
            await posting.post(bot, stored.channel, reply)
