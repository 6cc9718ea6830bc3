"""Opening a battle: here if the channel is free, and otherwise in a thread."""

import asyncio

import discord
from msgspec import Struct

from cogs import places, playing
from cogs.family import Interaction
from cogs.ui import controls, failures
from cogs.ui.reply import Reply, decided, may_upload, patiently, send
from umpire.battle.state import Battle, Mode
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee.desk import Occupied
from umpire.referee.rights import Member


class Plan(Struct):
    game: str
    mode: Mode
    scenario: str | None = None
    gm: Member | None = None
    pace: int = 48


def _battle(interaction: Interaction, plan: Plan) -> Battle:
    if places.uninvited(interaction):
        raise places.NeedsServer
    place, host = places.place(interaction), places.member(interaction)
    battle = interaction.client.desk.new_battle(
        place, GAMES[plan.game], plan.mode, host, plan.gm, plan.scenario
    )
    battle.pace_hours = plan.pace
    return battle


async def open_here(interaction: Interaction, plan: Plan) -> None:
    bot = interaction.client
    try:
        ruled = bot.desk.open(places.place(interaction), _battle(interaction, plan), interaction.id)
    except Occupied as busy:
        reply = failures.refusal(busy)
        if isinstance(interaction.channel, discord.TextChannel):
            draft = bot.store.drafts.put(places.owner(interaction), plan, bot.now())
            reply.rows = [
                [controls.button("Play in a new thread", controls.route("thread", draft), controls.PRIMARY)]
            ]
        await send(interaction, reply)
    else:
        await playing.announce(interaction, ruled)


async def open_in_thread(interaction: Interaction, draft: int) -> None:
    bot, channel, allowed = interaction.client, interaction.channel, interaction.app_permissions
    plan = bot.store.drafts.get(draft, Plan, bot.now())
    if not (allowed.create_public_threads and allowed.send_messages_in_threads):
        raise Refusal(
            "Umpire needs the Create Public Threads and Send Messages in Threads permissions for that. "
            "Ask for them, or make a thread yourself and use /battle new there."
        )
    assert isinstance(channel, discord.TextChannel)
    battle = _battle(interaction, plan)
    # Dropped first, so that a double tap makes one thread.
    bot.store.drafts.drop(draft)
    name = f"{GAMES[plan.game].title} with {interaction.user.display_name}"[:100]
    making = channel.create_thread(
        name=name, type=discord.ChannelType.public_thread, auto_archive_duration=10080
    )
    thread = await patiently(interaction, asyncio.ensure_future(making), private=True)
    ruled = bot.desk.open(places.place(interaction)._replace(channel=thread.id), battle, interaction.id)
    decided(interaction)
    await send(interaction, Reply(f"Your battle is in {thread.mention}.", private=True))
    await playing.post(bot, ruled.sitting, playing.result_words(ruled), pictures=may_upload(interaction))
