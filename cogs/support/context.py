"""Who is asking, from where, and about which battle or campaign."""

import discord

from cogs.support.base import Interaction
from umpire.engine.game import Game
from umpire.engine.state import Settings
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee.rights import Member
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.services import forces
from umpire.services.campaigns import finding, results
from umpire.services.campaigns.fighter_lookup import FighterLookup
from umpire.services.campaigns.service import CampaignService
from umpire.store.battles import Channel, StoredBattle, UnreadableBattle
from umpire.store.roster import Owner
from umpire.text.words import tidy


class NeedsServer(Refusal):
    """A refusal that the invite would mend, and that is sent with it."""

    def __init__(
        self,
        why: str = "That needs Umpire on the server, and it has not been added here. "
        "/ruling, /odds, /roll and /rules work anywhere.",
    ) -> None:
        super().__init__(why)


def user_install_only(interaction: Interaction) -> bool:
    """Tell whether the app is here only because a member has installed it for themselves."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    guild = interaction.client.get_guild(interaction.guild_id)
    return guild is None and not interaction.is_guild_integration()


def not_a_member(interaction: Interaction) -> bool:
    """Tell whether this is a server without the bot, as after Discord's Add App button at its defaults."""
    return not may_see(interaction) and not interaction.client.get_guild(interaction.guild_id or 0)


def may_post(interaction: Interaction) -> bool:
    """Tell whether the bot can send a message here that answers no interaction."""
    if not interaction.guild_id:
        return not interaction.context.private_channel
    allowed, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    return allowed.view_channel and (allowed.send_messages_in_threads if in_thread else allowed.send_messages)


def may_see(interaction: Interaction) -> bool:
    """Tell whether the bot can see the channel. Ask first, as refused requests count towards a ban."""
    return not interaction.guild_id or interaction.app_permissions.view_channel


def may_upload(interaction: Interaction) -> bool:
    """Tell whether the bot has Attach Files here. An answer to an interaction does not need it.

    Ask for a card, which channel requests also post and edit, and for a member's own photo.
    """
    return not interaction.guild_id or interaction.app_permissions.attach_files


def member(interaction: Interaction) -> Member:
    manages = bool(interaction.guild_id) and interaction.permissions.manage_guild
    return Member(interaction.user.id, tidy(interaction.user.display_name), manages)


def named(user: discord.User | discord.Member) -> Member:
    """Return the member that an option names, and refuse a bot."""
    if user.bot:
        raise Refusal("That is a bot. Name a person.")
    return Member(user.id, tidy(user.display_name))


def place(interaction: Interaction) -> Channel:
    channel = interaction.channel
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Channel(interaction.guild_id or 0, interaction.channel_id or 0, parent)


def owner(interaction: Interaction) -> Owner:
    """Return whose roster is in use. Where the bot has not been added, it is their private one."""
    return Owner(0 if user_install_only(interaction) else interaction.guild_id or 0, interaction.user.id)


def latest_battle(interaction: Interaction) -> StoredBattle:
    return interaction.client.battle_service.latest(interaction.channel_id or 0)


def running_battle(interaction: Interaction, strict: bool = False) -> StoredBattle | None:
    """Return the unfinished battle here. A damaged one counts as none, or if `strict` is refused."""
    try:
        found = interaction.client.store.battles.latest(interaction.channel_id or 0)
    except UnreadableBattle:
        if strict:
            raise
        return None
    return found if found and not found.battle.result else None


def house_rules(interaction: Interaction, game: Game) -> Settings:
    return interaction.client.store.house_rules.in_force(place(interaction), game.key)


def picks(interaction: Interaction, game: Game, borrowing: bool = False) -> list[recruits.Pick]:
    roster, whose = interaction.client.store.roster, owner(interaction)
    own, here = roster.own(whose, game.key), running_battle(interaction) if borrowing else None
    # A game master's characters may be hidden or secret models.
    borrowed = roster.borrowed(whose, game.key, here.battle.gm if here else None) if borrowing else ()
    return recruits.picks(game, own, borrowed)


def picks_and_forces(interaction: Interaction, game: Game, borrowing: bool = False) -> list[recruits.Pick]:
    """List what the caller can field or enlist by name: their named forces, and then the `picks`."""
    known = picks(interaction, game, borrowing)
    return forces.with_forces(interaction.client.store, owner(interaction), game, known)


def fighters(interaction: Interaction) -> FighterLookup:
    """Return the server's campaign fighters. They are read once for each interaction."""
    if "fighters" not in interaction.extras:
        here, whose = running_battle(interaction), owner(interaction)
        interaction.extras["fighters"] = FighterLookup(
            interaction.client.store, *whose, here.battle if here else None
        )
    found: FighterLookup = interaction.extras["fighters"]
    return found


def campaign(interaction: Interaction, name: str | None, exact: bool = False) -> CampaignService:
    """Find a campaign of this server. A command that removes or overwrites asks for its `exact` name."""
    id = finding.meant_by(
        interaction.client.store, interaction.guild_id or 0, interaction.user.id, name, exact
    )
    return campaign_by_id(interaction, id)


def campaign_by_id(interaction: Interaction, campaign: int) -> CampaignService:
    bot = interaction.client
    return CampaignService(bot.store, interaction.guild_id or 0, campaign, member(interaction), bot.now())


def _for_campaign(interaction: Interaction, stored: StoredBattle) -> CampaignService | None:
    """Return the battle's campaign, unless the caller is its game master, who brings monsters."""
    battle = stored.battle
    if battle.campaign is None or interaction.user.id == battle.gm:
        return None
    return campaign_by_id(interaction, battle.campaign)


def fieldable(interaction: Interaction, stored: StoredBattle) -> list[recruits.Pick]:
    """List what the caller may bring to a battle. A table may borrow others' characters."""
    if campaign := _for_campaign(interaction, stored):
        return results.fieldable(campaign, stored.battle.at_table)
    return picks_and_forces(interaction, stored.game, stored.battle.at_table)


def recruits_for(interaction: Interaction, stored: StoredBattle, typed: str) -> list[Character]:
    """Read the characters that the caller brings. A table or a game master may type a profile."""
    battle = stored.battle
    if campaign := _for_campaign(interaction, stored):
        return results.choose_fighters(campaign, typed, results.fieldable(campaign, battle.at_table))
    known = picks_and_forces(interaction, stored.game, battle.at_table)
    return recruits.recruit(stored.game, typed, known, battle.at_table or interaction.user.id == battle.gm)


def game_here(interaction: Interaction) -> Game | None:
    key = interaction.client.store.battles.game_in(interaction.channel_id or 0)
    return GAMES.get(key or "")


def on_private_message(interaction: Interaction) -> bool:
    """Return whether the control that was used is on a message that only its user can see."""
    return bool(interaction.message and interaction.message.flags.ephemeral)
