import pytest

from umpire.games.registry import GAMES
from umpire.rulebook import book


@pytest.mark.parametrize("key", GAMES)
async def test_with_no_topic_and_no_game_each_quick_reference_is_offered(club, key):
    offer = await club.ann("rules")
    assert offer.private and len(offer.options) == len(GAMES)
    reference = book(key).quick_reference
    said = await club.ann.tap(reference.label, offer)
    assert reference.answer in said and book(key).author in said


async def test_the_quick_reference_is_the_channels_and_leads_to_each_rule(club):
    await club.table("karasudo", "Axel", "Brad")
    for said in (await club.ann("rules"), await club.ann("rules", topic="how do I play?")):
        assert not said.private and said.verdict == "Quick reference (Karasudo)"
        assert "Printed: " in said and "Reading: " in said and "House rule: " in said
        assert "Not the default" not in said
    assert "free attack" in await club.bob.tap("Charge (Karasudo)", said)


async def test_every_rule_of_a_long_book_is_offered(club):
    said = await club.ann("rules", game="crusader")
    assert {"Profile (Crusader)", "Flanks and the map (Crusader)"} <= set(said.options)


async def test_another_games_rule_is_marked_as_such(club):
    await club.table("karasudo", "Axel", "Brad")
    said = await club.ann("rules", topic="what is lucky 13")
    assert "no rule for “what is lucky 13” in Karasudo" in said.verdict
    assert "another game’s rule: Death roll (HAVOC)" in said and "Brent Spivey" in said


async def test_several_other_games_are_offered(club):
    said = await club.ann("rules", topic="charge", game="havoc")
    assert "no rule for “charge” in HAVOC" in said.verdict and said.buttons == ["Roll off for it"]
    assert "double the unit" in await club.ann.tap("Charge (Crusader)", said)


async def test_doubt_is_admitted(club):
    said = await club.ann("rules", topic="can I attack while swimming?", game="karasudo")
    assert "not sure" in said.verdict and "The nearest entry is" in said


async def test_the_quick_reference_names_a_changed_setting(club):
    await club.meg("houserule set", game="crusader", setting="to_hit", value="6")
    assert "Not the default in this channel: to_hit is 6" in await club.ann("rules", game="crusader")
