"""Ending, reopening, deleting and closing a campaign."""

import msgspec
import pytest

from tests.support.campaigns import Season
from tests.support.stored import scores, winner


@pytest.fixture
async def season(club):
    return await Season(club).begin()


async def test_ending_asks_first_keeps_what_waits_and_can_be_undone(club, season):
    oli = season.organiser
    recorded = await club.ann("campaign record", opponent=club.bob, result="win")
    await club.refused(club.ann("campaign end"), "Only the organiser")
    asked = await club.refused(oli("campaign end"), "1 waiting result")
    assert "final standings" in await oli.tap("End", asked)
    await club.refused(club.bob.tap("Confirm", recorded), "/campaign reopen")
    await club.refused(club.ann("campaign reopen"), "Only the organiser")
    await oli("campaign reopen")
    await club.refused(oli.tap("End", asked), "dealt with")
    await club.bob.tap("Confirm", recorded)
    assert scores(club)["Ann"] == (1, 0, 0)


async def test_deleting_takes_a_whole_name_asks_and_leaves_friendlies(club, season):
    await season.battle("chat", "Axel", "Brad")
    elsewhere = club.cat.at(club.guild.create_text_channel("elsewhere"))
    await elsewhere("battle new", game="karasudo", mode="chat", campaign="Winter")
    await club.refused(club.meg("campaign delete", campaign="Win"), "Did you mean Winter?")
    await club.refused(club.ann("campaign delete", campaign="Winter"), "Only the organiser")
    asked = await club.refused(club.meg("campaign delete", campaign="Winter"), "cannot be undone")
    await club.meg.tap("Delete", asked)
    assert not club.store.campaigns.on_server(club.guild.id)
    assert club.battle.campaign is None and not club.battle.result
    await elsewhere("battle join", side="Red", characters="Axel")
    assert club.store.battles.latest(elsewhere.channel.id).battle.models[0].fighter is None


async def test_a_manager_with_a_stake_can_end_but_not_delete_at_once(club, season):
    await club.meg("campaign join", characters="Kaede")
    await season.end(club.meg)
    await club.refused(club.meg("campaign delete", campaign="Winter"), "30 days")


async def test_a_damaged_campaign_is_kept_and_can_be_set_aside(club, season):
    await season.battle("chat", "Axel", "Brad")
    club.store.db.execute("update campaigns set body = '{'")
    club.expected_errors = [msgspec.DecodeError]
    await club.refused(club.ann("campaign roster"), "damaged")
    await club.refused(club.ann("campaign end"), "damaged")
    assert (await club.ann("battle concede")).buttons and winner(club) == "Blue"
    await season.end(club.meg)
    await club.ann("campaign new", name="Spring", game="karasudo")
    assert "Spring" in await club.ann("campaign standings")
    assert ("{",) in club.store.db.execute("select body from campaigns").fetchall()
    await club.meg.tap("Delete", await club.meg("campaign delete", campaign="Winter"))
    assert club.battle.campaign is None


async def test_a_closed_campaign_keeps_out_a_removed_member_who_erased_their_data(club, season):
    await season.adjust(player=club.bob, change="removed")
    await club.refused(club.ann("campaign joining", status="closed"), "Only the organiser")
    await season.organiser("campaign joining", status="closed")
    await club.bob.tap("Erase", await club.bob("privacy erase"))
    await club.refused(club.bob("campaign join", characters="Brad"), "closed to new players")
    await club.ann("campaign leave")
    assert "Back, with Axel and Goro" in await club.ann("campaign join")
    await season.organiser("campaign joining", status="open")
    assert (await club.bob("campaign join", characters="Brad")).verdict.endswith("Enlisted: Brad")


async def test_an_adjustment_never_acts_on_the_start_of_a_name(club, season):
    await season.record(club.ann, club.bob, "win")
    await season.adjust(fighter="Axel", change="Limp: Agility -1")
    for guess in (
        {"fighter": "Ax", "change": "dead"},
        {"fighter": "Axel", "change": "remove L"},
        {"number": 3, "result": "v"},
        {"campaign": "Win", "fighter": "Axel", "change": "dead"},
    ):
        await club.refused(season.adjust(**guess), "Did you mean")
