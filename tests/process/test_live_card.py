"""The live card under overlapping taps and network faults: one usable card, one ping, and no step twice."""

import asyncio

import pytest

from tests.process.conftest import GAME
from tests.support.loopback import Fault
from tests.support.loopback.messages import until
from tests.support.loopback.table import Table, Typed, troops
from umpire.board import scenario

pytestmark = pytest.mark.asyncio(loop_scope="module")

FIELD = next(iter(scenario.shipped(GAME.key).values()))
DEPLOY = "Deploy as shown"


def cards(table):
    return [
        message for message in table.fake.messages(table.channel) if message.controls and not message.private
    ]


def pings(table, since):
    """Whom the public messages after this one have pinged."""
    later = [message for message in table.fake.messages(table.channel) if message.id > since.id]
    return [int(user) for it in later for user in it.data.get("allowed_mentions", {}).get("users", ())]


async def settled(table):
    """Wait until the only card left is the one that shows the battle as it stands."""
    card = await table.card()
    await (await table.una.slash("map")).finished()
    await until(lambda: cards(table) == [card], "the other cards to be retired")
    return card


async def deploying(live):
    """Return a mapped battle, its card, the player who deploys first and the other."""
    table = Table(live, GAME, "chat", field=FIELD)
    card = await table.open()
    first = table.runs(table.stored.battle.able()[0])
    return table, card, first, next(player for player in table.players if player != first)


async def test_teammates_who_tap_at_once_leave_the_latest_card_and_one_ping(live):
    table = Table(live, GAME, "chat", field=FIELD)
    mates = [live.player(name, table.channel) for name in ("Cat", "Dan")]
    steps = [table.new(), table.join(0), table.join(1)]
    for side, mate in enumerate(mates):
        force = {"side": table.join(side).options["side"], "characters": troops(GAME, side)[-1].name}
        steps.append(Typed(mate, "battle join", force))
    for step in steps:
        await step.send()
    lobby, everyone = await settled(table), [*table.players, *mates]

    # Each Ready outlives the others', so all four are saved while the first is still being drawn.
    await asyncio.gather(*(player.click(lobby, "Ready") for player in everyone))
    card = await settled(table)
    assert [event.kind for event in table.events].count("Ready") == 4

    pair = [player for player in everyone if player.user.id in table.stored.battle.waiting_on()]
    step = table.stored.step
    replies = await asyncio.gather(*(player.click(card, DEPLOY) for player in pair))
    [told] = await until(lambda: replies[1].followups, "the second player to be told")
    assert told.private and "nothing has changed" in told.text and table.stored.step == step + 1
    now = await settled(table)
    assert now.id == card.id

    await pair[1].click(now, DEPLOY)
    await until(lambda: table.stored.card != card.id, "the card to be handed on")
    await settled(table)
    assert sorted(pings(table, card)) == sorted(it.user.id for it in everyone if it not in pair)


async def test_a_view_that_is_still_being_drawn_never_covers_a_record(live):
    table, card, player, other = await deploying(live)
    await asyncio.gather(player.click(card, "More"), player.click(card, DEPLOY), player.click(card, "More"))
    await until(lambda: table.stored.card != card.id, "the card to be handed on")
    await settled(table)
    assert pings(table, card) == [other.user.id]


@pytest.mark.parametrize(
    ("request_", "fault", "times"),
    [
        ("callback", Fault.DROPPED, 1),
        ("callback", Fault.DROPPED, 2),
        ("callback", Fault.UNAVAILABLE, 1),
        ("callback", Fault.UNKNOWN_INTERACTION, 2),
        ("POST /webhooks", Fault.DROPPED, 1),
        ("POST /webhooks", Fault.EXPIRED_TOKEN, 1),
    ],
)
async def test_a_fault_in_handing_on_still_leaves_one_card_and_one_ping(live, request_, fault, times):
    table, card, player, other = await deploying(live)
    step = table.stored.step
    live.fail(request_, fault, times)
    tap = asyncio.create_task(player.click(card, DEPLOY))
    await until(lambda: table.stored.card != card.id, "the card to be handed on")
    tap.cancel()
    assert not live.rest.faults
    new = await settled(table)
    assert table.stored.step == step + 1 and pings(table, card) == [other.user.id]
    await other.click(new, DEPLOY)
    assert table.stored.step == step + 2


async def test_a_tap_that_is_replayed_changes_and_says_nothing(live):
    table, card, player, other = await deploying(live)
    reply = await player.click(card, DEPLOY)
    await settled(table)
    log = table.events
    await live.gateway.resume(reply)
    await settled(table)
    assert table.events == log and len(reply.followups) == 1 and pings(table, card) == [other.user.id]
