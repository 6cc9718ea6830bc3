"""/battle: starting one, who is in it, and ending it."""

import mimetypes
from random import Random
from typing import Literal

import discord
from discord import app_commands

from cogs.support import campaign_options, context, options
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import ids
from cogs.ui.cards import submitting
from cogs.ui.lobby import bot_side, joining, opening
from cogs.ui.lobby.opening import NewBattle
from cogs.ui.records import battle_log, battle_report, scenario_file
from cogs.ui.reply import Answer, uploaded_text
from umpire.board import scenario as scenarios
from umpire.engine.levels import Level
from umpire.engine.state import USUAL_PACE, Mode
from umpire.errors import Refusal
from umpire.limits import POINTS
from umpire.referee.battlefields import choosing
from umpire.referee.ending import Claim, Concede, End, Skip, Undo
from umpire.referee.joining import Handover, NameUmpire, Remove
from umpire.roster.files import NotText
from umpire.store.battles import StoredBattle
from umpire.text import lookup
from umpire.text.words import tidy

BattleNumber = app_commands.Range[int, 1, 10**12]
_WHAT_A_SCENARIO_IS = (
    "A scenario is a plain text file, with its map typed as rows of characters. "
    "Send one, or choose a ready-made map with the scenario option."
)


def _side(stored: StoredBattle, name: str | None) -> int | None:
    sides = stored.battle.sides
    return sides.index(lookup.find(name, sides, "side")) if name else None


async def _uploaded_scenario(interaction: Interaction, file: discord.Attachment) -> str:
    if (mimetypes.guess_type(file.filename)[0] or "").startswith("image/"):
        raise Refusal(f"That file is a picture, which Umpire cannot read as a map. {_WHAT_A_SCENARIO_IS}")
    try:
        field = await uploaded_text(interaction, file, scenarios.MAX_BYTES, Answer.PUBLIC)
    except NotText:
        raise Refusal(f"That file is not text. {_WHAT_A_SCENARIO_IS}") from None
    if not tidy(field):
        raise Refusal(f"That file is empty. {_WHAT_A_SCENARIO_IS}")
    scenarios.check(field)
    return field


class BattleCommands(BaseCog):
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
        campaign: campaign_options.CampaignName | None = None,
        gm: discord.User | None = None,
        pace: app_commands.Range[int, 1, 720] = USUAL_PACE,
        points: app_commands.Range[int, 1, POINTS] | None = None,
    ) -> None:
        """Start a battle in this channel

        Args:
            game: Which game
            mode: table keeps score for real models; chat also enforces turns and rolls every die
            scenario: A map, with its terms of victory, or random. Leave it out to play with no map
            file: A scenario of your own
            campaign: The campaign that it counts for. Leave it out for a friendly
            gm: A game master: an umpire who also runs a side
            pace: The hours after which a chat turn is overdue
            points: The most that each side may cost. Leave it out for no limit
        """
        if scenario and file:
            raise Refusal("Give a scenario or a file, not both.")
        field = await _uploaded_scenario(interaction, file) if file else None
        if scenario:
            field = choosing.scenario_text(game, scenario, Random(interaction.id), points or 0)
        plan = NewBattle(
            game.key, Mode(mode), field, context.named(gm) if gm else None, pace, points=points or 0
        )
        if campaign:
            plan.campaign = context.campaign(interaction, campaign).counting_for(game)
        await opening.open_here(interaction, plan)

    @handles_control
    async def in_a_thread(self, interaction: Interaction, control: ids.PlayInThread) -> None:
        await opening.open_in_thread(interaction, control.draft)

    @group.command()
    async def join(self, interaction: Interaction, side: options.Side, characters: options.Recruits) -> None:
        """Bring models into the battle

        Args:
            side: A new side's name, or one to share
            characters: A force or characters, with commas between. Ashigaru x6 brings six
        """
        stored = context.latest_battle(interaction)
        recruits = context.recruits_for(interaction, stored, characters)
        await submitting.play(interaction, stored, joining.join(interaction, stored, side, recruits))

    @group.command(name="bot")
    async def bring_bot(
        self,
        interaction: Interaction,
        side: options.Side,
        characters: options.Recruits | None = None,
        player: discord.User | None = None,
        level: Literal["easy", "normal", "hard"] | None = None,
    ) -> None:
        """Have Umpire play a side: a new one, or one whose player has left

        Args:
            side: Which side
            characters: What it brings. Leave it out for a force that matches the opposition
            player: On a shared side, the one player to stand in for
            level: How well it plays, and how much it brings. Leave it out for its best play at even points
        """
        stored = context.latest_battle(interaction)
        chosen = Level(level) if level else None
        await bot_side.give_side(interaction, stored, side, characters, player.id if player else None, chosen)

    @group.command()
    async def remove(self, interaction: Interaction, character: options.AnyModel) -> None:
        """Take a model out of the battle

        Args:
            character: Which model
        """
        stored = context.latest_battle(interaction)
        model = lookup.find_exact(character, stored.battle.models, "model in this battle", lambda m: m.name)
        await submitting.play(interaction, stored, Remove(model.id))

    @group.command()
    async def umpire(self, interaction: Interaction, member: discord.User) -> None:
        """Name an umpire, who can correct the battle without asking

        Args:
            member: Someone who is not playing
        """
        named, stored = context.named(member), context.latest_battle(interaction)
        await submitting.play(interaction, stored, NameUmpire(named.id, named.name))

    @group.command()
    async def handover(
        self, interaction: Interaction, member: discord.User, player: discord.User | None = None
    ) -> None:
        """Pass your models to someone who accepts them

        Args:
            member: Who takes them
            player: Whose models, if not yours
        """
        handover = Handover((player or interaction.user).id, context.named(member).id)
        await submitting.play(interaction, context.latest_battle(interaction), handover)

    @group.command()
    async def skip(self, interaction: Interaction) -> None:
        """Skip a turn that is overdue"""
        await submitting.play(interaction, context.latest_battle(interaction), Skip())

    @group.command()
    async def claim(self, interaction: Interaction) -> None:
        """Claim the win from an opponent who has been skipped twice running"""
        await submitting.play(interaction, context.latest_battle(interaction), Claim())

    @group.command()
    async def concede(self, interaction: Interaction, side: options.Side | None = None) -> None:
        """Give up, for your own models

        Args:
            side: Which side, if you run more than one
        """
        stored = context.latest_battle(interaction)
        await submitting.play(interaction, stored, Concede(_side(stored, side)))

    @group.command()
    async def log(self, interaction: Interaction, number: BattleNumber | None = None) -> None:
        """Everything that has happened, with every die

        Args:
            number: An earlier battle's, as its log or a campaign's history gives it
        """
        await battle_log.send_log(interaction, number)

    @group.command()
    async def report(self, interaction: Interaction, number: BattleNumber | None = None) -> None:
        """Who won and why, how the dice ran, and a replay

        Args:
            number: An earlier battle's, as its log or a campaign's history gives it
        """
        await battle_report.send_report(interaction, number)

    @group.command(name="scenario")
    async def download(self, interaction: Interaction, number: BattleNumber | None = None) -> None:
        """Download the battle's map and mission, to edit or play again

        Args:
            number: An earlier battle's, as its log or a campaign's history gives it
        """
        await scenario_file.send_scenario(interaction, number)

    @group.command()
    async def end(self, interaction: Interaction, winner: options.Side | None = None) -> None:
        """End the battle early

        Args:
            winner: The side that won. Leave it out for a draw
        """
        stored = context.latest_battle(interaction)
        await submitting.play(interaction, stored, End(_side(stored, winner)))

    @group.command()
    async def reopen(self, interaction: Interaction, number: BattleNumber | None = None) -> None:
        """Take back the end of a battle in this channel, even if another has been played since

        Args:
            number: Which, as its log gives it. Leave it out for your last one here
        """
        channel, caller = interaction.channel_id or 0, context.member(interaction)
        stored = self.bot.battle_service.to_reopen(channel, number, caller)
        if stored.battle.result:
            await submitting.play(interaction, stored, Undo())
        else:
            await submitting.status(interaction, stored, private=False)
