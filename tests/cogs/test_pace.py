"""Keeping a chat game moving: the live card, reminders, and overdue turns."""

import discord
import pytest

from tests.support.karasudo import RED_FIRST, plain
from tests.support.stored import kinds, winner


@pytest.fixture
async def chat(club):
    await club.chat("karasudo", plain("A", "B", "C"), plain("X", "Y", "Z"), RED_FIRST)
    return club


def nudges(club):
    return [said for said in club.ann.messages() if "this battle waits" in said.words]


async def test_there_is_one_live_card_and_it_is_at_the_bottom(club):
    # Ready-made characters need no /character import, whose reply has an embed of its own.
    await club.chat("karasudo", "Axel, Goro", "Brad, Kuma", RED_FIRST)
    for number in range(40):
        await club.cat.actor.send(club.channel, f"chatter {number}")
    await club.ann("done")
    *older, last = club.ann.messages()
    assert last.buttons and not any(said.buttons or said.card for said in older)


async def test_a_deleted_card_is_no_obstacle(chat):
    card = chat.ann.latest
    chat.env.backend.delete_message(chat.channel.id, card.message.id)
    assert (await chat.ann("done")).buttons
    assert chat.able() == ["X", "Y", "Z"]


async def test_the_status_card_says_what_has_happened_since_your_last_turn(chat):
    await chat.ann("done")
    await chat.bob("move", character="X", to="the bridge")
    called = await chat.bob("done")
    assert "Since your last turn" not in called.card
    card = (await chat.ann("status")).card
    assert "Since your last turn\nX moves to the bridge" in card and "A is done" not in card
    assert "Since your last turn\nX moves to the bridge" in called.words and "A is done" not in called


async def test_mygames_links_to_what_waits_on_you_here(chat):
    assert f"/{chat.channel.id}/{chat.ann.latest.message.id}" in await chat.ann("mygames")
    assert "1 battle waits" in await chat.ann.in_dm()("mygames")
    assert "No battle waits" in await chat.bob("mygames")


async def test_a_nudge_a_day_three_at_most_across_restarts(chat):
    await chat.wait(hours=23)
    assert not nudges(chat)
    for expected in (1, 2, 3, 3, 3):
        await chat.wait(hours=24.2)
        await chat.restart()
        assert len(nudges(chat)) == expected
    await chat.ann.tap("Done")
    await chat.wait(hours=25)
    assert nudges(chat)[-1].pings == {chat.bob.id}


async def test_downtime_brings_one_nudge_and_no_flood(chat):
    await chat.env.bot.remove_cog("Reminders")
    await chat.wait(hours=24 * 9)
    await chat.restart()
    await chat.wait(hours=3)
    assert len(nudges(chat)) == 1


async def test_quiet_hours_hold_a_nudge_until_morning(chat):
    # The simulated clock starts at midnight UTC, which is 09:00 in Tokyo.
    assert "08:00 to 11:00, Asia/Tokyo" in await chat.ann("reminders", timezone="tokyo", quiet="8am–11am")
    await chat.wait(hours=25.5)
    assert not nudges(chat)
    await chat.wait(hours=1)
    assert len(nudges(chat)) == 1


async def test_a_pause_ends_and_off_is_off(chat):
    await chat.ann("reminders", pause=2)
    await chat.wait(hours=47)
    assert not nudges(chat)
    await chat.wait(hours=2)
    await chat.ann("reminders", enabled=False)
    await chat.wait(hours=72)
    assert len(nudges(chat)) == 1


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"timezone": "GMT+2"}, "Name a city"),
        ({"quiet": "22-8"}, "time zone"),
        ({"timezone": "UTC", "quiet": "25-3"}, "whole hours"),
    ],
)
async def test_bad_wishes_are_refused(club, options, why):
    await club.refused(club.ann("reminders", **options), why)


async def test_where_posting_is_forbidden_play_goes_on_and_nothing_is_retried(club):
    denied = discord.PermissionOverwrite(send_messages=False, attach_files=False)
    club.channel = club.guild.create_text_channel("strict", overwrites={club.env.bot.user: denied})
    club.ann, club.bob = club.ann.at(club.channel), club.bob.at(club.channel)
    await club.chat("karasudo", "Axel", "Brad", (10, 1), scenario="shrine")
    assert sum("lacks Send Messages" in said for said in club.ann.messages()) == 1
    card = await club.ann("done")
    assert "```" in card.card and not card.files
    await club.wait(hours=24 * 4)
    posts = [
        call for call in club.env.http_requests if call.method == "POST" and call.path.endswith("/messages")
    ]
    assert len(posts) == 2, "once with the picture and once without"


@pytest.mark.parametrize("code", [50083, 160005])
async def test_an_archived_or_locked_thread_stops_nothing(chat, code):
    chat.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=code, times=None)
    edits = len(chat.env.http_requests)
    assert (await chat.ann("done")).buttons and chat.able() == ["X", "Y", "Z"]
    assert sum(call.method == "PATCH" for call in chat.env.http_requests[edits:]) == 1


async def test_two_players_skip_an_overdue_third_once(club):
    await club.muster("karasudo", "chat", plain("A", "B"), plain("X"))
    await club.cat("battle join", side="Green", characters="Axel")
    club.dice.load(9, 5, 1)
    for person in (club.ann, club.bob, club.cat):
        await person("initiative")
    await club.wait(hours=47)
    await club.refused(club.bob("battle skip"), "48 hours")
    await club.wait(hours=2)
    card = club.bob.latest
    await club.bob.tap("Skip", card)
    await club.refused(club.cat.tap("Skip", card), "out of date")
    await club.refused(club.cat("battle skip"), "48 hours")
    assert (club.able(), club.model("B").actions) == (["X"], 2)


async def test_two_skips_running_let_the_win_be_claimed(chat):
    async def skip():
        await chat.wait(hours=49)
        return await chat.bob("battle skip")

    await skip()
    await chat.refused(chat.bob("battle claim"), "skipped 2 turns")
    await chat.bob("done")
    await chat.ann("done")
    await chat.bob("done")
    assert "Claim the win" not in (await skip()).buttons
    while chat.bob.id in chat.battle.waiting_on():
        await chat.bob("done")
    twice = await skip()
    await chat.refused(chat.ann.tap("Claim", twice), "opponent")
    await chat.bob.tap("Claim", twice)
    assert winner(chat) == "Blue"


async def test_the_end_brings_a_short_report(club):
    await club.chat("karasudo", "Axel", "Brad", (*RED_FIRST, 10, 1))
    card = (await club.ann.tap("Attack Brad")).card
    assert "It lasted 1 round.\nDeadliest: Axel, with 1 felled.\nFallen: Brad." in card


@pytest.mark.parametrize("command", ["move", "done"])
async def test_taking_back_your_own_step_buys_no_time(chat, command):
    await chat.wait(hours=49)
    await chat.ann(command, character="A")
    await chat.ann("undo")
    await chat.bob("battle skip")
    assert kinds(chat)[0] == "skip"


async def test_the_other_player_hears_once_that_a_turn_is_overdue(chat):
    await chat.ann("reminders", enabled=False)
    await chat.wait(hours=100)
    [told] = [said for said in chat.bob.messages() if "you may skip it" in said]
    assert told.pings == {chat.bob.id} and "Skip the overdue turn" in told.buttons
    assert "1 battle waits" in await chat.bob("mygames")


async def test_a_player_is_called_for_ready_and_told_of_the_end(club):
    assert (await club.muster("karasudo", "chat", "Axel", "Brad")).pings == {club.ann.id}
    await club.ann("initiative")
    await club.bob("initiative")
    assert (await club.bob("battle concede")).pings == {club.ann.id}


async def test_a_long_turn_is_recalled_by_its_blows(club):
    await club.meg("houserule set", game="karasudo", setting="activation", value="side")
    await club.chat("karasudo", "Axel x7", "Kuma", (*RED_FIRST, 9, 5))
    await club.ann("attack", attacker="Axel 1", target="Kuma")
    for number in range(2, 8):
        await club.ann("move", character=f"Axel {number}")
        await club.ann("move", character=f"Axel {number}")
    words = (await club.ann("done")).words
    card = (await club.bob("status")).card
    assert "🩸 Axel 1 hits Kuma: 3 of 8 Health left\nAxel 2, Axel 3, Axel 4 and 3 more move\n" in card
    assert "Since your last turn\n🩸 Axel 1 hits Kuma" in words and words.count("\n") < 8


async def test_moving_the_card_leaves_actions_durable(chat):
    await chat.ann("done")
    assert chat.store.db.execute("pragma synchronous").fetchone() == (2,)


async def test_handing_over_to_and_fro_buys_time_once_and_wipes_no_skips(chat):
    await chat.wait(hours=49)
    await chat.bob("battle skip")
    await chat.bob("done")
    for giver, heir in ((chat.ann, chat.cat), (chat.cat, chat.ann)):
        await heir.tap("Agree", await giver("battle handover", member=heir))
        await chat.wait(hours=30)
    assert "Claim the win" in (await chat.bob("battle skip")).buttons
