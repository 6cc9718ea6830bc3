"""Entering a campaign result, and who confirms it."""

import pytest

from tests.support.campaigns import DEAD, LAID_UP, LIMP, NO_HARM, Season
from umpire.errors import Refusal
from umpire.referee.rights import Member
from umpire.services.campaigns import results
from umpire.services.campaigns.service import CampaignService


@pytest.fixture
async def season(club):
    return await Season(club).begin()


@pytest.mark.parametrize(("answer", "points"), [("The same game", 3), ("Another game", 6)])
async def test_a_game_that_both_players_record_is_asked_about(club, season, answer, points):
    first = await club.ann("campaign record", opponent=club.bob, result="win", fallen="Brad")
    second = await club.bob("campaign record", opponent=club.ann, result="loss", fallen="Brad")
    club.dice.load(*LIMP)
    await club.bob.tap("Confirm", first)
    asked = await club.refused(club.ann.tap("Confirm", second), "Counted already: #3")
    await club.ann.tap(answer, asked)
    await club.refused(club.ann.tap("Another game", asked), "dealt with")
    assert f"Ann: {points} points" in await club.ann("campaign standings")


@pytest.mark.parametrize("answer", ["Confirm", "Dispute"])
async def test_a_result_that_has_been_answered_loses_its_buttons(club, season, answer):
    asked = await club.ann("campaign record", opponent=club.bob, result="win")
    assert asked.buttons == ["Confirm", "Dispute"]
    await club.bob.tap(answer, asked)
    question = next(said for said in club.bob.messages() if "is that right?" in said)
    assert not question.buttons


async def test_a_result_counts_after_other_games_a_death_and_a_leaving(club, season):
    await club.cat("campaign join", characters="Kaede")
    with_bob = await club.ann("campaign record", opponent=club.bob, result="win", fallen="Goro")
    await season.record(club.ann, club.cat, "win", DEAD, fallen="Goro")
    await season.battle("chat", "Axel", "Brad")
    await club.ann.tap("Confirm result", await club.bob("battle concede"))
    await club.bob("campaign leave")
    assert "Goro: has no aftermath" in await club.bob.tap("Confirm", with_bob)
    assert "Ann: 9 points" in await club.ann("campaign standings")


async def test_a_game_that_a_fighter_played_is_not_one_that_it_sat_out(club, season):
    await club.cat("campaign join", characters="Kaede")
    earlier = await club.ann("campaign record", opponent=club.bob, result="win")
    await season.record(club.ann, club.cat, "win", LAID_UP, fallen="Axel")
    await club.bob.tap("Confirm", earlier)
    assert "misses 1 game" in await club.ann("campaign roster", player=club.ann)


async def test_every_waiting_result_can_be_reached_from_the_list(club, season):
    await club.cat("campaign join", characters="Hachi x30")
    await club.dan("campaign join", characters="Kuma x30")
    await club.cat("campaign record", opponent=club.dan, result="win")
    for _ in range(4):
        await club.ann("campaign record", opponent=club.bob, result="win")
    last = await club.bob.tap("More", await club.bob("campaign confirm"))
    assert "A win for Cat" in await club.dan.tap("Confirm", await club.bob.tap("Read 5", last))


async def test_a_friendly_asks_first_and_again_if_the_battle_has_moved_on(club, season):
    await season.battle("chat", "Axel", "Brad")
    oli = season.organiser
    asked = await club.refused(oli.tap("a friendly", await oli("campaign confirm")), "cannot be undone")
    await club.ann("battle concede")
    again = await club.refused(oli.tap("Make it", asked), "cannot be undone")
    club.store.db.execute("update events set at = at + 1")  # As when play is repeated after a restore.
    await club.refused(oli.tap("Make it", again), "out of date")
    await club.refused(oli._use(again, f"friendly:{club.stored.id}", None), "out of date")


async def test_a_manager_who_has_played_never_stands_in(club, season):
    await club.meg("campaign join", characters="Kaede")
    asked = await club.meg("campaign record", opponent=club.bob, result="win")
    await club.meg("campaign leave")
    await club.refused(club.meg.tap("Confirm", asked), "for an opponent")
    await club.refused(club.meg("campaign adjust", reason="Mine", fighter="Kaede", change="xp +9"), "Only")


@pytest.mark.parametrize(
    ("who", "answer", "told"),
    [
        ("bob", "Confirm", "A win for Oli over Bob"),
        ("meg", "Confirm", "A win for Oli over Bob"),
        ("oli", "Dispute", "That result is withdrawn"),
    ],
)
async def test_an_organiser_cannot_confirm_a_game_of_their_own_that_they_recorded(
    club, season, who, answer, told
):
    oli = club.oli = season.organiser
    await oli("campaign join", characters="Kaede")
    asked = await oli("campaign record", opponent=club.bob, result="win")
    refusal = await club.refused(oli.tap("Confirm", asked), "your own fighters took part")
    assert club.bob.mention in refusal and "withdraw it with Dispute" in refusal
    assert told in await getattr(club, who).tap(answer, asked)


async def test_an_organiser_confirms_a_game_of_their_own_that_the_opponent_recorded(club, season):
    await season.organiser("campaign join", characters="Kaede")
    assert "A win for Oli over Bob" in await season.record(club.bob, season.organiser, "loss")


@pytest.mark.parametrize("way_out", ["the opponent", "a stand-in", "a friendly"])
async def test_an_organiser_cannot_confirm_a_battle_of_their_own_that_they_ended(club, season, way_out):
    oli = season.organiser
    await oli("campaign join", characters="Kaede")
    await oli("battle new", game="karasudo", mode="table", campaign="Winter")
    await oli("battle join", side="Red", characters="Kaede")
    await oli("battle join", side="Blue", characters="Brad")
    ended = await oli("battle end", winner="Red")
    await club.refused(oli.tap("Confirm result", ended), "make it a friendly")
    if way_out == "a friendly":
        assert "does not count for Kaede and Brad" in await season.make_friendly()
    else:
        confirmer = club.bob if way_out == "the opponent" else club.meg
        assert "A win for Oli over Bob" in await confirmer.tap("Confirm result", ended)


async def test_a_manager_has_no_say_over_a_battle_that_they_played_for_a_friend(club, season):
    await season.battle("chat", "Axel", "Brad")
    stored = club.stored
    stored.battle.retired.append(club.meg.id)
    service = CampaignService(
        club.store, club.guild.id, stored.battle.campaign, Member(club.meg.id, "Meg", True), 0
    )
    assert service.organises
    with pytest.raises(Refusal, match="organiser"):
        results.check_confirmer(service, [club.bob.id], stored)
    with pytest.raises(Refusal, match="organiser"):
        results.make_friendly(service, stored, 1)


@pytest.mark.parametrize("result", ["win", "draw", "loss"])
@pytest.mark.parametrize("who", ["ann", "bob"])
async def test_whoever_is_pinged_may_confirm(club, season, result, who):
    asked = await season.organiser("campaign record", player=club.ann, opponent=club.bob, result=result)
    assert asked.pings == {club.ann.id, club.bob.id}
    await club.refused(club.cat.tap("Confirm", asked), "the organiser, Oli")
    assert "#3 A " in await getattr(club, who).tap("Confirm", asked)


@pytest.mark.parametrize(("conceding", "confirming"), [("cat", "ann"), ("ann", "cat")])
async def test_a_game_master_is_an_opponent(club, season, conceding, confirming):
    conceding, confirming = getattr(club, conceding), getattr(club, confirming)
    await club.ann("battle new", game="karasudo", mode="chat", campaign="Winter", gm=club.cat)
    await club.ann("battle join", side="Red", characters="Axel")
    await club.cat("battle join", side="Blue", characters="Okami")
    await club.ann("initiative")
    await club.cat("initiative")
    ended = await conceding("battle concede")
    await club.refused(conceding.tap("Confirm", ended), confirming.mention)
    assert f"for {confirming.mention} or a neutral organiser" in await club.bob("campaign confirm")
    assert "Axel: +1 experience" in await confirming.tap("Confirm", ended)


async def test_a_played_game_earns_what_a_recorded_one_does_and_points_to_its_log(club, season):
    await season.battle("chat", "Axel", "Brad")
    club.dice.load(10, 1)
    await club.ann("attack", attacker="Axel", target="Brad")
    club.dice.load(*NO_HARM)
    assert "Axel: +1 experience" in await club.bob.tap("Confirm result")
    assert f"/battle log number:{club.stored.id}" in await club.bob("campaign history")
    assert b'"battle"' not in await season.exported()


async def test_making_a_friendly_goes_in_the_history(club, season):
    await season.battle("chat", "Axel", "Brad")
    await club.ann("battle concede")
    await season.make_friendly()
    latest = (await club.bob("campaign history")).words.splitlines()[1]
    assert "A finished battle is made a friendly" in latest and "Axel and Brad" in latest and "Oli" in latest


async def test_a_fallen_namesake_is_asked_about(club, season):
    await club.cat("campaign join", characters="Axel, Kaede")
    game = {"opponent": club.ann, "result": "win"}
    await club.refused(club.cat("campaign record", **game, fallen="axel"), "Axel (Cat) or Axel (Ann)")
    assert "Axel (Ann)" in await club.cat.suggestions("campaign record", "fallen", opponent=club.ann.actor)
    asked = await club.cat("campaign record", **game, fallen="Axel (Cat), goro")
    assert "Cat fielded Axel and Kaede. Fallen: Axel\nAnn fielded Axel and Goro. Fallen: Goro" in asked
    told = await season.record(club.cat, club.ann, "win", DEAD, fallen="axel (ann)")
    assert "Axel (Ann): Recovery" in told and "Axel (Cat): +1" in told


async def test_each_option_suggests_the_right_players_fighters(club, season):
    await club.cat("campaign join", characters="Kaede")
    bob = {"opponent": club.bob.actor}
    assert await club.ann.suggestions("campaign record", "mine") == ["Axel", "Goro"]
    assert await club.ann.suggestions("campaign record", "theirs") == ["Brad", "Kuma", "Kaede"]
    assert await club.ann.suggestions("campaign record", "theirs", **bob) == ["Brad", "Kuma"]
    assert await club.cat.suggestions("campaign record", "fallen", **bob) == ["Kaede", "Brad", "Kuma"]
    assert await season.organiser.suggestions("campaign record", "mine", player=club.cat.actor) == ["Kaede"]


@pytest.mark.parametrize("typed", ["none", "None.", "nobody", "–"])
async def test_nobody_fell(club, season, typed):
    assert "Recovery" not in await season.record(club.ann, club.bob, "win", fallen=typed)


async def test_a_force_that_is_all_laid_up_is_told_who_and_the_cure(club, season):
    await season.record(club.ann, club.bob, "loss", LAID_UP * 2, fallen="Axel, Goro")
    await club.ann("battle new", game="karasudo", mode="chat", campaign="Winter")
    for attempt in (
        club.ann("campaign record", opponent=club.bob, result="win"),
        club.bob("campaign record", opponent=club.ann, result="win"),
        club.ann("battle join", side="Red", characters="All my fit fighters"),
    ):
        said = await club.refused(
            attempt, "Ann has no fit fighters. Recovering: Axel (misses 1 game) and Goro"
        )
        assert "/campaign join" in said
