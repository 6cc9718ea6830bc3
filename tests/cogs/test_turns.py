"""The turn survives whatever happens to the models in it."""

import discord

from tests.support.karasudo import RED_FIRST, plain
from tests.support.stored import kinds


async def test_a_table_shows_the_turn_but_never_enforces_it(club):
    await club.table("karasudo", plain("A", "B"), plain("X"))
    await club.ann("initiative", dice="9 1")
    for _ in range(3):
        step = club.stored.step
        await club.ann("move", character="X")
        assert (club.stored.step, kinds(club)) == (step + 1, ["move"])
    assert "Round 1 · Red to act" in await club.ann("status")


async def test_a_table_rolls_its_own_next_round(club):
    await club.table("karasudo", plain("A"), plain("X"))
    await club.ann("initiative", dice="9 1")
    await club.ann("done")
    said = await club.ann("done")
    assert club.dice.rolled == 0
    assert "Roll initiative" in said.buttons


async def test_only_those_who_can_newly_act_are_pinged(club):
    await club.chat("karasudo", plain("A", "B", "C"), plain("X"), RED_FIRST)
    assert (await club.ann("move", character="A")).pings == set()
    assert (await club.ann("done")).pings == {club.bob.id}
    assert (await club.bob("done")).pings == {club.ann.id}
    assert (await club.ann("done")).pings == set()


async def test_a_table_pings_nobody(club):
    await club.table("karasudo", "Axel", "Brad")
    assert (await club.ann("initiative", dice="1 9")).pings == set()


async def test_a_channel_its_threads_and_a_forum_post_are_four_battles(club):
    forum = club.guild.create_forum_channel("campaigns")
    for parent, name in ((club.channel, "one"), (club.channel, "two")):
        await club.env.bot.get_channel(parent.id).create_thread(
            name=name, type=discord.ChannelType.public_thread
        )
    await club.env.settle()
    await club.env.bot.get_channel(forum.id).create_thread(name="post", content="A battle")
    await club.env.settle()
    places = [club.channel, *club.channel.threads, *forum.threads]
    for damage, place in enumerate(places, 1):
        ann = club.ann.at(place)
        await ann("battle new", game="karasudo", mode="table")
        await ann("battle join", side="Red", characters="Axel")
        await ann("wound", character="Axel", amount=damage)
    for left, place in zip((5, 4, 3, 2), places, strict=True):
        assert f"Axel: {left} of 6" in await club.ann.at(place)("status")


async def test_a_busy_channel_offers_a_thread(club):
    await club.table("karasudo", "Axel", "Brad")
    busy = await club.refused(club.cat("battle new", game="karasudo", mode="chat"), "already running")
    await club.cat.tap("Play in a new thread", busy)
    [thread] = club.channel.threads
    await club.cat.at(thread).tap("Crow Company")
    assert club.store.battles.latest(thread.id).battle.players.keys() == {club.cat.id}
    await club.refused(club.cat.tap("Play in a new thread", busy), "dealt with")


async def test_a_battle_in_a_direct_message(club):
    ann = club.ann.in_dm()
    await ann("battle new", game="karasudo", mode="table")
    await ann.tap("Crow Company")
    await ann.tap("Hill Wolves")
    assert "2 of 6 Health left" in await ann("attack", attacker="Axel", target="Brad", dice="10 7")
