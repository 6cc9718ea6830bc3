"""What a round's deadline means for an old card, and for a late joiner."""

import pytest

from tests.support.rounds import League


async def two_players(club, rounds=2):
    league = await League(club).start(club.ann, club.bob, rounds=rounds, days=1)
    await league.organiser("campaign round")
    return league


@pytest.mark.parametrize("way", ["button", "command"])
async def test_an_old_card_does_not_end_a_round_that_was_extended(club, way):
    league = await two_players(club)
    oli = league.organiser
    await league.wait(25)
    [card] = league.posts("1 game to settle")
    await (oli.tap("more days", card) if way == "button" else oli("campaign season", days=5))
    await club.refused(oli.tap("End the round", card), "has changed since this card")
    await oli.tap("End the round", await oli.tap("Settle", await oli("campaign round")))
    assert league.campaign.rounds[0].closed is not None


@pytest.mark.parametrize(("rounds", "told"), [(2, "You wait for round 2"), (1, "It is the last round")])
async def test_a_joiner_past_halfway_is_told_that_they_have_no_game(club, rounds, told):
    league = await two_players(club, rounds)
    assert "halfway" not in await club.cat("campaign join", characters="Axel")
    await league.wait(13)
    assert "halfway" not in await club.cat("campaign join", characters="Goro")
    assert told in await club.dan("campaign join", characters="Axel")
    forces = await club.meg.tap("Enlist a force", league.begun)
    assert told in await club.meg.tap(forces.options[0], forces)
    assert told in await club.dan("campaign round")
    await league.organiser("campaign pair", player=club.dan)
    assert "halfway" not in await club.dan("campaign round")


async def test_a_begun_game_against_the_bot_is_not_lost_by_a_button_that_says_otherwise(club):
    league = await League(club).start(club.ann, rounds=2, days=1)
    oli = league.organiser
    await oli("campaign round")
    old = await oli.tap("Settle", await oli("campaign round"))
    await club.ann.tap("Play by chat", league.card(league.campaign.open_pairings[0]))
    for label in ("Ann wins", "Draw", "No points"):
        await club.refused(oli.tap(label, old), "has begun")
    card = await oli.tap("Settle", await oli("campaign round"))
    assert card.buttons == ["1: Ann concedes", "End the round"] and "a defeat for its player" in card
    await oli.tap("Ann concedes", card)
    assert league.posts("A defeat for Ann against Umpire")
