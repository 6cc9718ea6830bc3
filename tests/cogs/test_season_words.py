"""What a season says as its rounds end."""

from tests.support.rounds import League


async def test_ending_a_round_tells_of_its_unplayed_games(club):
    league = await League(club).start(club.ann, club.bob, rounds=2, days=1)
    oli = league.organiser
    await oli("campaign round")
    card = await oli.tap("End the round", await oli.tap("Settle", await oli("campaign round")))
    assert "is over" in card and "No points for 1 unplayed game" in card


async def test_a_pairings_empty_battle_asks_for_fighters_and_the_last_digest_names_no_leader(club):
    league = await League(club).start(club.ann, club.bob, rounds=1, days=1)
    oli = league.organiser
    await oli("campaign round")
    await club.ann.tap("Play by chat", league.card(league.campaign.open_pairings[0]))
    [card] = [it for it in league.in_thread(club.ann).messages() if "bring your fighters" in it]
    assert "press Ready to begin" not in card
    await oli.tap("Ann wins", await oli.tap("Settle", await oli("campaign round")))
    [digest] = league.posts("round 1 of 1 is over")
    assert "leads" not in digest and any("Champion: Ann" in it for it in oli.messages())


async def test_a_battle_against_the_bot_has_no_pace_and_nobody_signs_its_defeat_at_the_deadline(club):
    league = await League(club).start(club.ann, rounds=2, days=3)
    await league.organiser("campaign round")
    await club.ann.tap("Play by chat", league.card(league.campaign.open_pairings[0]))
    await league.wait(49)
    status = await club.ann("status")
    assert "Skip the overdue turn" not in status.buttons
    assert not any("48 hours" in said for said in club.ann.messages())
    for _ in range(5):
        await league.wait(24)
    history = await club.ann("campaign history")
    assert ", automatic)" in history and "The round’s time ran out" in history
