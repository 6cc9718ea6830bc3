"""A season where one round meets the next, and after its end."""

import pytest

from tests.support.rounds import League


async def two_players(club, **terms):
    league = await League(club).start(club.ann, club.bob, **terms)
    await league.organiser("campaign round")
    return league, league.campaign.open_pairings[0]


async def test_round_two_follows_at_once_when_round_one_was_started_early(club):
    league, pairing = await two_players(club, rounds=3, days=7)
    await league.at_table(pairing)
    assert len(league.posts("Winter, round 2 of 3")) == 1


@pytest.mark.parametrize("way", ["table", "chat", "their own battle"])
async def test_a_game_left_over_from_one_round_does_not_score_again_in_the_next(club, way):
    league, pairing = await two_players(club, rounds=3, days=7)
    (one, other), oli = league.players(pairing), league.organiser
    if way == "table":
        asked = await one.tap(" won", await one.tap("We played", league.card(pairing)))
    elif way == "their own battle":
        await league.battle("chat", "Axel", "Brad")
        assert "being played" in await oli("campaign round")
        await club.refused(one.tap("Play by chat", league.card(pairing)), "under way")
        await club.refused(one.tap("We played", league.card(pairing)), "You have begun")
        await one("battle concede")
        asked = other.latest
    else:
        await other.tap("Play by chat", league.card(pairing))
        one, other = league.in_thread(one), league.in_thread(other)
        card = one.messages()[0]
        for person in (one, other):
            card = await person.tap("All my fit fighters", card)
        await one("initiative"), await other("initiative")
        await one("battle concede")
        asked = other.latest
    await oli.tap("1: Draw", await oli.tap("Settle", await oli("campaign round")))
    await club.restart()
    [rematch] = league.campaign.open_pairings
    assert "waits" not in league.card(rematch)
    await other.tap("Confirm", asked)
    game = league.campaign.history[-1]
    assert game.unpaired and game.changes and league.campaign.open_pairings == [rematch]
    await league.at_table(rematch)
    assert len(league.campaign.rounds) == 3


@pytest.mark.parametrize("way", ["card", "command", "box"])
async def test_an_underdog_has_hired_models_however_they_join(club, way):
    league = await League(club).start(club.ann, points=200, rounds=2)
    league.people[club.bob.id] = club.bob
    await club.ann("campaign join", characters="Kuma x3")
    await club.bob("campaign join", characters="Axel")
    await league.organiser("campaign season", points=21)
    await league.organiser("campaign round")
    await club.ann.tap("Play by chat", league.card(league.campaign.open_pairings[0]))
    ann, bob = league.in_thread(club.ann), league.in_thread(club.bob)
    card = await ann.tap("All my fit fighters", ann.messages()[0])
    side = club.store.battles.latest(bob.channel.id).battle.sides[1]
    if way == "card":
        await bob.tap("All my fit fighters", card)
    elif way == "command":
        await bob("battle join", side=side, characters="Axel")
    else:
        await bob.fill(await bob.tap("My own characters", card), side, "Axel")
    models = club.store.battles.latest(bob.channel.id).battle.models
    assert {it.player for it in models if "Hired" in it.name} == {bob.id}


async def test_a_correction_after_the_end_that_changes_the_champion_is_news(club):
    league, pairing = await two_players(club, rounds=1)
    await league.at_table(pairing)
    number = league.campaign.rounds[0].pairings[0].game + 1
    await league.adjust(player=league.players(pairing)[0], points=1)
    assert len(league.posts("Winter is over")) == 1
    winner = league.players(pairing)[1].actor.name
    await league.adjust(number=number, result=winner)
    _, again = league.posts("Winter is over")
    assert f"Champion: {winner}" in again
    box = await club.ann.tap("Add your account", league.posts("A win")[-2])
    assert "A win for" not in await club.ann.fill(box, "It was close")


async def test_whoever_takes_over_an_ended_campaign_is_told(club):
    league = await League(club).start(club.ann)
    await league.end()
    await league.organiser.tap("Erase my data", await league.organiser("privacy erase"))
    await league.wait(1)
    assert [it.pings for it in league.posts("you now organise")] == [{club.ann.id}]


async def test_a_player_whose_fighters_are_in_last_rounds_battle_is_told_to_finish_it(club):
    league, _ = await two_players(club, rounds=3, days=7)
    await league.battle("chat", "Axel, Goro, Brad, Kuma", "Brad")
    oli = league.organiser
    await oli.tap("End the round", await oli.tap("Settle", await oli("campaign round")))
    card = league.card(league.campaign.open_pairings[0])
    await club.refused(club.bob.tap("We played", card), "Finish or concede that battle")
    await club.bob.tap("Play by chat", card)
    assert "Finish or concede that battle" in league.in_thread(club.bob).latest
