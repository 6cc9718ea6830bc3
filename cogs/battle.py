"""/battle: starting one, who is in it, and ending it."""

from typing import Literal

import discord
from discord import app_commands

from cogs import campaign_options, opening, options, places, playing, solo
from cogs.family import Family, Interaction, control
from cogs.opening import Plan
from cogs.ui import logbook
from cogs.ui.reply import Answer
from cogs.ui.uploads import uploaded_text
from umpire import lookup
from umpire.battle.state import USUAL_PACE, Mode
from umpire.board import scenario as scenarios
from umpire.errors import Refusal
from umpire.referee.ending import Claim, Concede, End, Skip, Undo
from umpire.referee.joining import Handover, Join, NameUmpire, Remove
from umpire.store.battles import Sitting


def _side(sitting: Sitting, name: str | None) -> int | None:
    sides = sitting.battle.sides
    return sides.index(lookup.find(name, sides, "side")) if name else None


class BattleCommands(Family):
    """Setting up and ending a battle"""

    group = app_commands.Group(name="battle", description="The battle in this channel")

    @group.command()
    async def new(
        self,
        interaction: Interaction,
        game: options.WhichGame,
        mode: Literal["table", "chat"],
        scenario: options.Scenario | None = None,
        file: discord.Attachment | None = None,
        campaign: campaign_options.Which | None = None,
        gm: discord.User | None = None,
        pace: app_commands.Range[int, 1, 720] = USUAL_PACE,
    ) -> None:
        """Start a battle in this channel

        Args:
            game: Which game
            mode: table keeps score for real models; chat also enforces turns and rolls every die
            scenario: A map, with its terms of victory. Leave it out to play with no map
            file: A scenario of your own
            campaign: The campaign that it counts for. Leave it out for a friendly
            gm: A game master: an umpire who also runs a side
            pace: The hours after which a chat turn is overdue
        """
        if scenario and file:
            raise Refusal("Give a scenario or a file, not both.")
        field = await uploaded_text(interaction, file, scenarios.MAX_BYTES, Answer.PUBLIC) if file else None
        if field:
            scenarios.check(field)
        if scenario:
            shipped = scenarios.shipped(game.key)
            field = shipped[lookup.find(scenario, list(shipped), f"{game.title} scenario")]
        plan = Plan(game.key, Mode(mode), field, places.person(gm) if gm else None, pace)
        if campaign:
            plan.campaign = places.office(interaction, campaign).counting_for(game)
        await opening.open_here(interaction, plan)

    @control("thread")
    async def in_a_thread(self, interaction: Interaction, draft: str) -> None:
        await opening.open_in_thread(interaction, int(draft))

    @group.command()
    async def join(self, interaction: Interaction, side: options.Side, characters: options.Recruits) -> None:
        """Bring models into the battle

        Args:
            side: A new side's name, or one to share
            characters: Characters or a ready-made force, with commas between. Ashigaru x6 brings six
        """
        sitting = places.sitting(interaction)
        await playing.play(
            interaction, sitting, Join(side, places.recruits_for(interaction, sitting, characters))
        )

    @group.command(name="bot")
    async def bring_bot(
        self,
        interaction: Interaction,
        side: options.Side,
        characters: options.Recruits | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Have Umpire play a side: a new one, or one whose player has left

        Args:
            side: Which side
            characters: What it brings. Leave it out for a force that matches the opposition
            player: On a shared side, the one player to stand in for
        """
        await solo.give_side(
            interaction, places.sitting(interaction), side, characters, player.id if player else None
        )

    @group.command()
    async def remove(self, interaction: Interaction, character: options.AnyModel) -> None:
        """Take a model out of the battle

        Args:
            character: Which model
        """
        sitting = places.sitting(interaction)
        model = lookup.find_exact(character, sitting.battle.models, "model in this battle", lambda m: m.name)
        await playing.play(interaction, sitting, Remove(model.id))

    @group.command()
    async def umpire(self, interaction: Interaction, member: discord.User) -> None:
        """Name an umpire, who can correct the battle without asking

        Args:
            member: Someone who is not playing
        """
        named = places.person(member)
        await playing.play(interaction, places.sitting(interaction), NameUmpire(named.id, named.name))

    @group.command()
    async def handover(
        self, interaction: Interaction, member: discord.User, player: discord.User | None = None
    ) -> None:
        """Pass your models to someone who accepts them

        Args:
            member: Who takes them
            player: Whose models, if not yours
        """
        handover = Handover((player or interaction.user).id, places.person(member).id)
        await playing.play(interaction, places.sitting(interaction), handover)

    @group.command()
    async def skip(self, interaction: Interaction) -> None:
        """Skip a turn that is overdue"""
        await playing.play(interaction, places.sitting(interaction), Skip())

    @group.command()
    async def claim(self, interaction: Interaction) -> None:
        """Claim the win from an opponent who has been skipped twice running"""
        await playing.play(interaction, places.sitting(interaction), Claim())

    @group.command()
    async def concede(self, interaction: Interaction, side: options.Side | None = None) -> None:
        """Give up, for your own models

        Args:
            side: Which side, if you run more than one
        """
        sitting = places.sitting(interaction)
        await playing.play(interaction, sitting, Concede(_side(sitting, side)))

    @group.command()
    async def log(
        self, interaction: Interaction, number: app_commands.Range[int, 1, 10**12] | None = None
    ) -> None:
        """Everything that has happened, with every die

        Args:
            number: An earlier battle's, as its log or a campaign's history gives it
        """
        await logbook.send_log(interaction, number)

    @group.command()
    async def end(self, interaction: Interaction, winner: options.Side | None = None) -> None:
        """End the battle early

        Args:
            winner: The side that won. Leave it out for a draw
        """
        sitting = places.sitting(interaction)
        await playing.play(interaction, sitting, End(_side(sitting, winner)))

    @group.command()
    async def reopen(
        self, interaction: Interaction, number: app_commands.Range[int, 1, 10**12] | None = None
    ) -> None:
        """Take back the end of a battle in this channel, even if another has been played since

        Args:
            number: Which, as its log gives it. Leave it out for your last one here
        """
        sitting = self.bot.desk.to_reopen(interaction.channel_id or 0, number, places.member(interaction))
        if sitting.battle.result:
            await playing.play(interaction, sitting, Undo())
        else:
            await playing.status(interaction, sitting, private=False)
