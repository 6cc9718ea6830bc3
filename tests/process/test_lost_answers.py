"""When requests fail, a public reply still appears once, and a private one never appears in public."""

import asyncio

import pytest

from tests.process.conftest import GAME
from tests.process.test_first_contact import public_after, quiet
from tests.process.test_live_card import DEPLOY, FIELD, deploying, pings, settled
from tests.support.loopback import Fault
from tests.support.loopback.messages import until
from tests.support.loopback.table import Table, Typed, troops

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_follow_up_that_is_posted_with_a_server_error_appears_once(live):
    table, card, player, other = await deploying(live)
    live.lose_receipt("POST /webhooks", Fault.UNAVAILABLE)
    await player.click(card, DEPLOY)
    await until(lambda: table.stored.card != card.id, "the card to be handed on")
    assert pings(table, card) == [other.user.id]
    await settled(table)


@pytest.mark.parametrize(
    "faults", [[Fault.DROPPED] * 2, [Fault.UNKNOWN_INTERACTION], [Fault.EXPIRED_TOKEN]], ids=str
)
async def test_an_offer_of_a_rematch_reaches_the_other_player(live, faults):
    table = Table(live, GAME, "chat")
    await table.open()
    await Typed(table.bob, "battle concede", {}).send()
    await quiet(table)
    end = next(it for it in reversed(live.messages(table.channel)) if it.controls and not it.private)
    for fault in faults:
        live.fail("callback", fault)
    unanswered = asyncio.create_task(table.ann.click(end, "Rematch"))
    await until(lambda: pings(table, end) or unanswered.done(), "the offer")
    unanswered.cancel()
    await quiet(table)
    assert pings(table, end) == [table.bob.user.id]


async def test_a_logged_roll_whose_answer_is_lost_is_posted(live, table):
    live.fail("callback", Fault.UNKNOWN_INTERACTION)
    name = table.stored.battle.models[0].name
    unanswered = asyncio.create_task(table.ann.slash("roll", dice="d6", character=name))
    [post] = await live.called(f"POST /channels/{table.channel.id}/messages")
    unanswered.cancel()
    assert f"{name} rolls" in post.body["content"]


async def test_a_saved_reply_is_posted_again_if_its_answer_and_its_first_post_are_both_lost(live, table):
    live.fail("callback", Fault.UNKNOWN_INTERACTION)
    live.fail(f"POST /channels/{table.channel.id}/messages", Fault.DROPPED)
    name = table.stored.battle.models[0].name
    unanswered = asyncio.create_task(table.ann.slash("roll", dice="d6", character=name))

    def rolls():
        return [it for it in live.messages(table.channel) if f"{name} rolls" in it.text]

    await until(rolls, "the roll")
    unanswered.cancel()
    await quiet(table)
    assert len(rolls()) == 1


async def ambush(live):
    """Return a mapped table battle in which Una, its game master, has hidden a model."""
    table = Table(live, GAME, field=FIELD)
    new = table.new()
    await new._replace(options=new.options | {"gm": table.una}).send()
    for step in (table.join(0), table.join(1), *table.ready()):
        await step.send()
    lurker = f"Lurker: {troops(GAME, 0)[0].details}"
    where = {"to": "A1", "hidden": True, "side": table.join(0).options["side"]}
    return table, Typed(table.una, "gm place", {"character": lurker} | where)


async def test_a_hidden_step_whose_answer_is_lost_is_not_posted(live):
    table, hide = await ambush(live)
    last = live.messages(table.channel)[-1]
    live.fail("callback", Fault.UNKNOWN_INTERACTION, times=2)
    unanswered = asyncio.create_task(hide.send())
    await until(lambda: not live.rest.faults, "both answers to be lost")
    unanswered.cancel()
    await quiet(table)
    assert len(table.stored.battle.secret_steps) == 1 and not public_after(table, last)


async def test_a_repeated_undo_of_a_hidden_step_undoes_nothing_else(live):
    table, hide = await ambush(live)
    await hide.send()
    undone, log = await table.undo().send(), table.events
    await live.gateway.resume(undone)
    await quiet(table)
    assert table.events == log


@pytest.mark.parametrize("arrives", [False, True])
async def test_the_game_masters_panel_never_takes_the_place_of_a_public_answer(live, arrives):
    table, hide = await ambush(live)
    await hide.send()
    # After one late upload, every answer with a map is deferred.
    live.rest.is_late = lambda call: bool(call.files)
    await table.una.slash("map")
    live.rest.is_late = lambda call: False
    panel = await (await table.una.slash("gm panel")).finished()
    form, last = await table.una.click(panel, "Narrate…"), panel.message
    (live.lose_receipt if arrives else live.fail)("PATCH /webhooks", Fault.DROPPED)
    reply = await table.una.submit(form, "A bell tolls.")
    await until(lambda: any("Lurker" in it.text for it in reply.followups), "the next panel")
    await quiet(table)
    shown = [it.text for it in public_after(table, last)]
    assert "Lurker" not in "".join(shown) and "".join(shown).count("A bell tolls") == 1
