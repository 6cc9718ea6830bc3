"""Rematch and Swap sides, against the bot and between people."""

import pytest

from tests.cogs.test_fight_the_bot import everyone, quick_fight
from tests.support.karasudo import RED_FIRST
from umpire.engine.levels import Level
from umpire.engine.state import BOT
from umpire.referee import rematches


@pytest.fixture
async def end(club):
    await club.chat("karasudo", "Axel, Goro x2", "Axel, Brad", RED_FIRST, pace=5)
    return await club.bob("battle concede")


def seats(club):
    return [(model.name, model.side, model.player) for model in club.battle.models]


async def test_against_the_bot_it_starts_at_once_and_a_second_press_changes_nothing(club):
    await quick_fight(club.ann)
    first, end = club.battle, await club.ann("battle concede")
    assert end.buttons[:3] == ["Rematch", "Swap sides", "New battle"]
    await club.ann.tap("Swap sides", end)
    assert club.battle.field.text == first.field.text and everyone(club.battle) == everyone(first)
    assert club.battle.sides_of(BOT) == {0} and club.battle.levels == {0: Level.EASY}
    await club.refused(club.ann.tap("Swap sides", end), "out of date")
    await club.ann("battle concede")
    await club.refused(club.ann.tap("Rematch", end), "out of date")


@pytest.mark.parametrize("by_the_offer", [True, False])
async def test_between_people_it_waits_for_the_other(club, end, by_the_offer):
    before, id = seats(club), club.stored.id
    offer = await club.ann.tap("Rematch", end)
    assert offer.pings == {club.bob.id} and club.stored.id == id
    await club.refused(club.ann.tap("Rematch", end), "agreed already")
    await club.refused(club.cat.tap("Accept", offer), "those who played")
    await club.restart()
    club.dice.load(*RED_FIRST)
    card = await (club.bob.tap("Accept", offer) if by_the_offer else club.bob.tap("Rematch", end))
    assert club.stored.id != id and seats(club) == before
    assert club.battle.started and club.battle.pace_hours == 5 and card.pings == {club.ann.id}
    await club.refused(club.bob.tap("Accept", offer), "out of date")


async def test_other_terms_are_a_new_offer(club, end):
    first = await club.ann.tap("Rematch", end)
    second = await club.bob.tap("Swap sides", end)
    assert club.battle.result and second.pings == {club.ann.id}
    await club.refused(club.bob.tap("Accept", first), "no longer open")
    await club.ann.tap("Accept", second)
    assert (club.model("Brad").player, club.model("Goro 1").player) == (club.ann.id, club.bob.id)


async def test_an_offer_can_be_called_off_and_lapses(club, end):
    offer = await club.ann.tap("Rematch", end)
    await club.ann.tap("Call it off", offer)
    await club.refused(club.bob.tap("Accept", offer), "no longer open")
    offer = await club.ann.tap("Rematch", end)
    await club.wait(6)
    await club.refused(club.bob.tap("Accept", offer), "no longer open")


async def test_an_offer_does_not_outlive_a_reopening(club, end):
    await club.ann.tap("Rematch", end)
    await club.ann.tap("Agree", await club.bob("undo"))
    again = await club.bob.tap("Rematch", await club.bob("battle concede"))
    assert club.battle.result and "offers a rematch" in again


async def test_a_game_master_must_agree_and_places_their_own_models_afresh(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST, gm=club.bob)
    end = await club.ann("battle concede")
    assert "Swap sides" not in end.buttons
    await club.bob.tap("Accept", await club.ann.tap("Rematch", end))
    assert club.battle.gm == club.bob.id and not club.battle.started
    assert seats(club) == [("Axel", 0, club.ann.id)]


async def test_a_table_is_set_again(club):
    await club.table("karasudo", "Axel", "Brad")
    await club.ann("initiative")
    before, end = seats(club), await club.bob("battle concede")
    await club.bob.tap("Accept", await club.ann.tap("Rematch", end))
    assert club.battle.at_table and not club.battle.result and seats(club) == before


async def test_a_campaigns_battle_has_none_even_once_it_is_counted(club, end):
    battle = club.battle
    assert rematches.is_possible(battle)
    battle.campaign = 1
    assert not rematches.is_possible(battle)
    battle.campaign, battle.models[0].fighter = None, 0
    assert not rematches.is_possible(battle)
