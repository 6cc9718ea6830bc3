"""Opening a battle: here if the channel is free, and otherwise in a thread."""

import asyncio

import discord
from msgspec import Struct

from cogs import drafts, places, playing
from cogs.family import Interaction
from cogs.ui import controls, failures, live_card
from cogs.ui.reply import Answer, Reply, decided, patiently, send
from umpire.battle.state import USUAL_PACE, Battle, Mode
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee.calls import AnyCommand, Call
from umpire.referee.desk import Occupied, Ruled
from umpire.referee.rights import Member
from umpire.store.battles import Place


class Plan(Struct):
    game: str
    mode: Mode
    scenario: str | None = None
    gm: Member | None = None
    pace: int = USUAL_PACE
    campaign: int | None = None
    steps: list[AnyCommand] = []
    """What the host does at once, for a battle that is to open ready to play."""


def _battle(interaction: Interaction, plan: Plan) -> Battle:
    if places.uninvited(interaction):
        raise places.NeedsServer
    place, host = places.place(interaction), places.member(interaction)
    battle = interaction.client.desk.new_battle(
        place, GAMES[plan.game], plan.mode, host, plan.gm, plan.scenario
    )
    battle.pace_hours, battle.campaign = plan.pace, plan.campaign
    return battle


def _open(interaction: Interaction, place: Place, battle: Battle, plan: Plan) -> Ruled:
    desk, allowed = interaction.client.desk, interaction.app_permissions
    with desk.store.db.atomic():
        ruled = desk.open(place, battle, interaction.id)
        for step in plan.steps:
            ruled = desk.submit(ruled.sitting, Call(places.member(interaction), step), None)
    may_post = allowed.send_messages_in_threads if place.parent else allowed.send_messages
    if place.guild and not battle.at_table and not may_post:
        missing = "Send Messages in Threads" if place.parent else "Send Messages"
        ruled.report.small_print.append(f"there will be no reminders, as Umpire lacks {missing} here")
    return ruled


async def open_here(interaction: Interaction, plan: Plan) -> None:
    try:
        ruled = _open(interaction, places.place(interaction), _battle(interaction, plan), plan)
    except Occupied as busy:
        reply = failures.refusal(busy)
        if interaction.channel and interaction.channel.type is discord.ChannelType.text:
            draft = drafts.save(interaction, plan)
            reply.rows = [
                [controls.button("Play in a new thread", controls.route("thread", draft), controls.PRIMARY)]
            ]
        await send(interaction, reply)
    else:
        await playing.announce(interaction, ruled)


async def open_in_thread(interaction: Interaction, draft: int) -> None:
    bot, channel, allowed = interaction.client, interaction.channel, interaction.app_permissions
    plan = drafts.load(interaction, draft, Plan)
    if not (allowed.create_public_threads and allowed.send_messages_in_threads):
        raise Refusal(
            "Umpire needs the Create Public Threads and Send Messages in Threads permissions for that. "
            "Ask for them, or make a thread yourself and use /battle new there."
        )
    assert isinstance(channel, discord.TextChannel)
    if plan.campaign is not None:
        # It may have been ended or deleted since the button was offered.
        places.office_of(interaction, plan.campaign).campaign.check_running()
    battle = _battle(interaction, plan)
    # Dropped first, so that a double tap makes one thread.
    bot.store.drafts.drop(draft)
    name = f"{GAMES[plan.game].title} with {interaction.user.display_name}"[:100]
    making = channel.create_thread(
        name=name, type=discord.ChannelType.public_thread, auto_archive_duration=10080
    )
    try:
        thread = await patiently(interaction, asyncio.ensure_future(making), Answer.PRIVATE)
    except failures.UNDELIVERED:
        raise Refusal(
            "Discord did not make the thread. Use /battle new again, or make one yourself."
        ) from None
    ruled = _open(interaction, Place(channel.guild.id, thread.id, channel.id), battle, plan)
    # The mention brings the host into the thread.
    ruled.called.add(interaction.user.id)
    decided(interaction)
    await send(interaction, Reply(f"Your battle is in {thread.mention}.", private=True))
    await live_card.post(bot, ruled.sitting, playing.result_words(ruled), [interaction.user.id])
    await playing.bots_turn(bot, ruled.sitting.id)
