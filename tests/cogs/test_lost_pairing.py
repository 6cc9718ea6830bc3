"""A pairing whose answer or thread is lost can still be finished."""

import pytest

from tests.support.rounds import League
from umpire.services import lost_channels


async def paired(club):
    league = await League(club).start(club.ann, club.bob, rounds=2, days=4)
    await league.organiser("campaign round")
    [pairing] = league.campaign.open_pairings
    return league, pairing, *league.players(pairing)


async def test_a_table_result_whose_answer_is_lost_still_asks_the_opponent_once(club):
    league, pairing, one, other = await paired(club)
    panel = await one.tap("We played at a table", league.card(pairing))
    club.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062, times=2)
    await one.tap(" won", panel)
    # Discord forgets an interaction that has expired, so it can have no answer.
    club.env.backend.interactions.popitem()
    [asked] = [said for said in other.messages() if "Confirm" in said.buttons]
    assert asked.pings == {other.id}
    await other.tap("Confirm", asked)
    assert len(league.campaign.rounds) == 2


@pytest.mark.parametrize("seen", [True, False])
async def test_a_pairing_whose_thread_is_deleted_can_be_played_again(club, seen):
    league, pairing, one, other = await paired(club)
    await one.tap("Play by chat", league.card(pairing))
    first = league.campaign.open_pairings[0].battle
    thread = club.store.battles.by_id(first).channel
    if seen:
        lost_channels.call_off(club.env.bot.battle_service, thread)
    else:
        club.env.bot.get_guild(club.guild.id)._threads.pop(thread)
        club.env.inject_error("GET", f"/channels/{thread}", status=404, code=10003)
    await other.tap("Play by chat", league.card(pairing))
    assert league.campaign.open_pairings[0].battle not in (None, first)
