"""Late answers, lost receipts, a server with no bot member and deleted channels, on the real process."""

import asyncio

import pytest

from tests.process.conftest import GAME
from tests.process.test_live_card import DEPLOY, FIELD, deploying, pings, settled
from tests.support.loopback import Fault
from tests.support.loopback.messages import until
from tests.support.loopback.table import Table

pytestmark = pytest.mark.asyncio(loop_scope="module")


def public_after(table, message):
    return [it for it in table.fake.messages(table.channel) if it.id > message.id and not it.private]


async def quiet(table):
    for _ in range(3):
        await table.una.slash("help")


@pytest.fixture
def slow_uploads(live):
    live.rest.is_late = lambda call: bool(call.files)
    yield
    live.rest.is_late = lambda call: False


@pytest.mark.parametrize(
    ("request_", "fault"),
    [("callback", Fault.DROPPED), ("callback", Fault.UNAVAILABLE), ("POST /webhooks", Fault.DROPPED)],
)
async def test_a_tap_whose_receipt_is_lost_leaves_one_card_and_one_ping(live, request_, fault):
    table, card, player, other = await deploying(live)
    live.lose_receipt(request_, fault)
    await player.click(card, DEPLOY)
    await until(lambda: table.stored.card != card.id, "the card to be handed on")
    await settled(table)
    assert not live.rest.lost_receipts and pings(table, card) == [other.user.id]


@pytest.mark.parametrize("fault", [Fault.DROPPED, Fault.UNAVAILABLE])
@pytest.mark.parametrize("mode", ["chat", "table"])
async def test_a_command_whose_receipt_is_lost_is_shown_once(live, mode, fault):
    table = Table(live, GAME, mode)
    await table.open()
    last = live.messages(table.channel)[-1]
    live.lose_receipt("callback", fault)
    reply = await table.done(table.stored.battle).send()
    await live.called(f"GET /webhooks/.*{reply.id}")
    await quiet(table)
    assert public_after(table, last) == [reply.message] and not reply.followups


async def test_a_channel_post_whose_receipt_is_lost_is_made_once(live, table):
    last = live.messages(table.channel)[-1]
    live.fail("callback", Fault.UNKNOWN_INTERACTION)
    live.lose_receipt("POST /channels")
    unanswered = asyncio.create_task(table.done(table.stored.battle).send())
    await live.called(f"POST /channels/{table.channel.id}/", times=2)
    unanswered.cancel()
    assert len(public_after(table, last)) == 1


async def test_a_server_with_only_the_commands_is_offered_the_invite(live):
    table = Table(live, GAME, "chat", guild=live.guild(commands_only=True))
    opened = await table.new().send()
    assert "/help has the invite" in opened.text and "lacks" not in opened.text
    invite = f"&guild_id={table.channel.guild.id}"
    assert invite in (await table.ann.slash("help")).text
    busy = await table.ann.slash("battle new", game=GAME.key, mode="chat")
    refused = await table.ann.click(busy, "Play in a new thread")
    assert invite in refused.text and "Create Public Threads" not in refused.text
    assert not live.calls(f"/channels/{table.channel.id}")


async def test_help_links_the_notice_and_the_contact(live):
    said = (await live.player("Ann").slash("help")).text
    assert "(<https://club.example/privacy>)" in said and "host\\@club.example" in said
    assert "oauth2" not in said


async def test_a_user_install_has_every_command_of_a_direct_message(live):
    assert all(1 in it["integration_types"] for it in live.rest.commands)
    assert {"status", "undo", "character"} <= {it["name"] for it in live.rest.commands if 1 in it["contexts"]}


async def test_with_no_bot_member_no_map_rides_on_a_first_answer(live, slow_uploads):
    table = Table(live, GAME, "chat", field=FIELD, guild=live.guild(commands_only=True))
    card = await table.open()
    await table.done(table.stored.battle).send()
    assert (await table.card()).files
    assert pings(table, card) == list(table.stored.battle.waiting_on())
    assert not live.calls(f"/channels/{table.channel.id}")


@pytest.mark.parametrize("gone", ["thread", "its channel", "unseen"])
async def test_a_battle_whose_thread_is_deleted_leaves_mygames(live, gone):
    table, parent = Table(live, GAME, "chat"), live.channel()
    await live.gateway.tell(live.home, "CHANNEL_CREATE", parent.payload())
    table.channel = live.thread(parent)
    table.ann, table.bob = table.players = [player.at(table.channel) for player in table.players]
    await table.open()
    player = table.runs(table.stored.battle.able()[0]).at(live.general)
    assert "1 battle waits" in (await (await player.slash("mygames")).finished()).text
    await live.delete(parent if gone == "its channel" else table.channel, tell=gone != "unseen")
    if gone != "unseen":
        await until(lambda: table.stored is None, "the battle to be called off")
    assert "No battle waits" in (await (await player.slash("mygames")).finished()).text


# After this the bot defers every upload, so it comes last.
async def test_a_map_that_misses_the_deadline_reaches_the_channel_and_the_next_is_deferred(live):
    table, card, player, other = await deploying(live)
    live.rest.is_late = lambda call: bool(call.files)
    late = await player.slash("done")
    new = await table.card()
    assert late.expired and new.files and pings(table, card) == [other.user.id]
    assert not (await other.slash("done")).expired
    await settled(table)
