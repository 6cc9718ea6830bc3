"""Races, odd places and bad weather. Players always hear whether an action counted, and play goes on."""

import asyncio
import resource
import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.process.conftest import GAME
from tests.support.loopback import Fault
from tests.support.loopback.messages import until
from tests.support.loopback.table import Table, Typed, troops

pytestmark = pytest.mark.asyncio(loop_scope="module")

COUNTED, DID_NOT_COUNT = "That counted", "did not count"


async def attack(table):
    """The reply, refused or not, and how many steps the battle went on by."""
    player, command, options = await table.reach(table.attack)
    step = table.stored.step
    reply = await (await player.slash(command, **options)).finished()
    return reply, table.stored.step - step


@pytest.mark.parametrize("mode", ["chat", "table"])
async def test_two_clicks_at_once_roll_once(live, mode):
    table = Table(live, GAME, mode)
    await table.new().send()
    for side in (0, 1):
        join = table.join(side)
        await (join._replace(player=table.ann) if mode == "table" else join).send()
    for step in table.ready():
        card = await step.send()
    model = table.stored.battle.able()[0]
    player = table.runs(model)
    if mode == "chat":
        card = await (await player.click(await table.card(), "More")).finished()
    if mode == "table":
        card = await player.click(card, "More")
        card = await player.select(card, card.find("Choose a model…")["options"][0]["value"])
    menu = next(control for control in card.controls if "attacks…" in control.get("placeholder", ""))
    log = table.events

    clicks = [player.select(card, menu["options"][0]["value"], menu=menu["custom_id"]) for _ in range(2)]
    first, second = [await reply.finished() for reply in await asyncio.gather(*clicks)]

    assert [event.kind for event in table.events[len(log) :]] == ["Act"]
    if mode == "chat":
        # The card is redrawn, and a follow-up tells the player.
        [second] = await until(lambda: second.followups, "the second click to be explained")
    assert (first.private, second.private) == (False, True)
    assert ("🎲" if mode == "table" else model.name) in first.data["content"]
    assert "🎲" not in second.data["content"]
    assert "out of date" in second.text


async def test_battles_on_two_shards_at_once(live):
    tables = [Table(live, GAME, guild=guild) for guild in live.guilds]
    await asyncio.gather(*(table.open() for table in tables))
    await asyncio.gather(*(table.play_on() for table in tables))
    assert sorted(login["shard"] for login in live.gateway.identifies) == [[0, 2], [1, 2]]
    assert [(table.channel.guild.shard(2), table.stored.step) for table in tables] == [(0, 5), (1, 5)]


async def test_a_user_install(live):
    table = Table(live, GAME, guild=live.guild(has_bot=False))
    pair = {"game": GAME.key, "attacker": troops(GAME, 0)[0].name, "target": troops(GAME, 1)[0].name}
    anywhere = {
        "ruling": (pair, "nothing was recorded"),
        "odds": (pair, "exact odds"),
        "roll": ({"dice": "2d6"}, "🎲"),
        "table-roll": ({"game": "havoc", "roll": "Death roll", "numbers": "3"}, "🎲"),
        "rules": ({"topic": "initiative", "game": GAME.key}, GAME.title),
        "help": ({}, "need Umpire on the server"),
        "privacy show": ({}, "What Umpire keeps"),
    }
    assert {c["name"] for c in live.rest.commands if 2 in c["contexts"]} == {
        name.split()[0] for name in anywhere
    }
    for command, (options, expected) in anywhere.items():
        reply = await (await table.ann.slash(command, **options)).finished()
        assert not reply.refused
        assert expected in reply.text
    for command, options in (table.new()[1:], ("status", {}), ("character list", {})):
        reply = await table.ann.slash(command, **options)
        assert reply.private
        assert "needs Umpire on the server" in reply.text and "/oauth2/authorize" in reply.text
    assert table.stored is None
    assert not live.calls(f"/channels/{table.channel.id}")


@pytest.mark.parametrize("fault", [Fault.RATE_LIMITED, Fault.SERVER_ERROR])
async def test_a_reply_that_is_retried_counts_once(live, table, fault):
    live.fail("callback", fault)
    reply, steps = await attack(table)
    assert (steps, reply.private) == (1, False)
    assert "🎲" in reply.text


async def test_a_dropped_connection_is_tried_again(live, table):
    live.fail("callback", Fault.DROPPED)
    reply, steps = await attack(table)
    assert steps == 1
    assert "🎲" in reply.text


async def test_a_connection_that_keeps_dropping(live, table):
    for _ in range(2):
        live.fail("callback", Fault.DROPPED)
    reply, steps = await attack(table)
    assert steps == 1
    assert "🎲" in reply.text


@pytest.mark.parametrize("what", ["a request for consent", "an old button"])
async def test_a_dropped_connection_never_claims_what_did_not_happen(live, what):
    table = Table(live, GAME, "chat")
    old = await table.open()
    await table.play_on()
    log = table.events
    for _ in range(2):
        live.fail("callback", Fault.DROPPED)
    reply = await (table.ann.click(old, "Undo") if what == "an old button" else table.ann.slash("battle end"))
    assert table.events == log
    assert COUNTED not in reply.text


@pytest.mark.parametrize("fault", [Fault.UNKNOWN_INTERACTION, Fault.EXPIRED_TOKEN])
async def test_when_the_interaction_is_dead_the_channel_is_told(live, table, fault):
    typed, step = await table.reach(table.attack), table.stored.step
    live.fail("callback", fault)
    unanswered = asyncio.create_task(typed.send())
    [post] = await live.called(f"POST /channels/{table.channel.id}/messages")
    unanswered.cancel()
    assert "🎲" in post.body["content"]
    assert table.stored.step == step + 1


async def test_an_old_card_that_cannot_be_tidied_troubles_nobody(live):
    table = Table(live, GAME, "chat")
    await table.open()
    edits = f"PATCH /channels/{table.channel.id}/"
    for fault in (Fault.UNAVAILABLE, Fault.DROPPED, Fault.UNKNOWN_MESSAGE):
        live.fail(edits, fault)
    replies = [await table.play_on() for _ in range(4)]
    await until(lambda: not live.rest.faults, "the faults to be met")
    await table.ann.slash("roll", dice="d6")
    assert [reply.followups for reply in replies] == [[]] * 4
    assert not live.calls(f"POST /channels/{table.channel.id}/")


@pytest.mark.parametrize("what", ["an attack", "an undo", "the end"])
async def test_a_resume_that_replays(live, table, what):
    """A replay must change nothing and say nothing, whether or not it would still be legal."""
    await table.play_on()
    ending = Typed(table.ann, "battle end", {})
    typed = {"an attack": await table.reach(table.attack), "an undo": table.undo(), "the end": ending}[what]
    reply = await typed.send()
    log = table.events
    await live.gateway.resume(reply)
    for _ in range(3):
        await table.ann.slash("roll", dice="d6")
    assert table.events == log
    assert reply.followups == []
    assert not live.calls(f"POST /channels/{table.channel.id}/")
    await table.undo().send()


@contextmanager
def full_disk(live):
    """To the bot, that is: none of its files may grow, or even be written to."""
    process = psutil.Process(live.bot.pid)
    soft, hard = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (0, hard))
    yield
    process.rlimit(resource.RLIMIT_FSIZE, (soft, hard))


@contextmanager
def locked_database(live):
    with closing(sqlite3.connect(live.database)) as other:
        other.execute("begin immediate")
        yield


LINUX_ONLY = pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit a running process")


@pytest.mark.parametrize("trouble", [pytest.param(full_disk, marks=LINUX_ONLY), locked_database])
async def test_an_action_that_cannot_be_saved_does_not_count(live, table, trouble):
    await table.reach(table.attack)
    with trouble(live):
        reply, steps = await attack(table)
        status = await table.ann.slash("status")
    assert (steps, reply.private) == (0, True)
    assert DID_NOT_COUNT in reply.text
    assert "🎲" not in reply.text
    assert (status.private, status.followups) == (False, [])


@LINUX_ONLY
async def test_a_status_card_that_was_shown_is_not_called_lost(live):
    """In a chat game, showing a card is followed by a write, to remember it."""
    table = Table(live, GAME, "chat")
    await table.open()
    with full_disk(live):
        status = await (await table.ann.slash("status")).finished()
        for _ in range(3):
            await table.ann.slash("roll", dice="d6")
    assert not status.private
    assert [message.text for message in status.followups] == []
