"""/campaign: fighters who go on from battle to battle."""

from typing import Literal

import discord
from discord import app_commands

from cogs import campaign_options, confirming, options, places
from cogs.campaign_options import Which
from cogs.family import Family, Interaction
from cogs.ui import chronicle, text
from cogs.ui.reply import Answer, Reply, Upload, heavy, need_uploads, send, send_saved
from cogs.ui.uploads import uploaded_text
from umpire.campaign import claims, enlisting, tables, transfer
from umpire.campaign import office as offices
from umpire.errors import Refusal
from umpire.limits import CAMPAIGN_FILE_BYTES, NAME_LENGTH
from umpire.roster import recruits

_FEW_FIGHTERS = 50

Name = app_commands.Range[str, 1, 2 * NAME_LENGTH]


async def _with_forces(interaction: Interaction, name: str | None, answer: Answer) -> offices.Office:
    """For reading only. A large campaign's profiles are worked out, and so cached, off the event loop."""
    office = places.office(interaction, name)
    if len(office.campaign.fighters) > _FEW_FIGHTERS:
        await heavy(
            interaction, lambda: [it.as_fielded(office.game) for it in office.ledger.veterans], answer
        )
    return office


class CampaignCommands(Family):
    """Campaigns"""

    group = app_commands.Group(
        name="campaign",
        description="Campaigns on this server",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    )

    @group.command()
    async def new(self, interaction: Interaction, name: Name, game: options.WhichGame) -> None:
        """Start a campaign, with you as its organiser

        Args:
            name: Its name
            game: Its game
        """
        campaign = offices.found(
            self.store, places.place(interaction).guild, places.member(interaction), name, game
        )
        how = (
            "Enlist with /campaign join. Play with /battle new and campaign, or enter a "
            "table game with /campaign record."
        )
        await send_saved(interaction, chronicle.public([f"{campaign.name} has begun, for {game.title}", how]))

    @group.command()
    async def join(
        self,
        interaction: Interaction,
        characters: campaign_options.Enlisting | None = None,
        campaign: Which | None = None,
    ) -> None:
        """Join a campaign, at any time, or enlist more fighters

        Args:
            characters: Characters or a ready-made force, with commas between. Leave out to come back
            campaign: Which, if there are several
        """
        office = places.office(interaction, campaign)
        me, game = office.campaign.member(interaction.user.id), office.game
        known = enlisting.with_own(office.ledger, me, places.picks(interaction, game))
        office.join(recruits.recruit(game, characters, known, bare_allowed=True) if characters else [])
        await send_saved(interaction, chronicle.latest(office))

    @group.command()
    async def leave(self, interaction: Interaction, campaign: Which | None = None) -> None:
        """Leave a campaign. Your fighters wait, in case you join again

        Args:
            campaign: Which, if there are several
        """
        office = places.office(interaction, campaign)
        office.leave()
        await send_saved(interaction, chronicle.latest(office))

    @group.command()
    async def roster(
        self, interaction: Interaction, campaign: Which | None = None, player: discord.User | None = None
    ) -> None:
        """Show the fighters as they are now, and the roll of honour

        Args:
            campaign: Which, if there are several
            player: Only this player's
        """
        office = await _with_forces(interaction, campaign, Answer.PRIVATE)
        await send(interaction, chronicle.roster(interaction, office, player))

    @group.command()
    async def standings(self, interaction: Interaction, campaign: Which | None = None) -> None:
        """Show who is ahead

        Args:
            campaign: Which, if there are several
        """
        await send(interaction, chronicle.standings(await _with_forces(interaction, campaign, Answer.PUBLIC)))

    @group.command()
    async def history(self, interaction: Interaction, campaign: Which | None = None) -> None:
        """Show every game and correction, the latest first

        Args:
            campaign: Which, if there are several
        """
        await send(interaction, chronicle.history(interaction, places.office(interaction, campaign)))

    @group.command()
    async def record(
        self,
        interaction: Interaction,
        opponent: discord.User,
        result: Literal["win", "draw", "loss"],
        fallen: campaign_options.Fallen | None = None,
        mine: campaign_options.Mine | None = None,
        theirs: campaign_options.Theirs | None = None,
        campaign: Which | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Enter the result of a game played on a table, for your opponent to confirm

        Args:
            opponent: Who you played
            result: How it went for you
            fallen: The fighters of both sides who were put out, with commas between
            mine: Your fighters who took part. All the fit ones if left out
            theirs: Their fighters who took part. All the fit ones if left out
            campaign: Which, if there are several
            player: For the organiser: whose result this is, if not yours
        """
        office = places.office(interaction, campaign)
        players = places.person(player or interaction.user), places.person(opponent)
        winner = {"win": 0, "draw": None, "loss": 1}[result]
        await confirming.ask(
            interaction, office, claims.claim(office, players, (mine, theirs), fallen, winner)
        )

    @group.command()
    async def confirm(self, interaction: Interaction, campaign: Which | None = None) -> None:
        """List the campaign's open battles, to confirm a result or make one a friendly

        Args:
            campaign: Which, if there are several
        """
        await send(interaction, confirming.open_battles(places.office(interaction, campaign)))

    @group.command()
    async def adjust(
        self,
        interaction: Interaction,
        reason: options.Note,
        campaign: Which | None = None,
        number: app_commands.Range[int, 1, 10**6] | None = None,
        result: campaign_options.CorrectedResult | None = None,
        fighter: campaign_options.Fighter | None = None,
        change: campaign_options.Change | None = None,
        player: discord.User | None = None,
        points: app_commands.Range[int, -999, 999] | None = None,
        organiser: discord.User | None = None,
    ) -> None:
        """For the organiser: correct a result, a fighter, a player or the standings

        Args:
            reason: Why. It goes in the history
            campaign: Which, if there are several
            number: A game's number in the history, with result
            result: Who really won, or draw, or void to strike out the game and its aftermath
            fighter: A fighter, with change
            change: Such as alive, retired, misses 0, remove Limp, name: Rin. For a player: removed
            player: A player, with points or change
            points: Added to their standing, or taken off
            organiser: Hand the campaign to this member
        """
        office = places.office(interaction, campaign)
        office.as_organiser()
        given = sum(
            option is not None for option in (number, result, fighter, change, player, points, organiser)
        )
        if number and result and given == 2:
            office.rescore(number, result, reason)
        elif fighter and change and given == 2:
            office.amend(fighter, change, reason)
        elif player and points and given == 2:
            office.award(places.person(player), points, reason)
        elif player and change and given == 2:
            office.admit(places.person(player), change, reason)
        elif organiser and given == 1:
            office.hand_over(places.person(organiser), reason)
        else:
            raise Refusal(
                "Give one of these: number and result, fighter and change, player and points, "
                "player and change, or organiser."
            )
        await send_saved(interaction, chronicle.latest(office))

    @group.command(name="tables")
    async def tables_(
        self, interaction: Interaction, campaign: Which | None = None, file: discord.Attachment | None = None
    ) -> None:
        """Download the recovery, injury and advance tables or, as the organiser, replace them

        Args:
            campaign: Which, if there are several
            file: The new tables
        """
        new = await uploaded_text(interaction, file, tables.MOST_BYTES) if file else None
        office = places.office(interaction, campaign)
        if new is not None:
            office.replace_tables(new)
            await send_saved(interaction, chronicle.latest(office))
            return
        need_uploads(interaction)
        words = (
            text.bold(f"The tables of {office.campaign.name}")
            + "\nThey are house rules. Edit the file to make your own."
        )
        await send(
            interaction,
            Reply(words, uploads=[Upload("tables.toml", office.campaign.tables.encode())], private=True),
        )

    @group.command()
    async def export(self, interaction: Interaction, campaign: Which | None = None) -> None:
        """Download the whole campaign, to keep or to take to another server

        Args:
            campaign: Which, if there are several
        """
        office = places.office(interaction, campaign)
        if office.campaign.member(interaction.user.id) is None:
            office.as_organiser()
        need_uploads(interaction)
        lines = [text.bold(office.campaign.name), "/campaign import takes this file."]
        if self.store.campaigns.away(office.id):
            lines.append("Battles that are not yet confirmed are not in it.")
        office.campaign.forget_battle_numbers()
        upload = Upload("campaign.json", transfer.export(office.campaign))
        await send(interaction, Reply("\n".join(lines), uploads=[upload], private=True))

    @group.command(name="import")
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, name: Name | None = None
    ) -> None:
        """Bring an exported campaign to this server, with you as its organiser

        Args:
            file: What /campaign export gave
            name: A new name, if its own is taken here
        """
        offices.check_server(places.place(interaction).guild)
        content = await uploaded_text(interaction, file, CAMPAIGN_FILE_BYTES)
        campaign = await heavy(interaction, lambda: transfer.read(content), Answer.PRIVATE)
        offices.adopt(
            self.store,
            places.place(interaction).guild,
            places.member(interaction),
            campaign,
            name,
            self.bot.now(),
        )
        await send_saved(interaction, Reply(text.bold(f"{campaign.name} is imported"), private=True))

    @group.command()
    async def end(self, interaction: Interaction, campaign: Which | None = None) -> None:
        """For the organiser: end the campaign. It can still be read and exported

        Args:
            campaign: Which, if there are several
        """
        office = places.office(interaction, campaign)
        office.end()
        await send_saved(interaction, chronicle.standings(office))
