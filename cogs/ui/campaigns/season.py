"""Pairing a round, setting the season and changing a pairing, and listing a member's pairings."""

from dataclasses import replace

import discord

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui import text
from cogs.ui.campaigns import campaign_pages, campaign_posts, season_cards
from cogs.ui.controls import Row
from cogs.ui.reply import Answer, Reply, await_or_defer, send, send_saved
from umpire.campaign import pairings
from umpire.errors import Refusal
from umpire.services.campaigns import paired_games, rounds
from umpire.services.campaigns.service import CampaignService

_LISTED = 5


async def send_and_catch_up(interaction: Interaction, service: CampaignService, reply: Reply) -> None:
    """Tell of a change, and then post whatever follows from it."""
    try:
        await send_saved(interaction, reply)
    finally:
        await campaign_posts.catch_up(interaction.client, service.guild, service.id)


async def pair_next(interaction: Interaction, service: CampaignService) -> None:
    """Pair the next round, for the organiser, and post its cards."""
    service.check_organiser()
    rounds.check_can_pair(service)
    drawn = await await_or_defer(
        interaction, campaign_posts.draw(interaction.client, service), Answer.PRIVATE
    )
    service = context.campaign_by_id(interaction, service.id)
    rounds.pair(service, drawn, interaction.channel_id)
    campaign = service.campaign
    where = (
        season_cards.home_lost(campaign) if campaign.home_lost else f"The cards are in <#{campaign.home}>."
    )
    words = f"{text.bold(f'Round {len(campaign.rounds)} is paired')}\n{where}"
    await send_and_catch_up(interaction, service, Reply(words, private=True))


async def show_or_pair(interaction: Interaction, service: CampaignService) -> None:
    campaign = service.campaign
    campaign.check_running()
    if campaign.open_round:
        await send(interaction, season_cards.overview(service, campaign.open_round))
    elif service.organises:
        await pair_next(interaction, service)
    else:
        reply = season_cards.terms(service, f"{campaign.name}: no round is being played")
        await send(interaction, replace(reply, private=True))


async def configure(
    interaction: Interaction,
    service: CampaignService,
    points: int | None,
    count: int | None,
    days: int | None,
    home: discord.TextChannel | None,
) -> None:
    """Change the settings that are given, and show them all. A campaign with no home takes this channel."""
    heading = f"{service.campaign.name}: the season"
    if (points, count, days, home) == (None,) * 4:
        await send(interaction, replace(season_cards.terms(service, heading), private=True))
        return
    if home and not (
        isinstance(interaction.user, discord.Member) and home.permissions_for(interaction.user).send_messages
    ):
        raise Refusal("You cannot write in that channel yourself. Choose one where you can.")
    here = None if service.campaign.home else interaction.channel_id
    rounds.configure(service, points, count, days, home.id if home else here)
    await send_and_catch_up(interaction, service, season_cards.terms(service, heading))


async def change_pairing(
    interaction: Interaction, service: CampaignService, player: discord.User, opponent: discord.User | None
) -> None:
    person = context.named(opponent) if opponent and opponent != interaction.client.user else None
    heading = rounds.change_pairing(service, context.named(player), person)
    await send_and_catch_up(interaction, service, campaign_pages.signed(service, [heading]))


def own_pairings(interaction: Interaction) -> tuple[list[str], list[Row]]:
    """Return a line for each pairing that the caller has to play and, on its server, its buttons."""
    bot, guild = interaction.client, interaction.guild_id
    lines: list[str] = []
    rows: list[Row] = []
    services = list(paired_games.to_play(bot.store, context.member(interaction), guild, bot.now()))
    for number, service in enumerate(services, 1):
        campaign, round = service.campaign, service.campaign.rounds[-1]
        if not (pairing := pairings.of_member(round, service.me)):
            continue
        prefix = f"{number}: " if services[1:] else ""
        what = text.escape(
            f"{prefix}{season_cards.round_name(campaign)}: {pairings.title(campaign, pairing)}"
        )
        due = f"due <t:{round.due}:R>" if round.due else ""
        where = season_cards.progress(service, pairing) or (f"in <#{campaign.home}>" if not guild else "")
        lines.append(", ".join(filter(None, [what, where, due])))
        if guild and len(rows) < _LISTED:
            rows.append(season_cards.play_buttons(service.id, pairing, prefix))
    return lines, rows
