"""/campaign: fighters who go on from battle to battle."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from cogs.support import campaign_options, context, options
from cogs.support.base import BaseCog, Interaction
from cogs.support.campaign_options import CampaignName
from cogs.ui.campaigns import (
    campaign_ending,
    campaign_files,
    campaign_joining,
    campaign_pages,
    correction_menus,
    season,
    season_cards,
    waiting_results,
)
from cogs.ui.reply import Answer, send, send_from_worker, send_saved
from umpire.campaign.state import MOST_DAYS, MOST_ROUNDS, Season
from umpire.errors import Refusal
from umpire.limits import NAME_LENGTH, POINTS
from umpire.services.campaigns import recorded_games
from umpire.services.campaigns import service as campaigns

Name = app_commands.Range[str, 1, 2 * NAME_LENGTH]
Points = app_commands.Range[int, 0, POINTS]
Rounds = app_commands.Range[int, 0, MOST_ROUNDS]
Days = app_commands.Range[int, 0, MOST_DAYS]
describe_campaign = app_commands.describe(campaign="Which, if there are several")


class CampaignCommands(BaseCog):
    """Campaigns"""

    group = app_commands.Group(
        name="campaign",
        description="Campaigns on this server",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    )

    @group.command()
    async def new(
        self,
        interaction: Interaction,
        name: Name,
        game: options.WhichGame,
        points: Points = 0,
        rounds: Rounds = 0,
        days: Days = 0,
    ) -> None:
        """Start a campaign, with you as its organiser

        Args:
            name: Its name
            game: Its game
            points: What each player may spend on fighters at the start. Leave it out for no limit
            rounds: How many rounds of paired games it lasts
            days: The days to enlist, and to play each round. Umpire then pairs the rounds by itself
        """
        place, organiser = context.place(interaction), context.member(interaction)
        terms, now = Season(points, rounds, days), self.bot.now()
        made = campaigns.create(self.store, place.guild, organiser, name, game, terms, place.channel, now)
        service = context.campaign(interaction, made.name, exact=True)
        await send_saved(interaction, season_cards.terms(service, f"{made.name} has begun, for {game.title}"))

    @group.command(name="season")
    @describe_campaign
    async def season_(
        self,
        interaction: Interaction,
        points: Points | None = None,
        rounds: Rounds | None = None,
        days: Days | None = None,
        home: discord.TextChannel | None = None,
        campaign: CampaignName | None = None,
    ) -> None:
        """Show the points, rounds, days and home channel or, as the organiser, change them

        Args:
            points: What each player may spend on fighters at the start. 0 is no limit
            rounds: How many rounds it lasts in all. 0 is no set number
            days: The days to play each round, which Umpire then pairs by itself. 0 is no deadline
            home: The channel for its pairings and news
        """
        await season.configure(
            interaction, context.campaign(interaction, campaign), points, rounds, days, home
        )

    @group.command(name="round")
    @describe_campaign
    async def round_(self, interaction: Interaction, campaign: CampaignName | None = None) -> None:
        """Show this round’s pairings or, as the organiser, pair the next round"""
        await season.show_or_pair(interaction, context.campaign(interaction, campaign))

    @group.command()
    @describe_campaign
    async def pair(
        self,
        interaction: Interaction,
        player: discord.User,
        opponent: discord.User | None = None,
        campaign: CampaignName | None = None,
    ) -> None:
        """For the organiser: change a pairing of this round. The former opponents meet each other

        Args:
            player: One player
            opponent: Whom they are to play. Leave it out for Umpire
        """
        await season.change_pairing(interaction, context.campaign(interaction, campaign), player, opponent)

    @group.command()
    @describe_campaign
    async def join(
        self,
        interaction: Interaction,
        characters: campaign_options.Enlisting | None = None,
        campaign: CampaignName | None = None,
    ) -> None:
        """Join a campaign, at any time, or enlist more fighters

        Args:
            characters: A force or characters, with commas between. Leave it out for a menu, or to come back
        """
        await campaign_joining.join(interaction, context.campaign(interaction, campaign), characters)

    @group.command()
    @describe_campaign
    async def leave(self, interaction: Interaction, campaign: CampaignName | None = None) -> None:
        """Leave a campaign. Your fighters wait, in case you join again"""
        service = context.campaign(interaction, campaign)
        await season.send_and_catch_up(
            interaction, service, campaign_pages.signed(service, [service.leave()])
        )

    @group.command()
    @describe_campaign
    async def joining(
        self,
        interaction: Interaction,
        status: Literal["open", "closed"],
        campaign: CampaignName | None = None,
    ) -> None:
        """For the organiser: close the campaign to new players, or open it

        Args:
            status: While it is closed, only those who have played in it can join or enlist
        """
        service = context.campaign(interaction, campaign)
        verdict = service.set_closed(status == "closed")
        await season.send_and_catch_up(interaction, service, campaign_pages.signed(service, [verdict]))

    @group.command()
    @describe_campaign
    async def roster(
        self,
        interaction: Interaction,
        campaign: CampaignName | None = None,
        player: discord.User | None = None,
        fighter: campaign_options.Fighter | None = None,
    ) -> None:
        """Show the fighters as they are now, and the roll of honour

        Args:
            player: Only this player's
            fighter: One fighter's card, with its profile, deeds, scars and kills
        """
        service = context.campaign(interaction, campaign)
        away = self.store.campaigns.in_battle(service.id)
        page = partial(campaign_pages.roster, service, player, away)
        if fighter:
            page = campaign_pages.card_of(service, fighter, player)
        await send_from_worker(interaction, page, Answer.PRIVATE)

    @group.command()
    @describe_campaign
    async def standings(self, interaction: Interaction, campaign: CampaignName | None = None) -> None:
        """Show who is ahead"""
        service = context.campaign(interaction, campaign)
        await send_from_worker(interaction, lambda: campaign_pages.standings(service), Answer.PUBLIC)

    @group.command()
    @describe_campaign
    async def history(self, interaction: Interaction, campaign: CampaignName | None = None) -> None:
        """Show every game and correction, the latest first"""
        service = context.campaign(interaction, campaign)
        page = partial(campaign_pages.history, service)
        await send_from_worker(interaction, page, Answer.PRIVATE)

    @group.command()
    @describe_campaign
    async def record(
        self,
        interaction: Interaction,
        opponent: discord.User,
        result: Literal["win", "draw", "loss"],
        fallen: campaign_options.Fallen | None = None,
        mine: campaign_options.Mine | None = None,
        theirs: campaign_options.Theirs | None = None,
        campaign: CampaignName | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Enter the result of a game played on a table, for your opponent to confirm

        Args:
            opponent: Who you played
            result: How it went for you
            fallen: The fighters of both sides who were put out, with commas between
            mine: Your fighters who took part. All the fit ones if left out
            theirs: Their fighters who took part. All the fit ones if left out
            player: For the organiser: whose result this is, if not yours
        """
        service = context.campaign(interaction, campaign)
        players = context.named(player or interaction.user), context.named(opponent)
        winner = {"win": 0, "draw": None, "loss": 1}[result]
        waiting = recorded_games.claim(service, players, (mine, theirs), fallen, winner)
        reply = waiting_results.question(service, waiting)
        reply.pings = recorded_games.confirmers(service, waiting)
        await season.send_and_catch_up(interaction, service, reply)

    @group.command()
    @describe_campaign
    async def confirm(self, interaction: Interaction, campaign: CampaignName | None = None) -> None:
        """List waiting results and open battles, to confirm one or make a battle a friendly"""
        service = context.campaign(interaction, campaign)
        await send(interaction, waiting_results.unsettled(interaction, service))

    @group.command()
    @describe_campaign
    async def adjust(
        self,
        interaction: Interaction,
        reason: options.Note | None = None,
        campaign: CampaignName | None = None,
        number: app_commands.Range[int, 1, 10**6] | None = None,
        result: campaign_options.CorrectedResult | None = None,
        fighter: campaign_options.Fighter | None = None,
        change: campaign_options.Change | None = None,
        player: discord.User | None = None,
        points: app_commands.Range[int, -999, 999] | None = None,
        organiser: discord.User | None = None,
    ) -> None:
        """For the organiser: correct a result, a fighter or a player. With no options, it opens menus

        Args:
            reason: Why. It goes in the history
            number: A game's number in the history, with result
            result: Who really won, or draw, or void to strike out the game and its aftermath
            fighter: A fighter, with change
            change: Such as alive, retired, misses 0, remove Limp, name: Rin. For a player: removed
            player: A player, with points or change
            points: Added to their standing, or taken off
            organiser: Hand the campaign to this member
        """
        service = context.campaign(interaction, campaign, exact=True)
        service.check_organiser()
        given = sum(it is not None for it in (number, result, fighter, change, player, points, organiser))
        reason = reason or ""
        if not given:
            await send(interaction, correction_menus.start(service))
            return
        if number and result and given == 2:
            service.rescore(number, result, reason)
        elif fighter and change and given == 2:
            service.amend(fighter, change, reason)
        elif player and points and given == 2:
            service.award(context.named(player), points, reason)
        elif player and change and given == 2:
            service.admit(context.named(player), change, reason)
        elif organiser and given == 1:
            service.hand_over(context.named(organiser), reason)
        else:
            raise Refusal(
                "Give one of these: number and result, fighter and change, player and points, "
                "player and change, or organiser."
            )
        await season.send_and_catch_up(interaction, service, campaign_pages.latest_entry(service))

    @group.command(name="tables")
    @describe_campaign
    async def tables_(
        self,
        interaction: Interaction,
        campaign: CampaignName | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Download the recovery, injury and advance tables or, as the organiser, replace them

        Args:
            file: The new tables
        """
        await campaign_files.get_or_replace_tables(interaction, campaign, file)

    @group.command()
    @describe_campaign
    async def export(self, interaction: Interaction, campaign: CampaignName | None = None) -> None:
        """Download the whole campaign, to keep or to take to another server"""
        await campaign_files.export(interaction, campaign)

    @group.command(name="import")
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, name: Name | None = None
    ) -> None:
        """Bring an exported campaign to this server, with you as its organiser

        Args:
            file: What /campaign export gave
            name: A new name, if its own is taken here
        """
        await campaign_files.import_campaign(interaction, file, name)

    @group.command()
    @describe_campaign
    async def end(self, interaction: Interaction, campaign: CampaignName | None = None) -> None:
        """For the organiser or a manager: end the campaign. It asks first, and can be reopened"""
        await campaign_ending.ask_to_end(interaction, campaign)

    @group.command()
    async def reopen(self, interaction: Interaction, campaign: CampaignName | None = None) -> None:
        """For the organiser or a manager: carry on with a campaign that has ended

        Args:
            campaign: Which, if several have ended
        """
        await campaign_ending.reopen(interaction, campaign)

    @group.command()
    async def delete(self, interaction: Interaction, campaign: CampaignName) -> None:
        """For the organiser: delete a campaign for good. It asks first

        Args:
            campaign: Its whole name
        """
        await campaign_ending.ask_to_delete(interaction, campaign)
