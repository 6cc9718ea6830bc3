"""A campaign's files: its tables, its export, and importing one."""

import discord

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui import text
from cogs.ui.campaigns import campaign_pages, season
from cogs.ui.reply import Answer, Reply, Upload, run_in_worker, send, send_saved, uploaded_text
from umpire.campaign import tables, transfer
from umpire.limits import CAMPAIGN_FILE_BYTES
from umpire.services.campaigns import service as campaigns


async def get_or_replace_tables(
    interaction: Interaction, campaign: str | None, file: discord.Attachment | None
) -> None:
    new = await uploaded_text(interaction, file, tables.MOST_BYTES) if file else None
    if new is not None:
        service = context.campaign(interaction, campaign, exact=True)
        old = service.campaign.tables
        remarks = service.replace_tables(new)
        reply = campaign_pages.latest_entry(service, *remarks)
        reply.uploads.append(Upload("old-tables.toml", old.encode()))
        await send_saved(interaction, reply)
        return
    service = context.campaign(interaction, campaign)
    heading = text.bold(f"The tables of {service.campaign.name}")
    words = f"{heading}\nThey are house rules. Edit the file to make your own."
    upload = Upload("tables.toml", service.campaign.tables.encode())
    await send(interaction, Reply(words, uploads=[upload], private=True))


async def export(interaction: Interaction, campaign: str | None) -> None:
    service = context.campaign(interaction, campaign)
    if service.campaign.member(interaction.user.id) is None:
        service.check_organiser()
    lines = [text.bold(service.campaign.name), "/campaign import takes this file."]
    if interaction.client.store.campaigns.in_battle(service.id):
        lines.append("Battles that are not yet confirmed are not in it.")
    transfer.forget_local_ids(service.campaign)
    upload = Upload("campaign.json", transfer.export(service.campaign))
    await send(interaction, Reply("\n".join(lines), uploads=[upload], private=True))


async def import_campaign(interaction: Interaction, file: discord.Attachment, name: str | None) -> None:
    guild, organiser = context.place(interaction).guild, context.member(interaction)
    campaigns.check_server(guild)
    content = await uploaded_text(interaction, file, CAMPAIGN_FILE_BYTES)
    campaign = await run_in_worker(interaction, lambda: transfer.read(content), Answer.PRIVATE)
    campaigns.import_campaign(
        interaction.client.store,
        guild,
        organiser,
        campaign,
        name,
        interaction.client.now(),
        interaction.channel_id,
    )
    words = f"{text.bold(f'{campaign.name} is imported')}\nIts news will be posted in this channel."
    await season.send_and_catch_up(
        interaction, context.campaign(interaction, campaign.name, exact=True), Reply(words, private=True)
    )
