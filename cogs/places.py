"""Who is asking, and from where, in the game master's terms."""

import discord

from cogs.family import Interaction
from umpire.battle.state import Settings
from umpire.campaign import office as offices
from umpire.campaign import results
from umpire.campaign.fighters import Fighters
from umpire.campaign.office import Office
from umpire.errors import Refusal
from umpire.games.game import Game
from umpire.games.registry import GAMES
from umpire.referee.rights import Member
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.store.battles import Place, Sitting, Unreadable
from umpire.store.roster import Owner
from umpire.words import tidy


class NeedsServer(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That needs Umpire on the server, and it has not been added here. Ask a manager to add it. "
            "/ruling, /odds, /roll and /rules work anywhere."
        )


def uninvited(interaction: Interaction) -> bool:
    """The app is here only because a user has installed it."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    return (
        not interaction.is_guild_integration() and interaction.client.get_guild(interaction.guild_id) is None
    )


def member(interaction: Interaction) -> Member:
    user = interaction.user
    return Member(
        user.id, tidy(user.display_name), bool(interaction.guild_id) and interaction.permissions.manage_guild
    )


def person(user: discord.User | discord.Member) -> Member:
    if user.bot:
        raise Refusal("That is a bot. Name a person.")
    return Member(user.id, tidy(user.display_name))


def place(interaction: Interaction) -> Place:
    channel = interaction.channel
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Place(interaction.guild_id or 0, interaction.channel_id or 0, parent)


def owner(interaction: Interaction) -> Owner:
    """Where the bot has not been added, a user's private roster goes with them."""
    return Owner(0 if uninvited(interaction) else interaction.guild_id or 0, interaction.user.id)


def sitting(interaction: Interaction) -> Sitting:
    return interaction.client.desk.sitting(interaction.channel_id or 0)


def running(interaction: Interaction, strict: bool = False) -> Sitting | None:
    """Return the unfinished battle here. A damaged one counts as none, or if `strict` is refused."""
    try:
        found = interaction.client.store.battles.latest(interaction.channel_id or 0)
    except Unreadable:
        if strict:
            raise
        return None
    return found if found and not found.battle.result else None


def house_rules(interaction: Interaction, game: Game) -> Settings:
    return interaction.client.store.house_rules.in_force(place(interaction), game.key)


def picks(interaction: Interaction, game: Game, borrowing: bool = False) -> list[recruits.Pick]:
    roster, whose = interaction.client.store.roster, owner(interaction)
    return recruits.picks(
        game, roster.own(whose, game.key), roster.borrowed(whose, game.key) if borrowing else ()
    )


def fighters(interaction: Interaction) -> Fighters:
    """Return the server's campaign fighters. They are read once for each interaction."""
    if "fighters" not in interaction.extras:
        here, whose = running(interaction), owner(interaction)
        interaction.extras["fighters"] = Fighters(
            interaction.client.store, *whose, here.battle if here else None
        )
    found: Fighters = interaction.extras["fighters"]
    return found


def office(interaction: Interaction, name: str | None) -> Office:
    return office_of(interaction, offices.which(interaction.client.store, interaction.guild_id or 0, name))


def office_of(interaction: Interaction, campaign: int) -> Office:
    bot = interaction.client
    return Office(bot.store, interaction.guild_id or 0, campaign, member(interaction), bot.now())


def _for_campaign(interaction: Interaction, sitting: Sitting) -> Office | None:
    """A game master's monsters are no part of the campaign."""
    battle = sitting.battle
    return (
        None
        if battle.campaign is None or interaction.user.id == battle.gm
        else office_of(interaction, battle.campaign)
    )


def fieldable(interaction: Interaction, sitting: Sitting) -> list[recruits.Pick]:
    """A table may also borrow other members' characters."""
    if campaign := _for_campaign(interaction, sitting):
        return results.fieldable(campaign, sitting.battle.at_table)
    return picks(interaction, sitting.game, sitting.battle.at_table)


def recruits_for(interaction: Interaction, sitting: Sitting, typed: str) -> list[Character]:
    """A table or a game master may also type a profile."""
    if campaign := _for_campaign(interaction, sitting):
        return results.field(campaign, typed, results.fieldable(campaign, sitting.battle.at_table))
    known = picks(interaction, sitting.game, sitting.battle.at_table)
    return recruits.recruit(
        sitting.game, typed, known, sitting.battle.at_table or interaction.user.id == sitting.battle.gm
    )


def game_here(interaction: Interaction) -> Game | None:
    key = interaction.client.store.battles.game_in(interaction.channel_id or 0)
    return GAMES.get(key or "")
