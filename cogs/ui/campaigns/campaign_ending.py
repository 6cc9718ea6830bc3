"""Ending, reopening and deleting a campaign: the question, and what follows a yes."""

import asyncio
from functools import partial

from msgspec import Struct

from cogs.support import context, drafts
from cogs.support.base import Interaction
from cogs.ui import ids
from cogs.ui.campaigns import campaign_news, campaign_pages, campaign_posts, season
from cogs.ui.reply import (
    Answer,
    await_or_defer,
    mark_saved,
    send,
    send_from_worker,
    send_saved,
)
from umpire.errors import Refusal
from umpire.services.campaigns import ending
from umpire.services.campaigns import service as campaigns
from umpire.services.drafts import end_campaign
from umpire.text.words import count, listing


class Ending(Struct, tag="campaign ending", forbid_unknown_fields=True):
    """The campaign that a question about ending or deleting is about."""

    campaign: int
    name: str


def _if_readable(interaction: Interaction, id: int) -> campaigns.CampaignService | None:
    bot, guild = interaction.client, interaction.guild_id or 0
    caller = context.member(interaction)
    return ending.service_if_readable(bot.store, guild, id, caller, bot.now())


def _ending(interaction: Interaction, typed: str | None) -> tuple[Ending, campaigns.CampaignService | None]:
    store, guild = interaction.client.store, interaction.guild_id or 0
    id = campaigns.find_id(store, guild, typed, exact=True)
    names = {it.id: it.name for it in store.campaigns.on_server(guild)}
    return Ending(id, names[id]), _if_readable(interaction, id)


async def ask_to_end(interaction: Interaction, campaign: str | None) -> None:
    which, service = _ending(interaction, campaign)
    lines = [f"End {which.name}?"]
    if service:
        ending.check_end(service)
        lines.append("It can still be read and exported, and /campaign reopen undoes this.")
        if unsettled := ending.unsettled(service):
            lines.append(
                f"It has {unsettled}, which the final standings will leave out. "
                "To count them first, use /campaign confirm."
            )
    else:
        lines.append("It is damaged. Ending sets it aside, and keeps it for the host to mend.")
    yes = ids.EndCampaign(drafts.save(interaction, which))
    await send(interaction, campaign_pages.question(lines, "End the campaign", yes))


async def end(interaction: Interaction, draft: int) -> None:
    which = drafts.load(interaction, draft, Ending)
    service = _if_readable(interaction, which.campaign)
    end_campaign(interaction.client.store, draft, which.campaign, service)
    mark_saved(interaction)
    if not service:
        await send(interaction, campaign_pages.public([f"{which.name} is set aside"]))
        return
    ended_by = f"Ended by {service.caller.name}. /campaign reopen undoes it"
    await send_from_worker(interaction, lambda: campaign_pages.standings(service, ended_by), Answer.PUBLIC)
    if service.campaign.home:
        await campaign_posts.catch_up(interaction.client, service.guild, service.id)
    else:
        draw = partial(campaign_news.finale, service.id, service.ledger)
        await send_from_worker(interaction, draw, Answer.PUBLIC)


async def reopen(interaction: Interaction, campaign: str | None) -> None:
    ended = [
        it.name for it in interaction.client.store.campaigns.on_server(interaction.guild_id or 0) if it.ended
    ]
    if not campaign and len(ended) > 1:
        raise Refusal(f"Say which campaign: {listing(ended, 'or')}.")
    service = context.campaign(interaction, campaign or next(iter(ended), None))
    await season.send_and_catch_up(
        interaction, service, campaign_pages.signed(service, [ending.reopen(service)])
    )


async def ask_to_delete(interaction: Interaction, campaign: str) -> None:
    which, service = _ending(interaction, campaign)
    lines = [f"Delete {which.name} for good?", "This cannot be undone. Its open battles become friendlies."]
    if service:
        ending.check_delete(service)
        it = service.campaign
        lost = [count(len(it.fighters), "fighter"), count(len(it.waiting), "waiting result")]
        lines.append(f"Its history goes, with {' and '.join(lost)}. /campaign export gives a copy to keep.")
    else:
        lines.append("It is damaged. To keep it for the host to mend, use /campaign end instead.")
    yes = ids.DeleteCampaign(drafts.save(interaction, which))
    await send(interaction, campaign_pages.question(lines, "Delete the campaign", yes))


async def delete(interaction: Interaction, draft: int) -> None:
    which, caller = drafts.load(interaction, draft, Ending), context.member(interaction)
    if service := _if_readable(interaction, which.campaign):
        ending.check_delete(service)
    drafts.drop(interaction, draft)
    bot, guild = interaction.client, interaction.guild_id or 0

    async def work() -> None:
        for _ in ending.delete(bot.store, guild, which.campaign, caller, bot.now()):
            await asyncio.sleep(0)

    await await_or_defer(interaction, work(), Answer.PUBLIC)
    told = [f"{which.name} is deleted", "Any battles that it had open are now friendlies."]
    await send_saved(interaction, campaign_pages.public(told, caller.name))
