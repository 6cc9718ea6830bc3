"""Opening a battle: here if the channel is free, and otherwise in a thread."""

import discord
from msgspec import Struct

from cogs.support import context, drafts
from cogs.support.base import Interaction
from cogs.support.receipts import UNDELIVERED
from cogs.ui import controls, failures, ids
from cogs.ui.cards import announcing
from cogs.ui.reply import Answer, Reply, await_or_defer, mark_saved, send
from umpire.engine.levels import Level
from umpire.engine.state import USUAL_PACE, Battle, Mode
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee.calls import AnyCommand, Call
from umpire.referee.rights import Member
from umpire.services.battles import ChannelBusy, CommandResult
from umpire.store.battles import Channel

_ONE_AT_A_TIME = "The practice table holds one battle at a time. Finish this one, or use /battle end."


class NewBattle(Struct, forbid_unknown_fields=True):
    game: str
    mode: Mode
    scenario: str | None = None
    gm: Member | None = None
    pace: int = USUAL_PACE
    campaign: int | None = None
    steps: list[AnyCommand] = []
    """What the host does at once, for a battle that is to open ready to play."""
    points: int = 0
    calls: list[Call] = []
    """What follows the `steps`, by members who have agreed to it."""
    levels: dict[int, Level] = {}
    """The bot's level on each side of the scenario, including any that need nobody to join."""


def _battle(interaction: Interaction, plan: NewBattle) -> Battle:
    if context.user_install_only(interaction):
        raise context.NeedsServer
    place, host = context.place(interaction), context.member(interaction)
    service = interaction.client.battle_service
    battle = service.new_battle(place, GAMES[plan.game], plan.mode, host, plan.gm, plan.scenario)
    battle.pace_hours, battle.campaign, battle.points = plan.pace, plan.campaign, plan.points
    battle.levels = {**plan.levels}
    return battle


def _why_no_reminders(interaction: Interaction, place: Channel) -> list[str]:
    if context.not_a_member(interaction):
        return ["there will be no reminders until Umpire is a member of this server: /help has the invite"]
    allowed = interaction.app_permissions
    may_post = allowed.send_messages_in_threads if place.parent else allowed.send_messages
    missing = "Send Messages in Threads" if place.parent else "Send Messages"
    return [] if may_post else [f"there will be no reminders, as Umpire lacks {missing} here"]


def _open(interaction: Interaction, place: Channel, battle: Battle, plan: NewBattle) -> CommandResult:
    host = context.member(interaction)
    result = interaction.client.battle_service.open(
        place, battle, interaction.id, [*plan.steps, *plan.calls], host
    )
    if place.guild and not battle.at_table:
        result.report.small_print += _why_no_reminders(interaction, place)
    return result


async def open_here(interaction: Interaction, plan: NewBattle) -> None:
    try:
        result = _open(interaction, context.place(interaction), _battle(interaction, plan), plan)
    except ChannelBusy as busy:
        reply = failures.refusal(interaction, busy)
        if not interaction.client.has_threads:
            reply.text = _ONE_AT_A_TIME
        elif interaction.channel and interaction.channel.type is discord.ChannelType.text:
            in_thread = ids.PlayInThread(drafts.save(interaction, plan))
            reply.rows = [[controls.button("Play in a new thread", in_thread, controls.PRIMARY)]]
        await send(interaction, reply)
    else:
        await announcing.announce(interaction, result, opening=True)


def thread_parent(interaction: Interaction) -> discord.TextChannel:
    """Return the channel in which a thread can be made from here, or refuse."""
    channel, allowed = interaction.channel, interaction.app_permissions
    if context.not_a_member(interaction):
        raise context.NeedsServer(
            "Umpire can make a thread only once it is a member of this server. "
            "Until then, make one yourself and use /battle new there."
        )
    if not (allowed.create_public_threads and allowed.send_messages_in_threads):
        raise Refusal(
            "Umpire needs the Create Public Threads and Send Messages in Threads permissions for that. "
            "Ask for them, or make a thread yourself and use /battle new there."
        )
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(parent, discord.TextChannel):
        raise Refusal("Umpire cannot make a thread here. Use /battle new in a text channel.")
    return parent


async def new_thread(interaction: Interaction, channel: discord.TextChannel, name: str) -> Channel:
    making = channel.create_thread(
        name=name[:100], type=discord.ChannelType.public_thread, auto_archive_duration=10080
    )
    try:
        thread = await await_or_defer(interaction, making, Answer.PRIVATE)
    except UNDELIVERED:
        raise Refusal(
            "Discord did not make the thread. Use /battle new again, or make one yourself."
        ) from None
    return Channel(channel.guild.id, thread.id, channel.id)


def open_at(interaction: Interaction, place: Channel, plan: NewBattle) -> CommandResult:
    return _open(interaction, place, _battle(interaction, plan), plan)


async def announce_in_thread(interaction: Interaction, result: CommandResult) -> None:
    # The mention brings the host into the thread.
    result.called.add(interaction.user.id)
    mark_saved(interaction)
    try:
        await send(interaction, Reply(f"Your battle is in <#{result.stored.channel}>.", private=True))
    finally:
        await announcing.announce_in_channel(interaction.client, result, interaction.user.id)


async def open_in_thread(interaction: Interaction, draft: int) -> None:
    plan, channel = drafts.load(interaction, draft, NewBattle), thread_parent(interaction)
    if plan.campaign is not None:
        # It may have been ended or deleted since the button was offered.
        context.campaign_by_id(interaction, plan.campaign).campaign.check_running()
    battle = _battle(interaction, plan)
    # Dropped first, so that a double tap makes one thread.
    drafts.drop(interaction, draft)
    name = f"{GAMES[plan.game].title} with {interaction.user.display_name}"
    place = await new_thread(interaction, channel, name)
    await announce_in_thread(interaction, _open(interaction, place, battle, plan))
