"""Consent shows what is agreed to, and comes from whoever it costs."""

import pytest

from tests.support.campaigns import Season
from tests.support.karasudo import PLAIN, RED_FIRST, plain
from umpire.engine.state import BOT


async def with_a_third(club, side):
    """Cat joins Ann and Bob on this side. Red has the first turn."""
    await club.muster("karasudo", "chat", "Axel", "Brad")
    await club.cat("battle join", side=side, characters="Goro")
    club.dice.load(10, 1, *[5] * (side == "Green"))
    for person in (club.ann, club.bob, club.cat):
        await person("initiative")


async def test_a_late_join_shows_the_very_profile_that_would_join(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    await club.register(club.ann, "karasudo", ["Lookout: V15 A15 W15 Aw12 S1"])
    for command, side in (("battle join", "Red"), ("battle bot", "Green")):
        asked = await club.ann(command, side=side, characters="Lookout x2")
        assert "V15 A15" in asked and "2 models, 116 points" in asked and "Agree" in asked.buttons


async def test_a_request_too_long_for_a_message_comes_whole_as_a_file(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    names = [f"Ronin {number}" for number in range(40)]
    await club.register(club.ann, "karasudo", plain(*names))
    asked = await club.ann("battle join", side="Red", characters=", ".join(names))
    assert all(f"{name}: {PLAIN}" in asked.files["request.txt"].decode() for name in names)


async def test_a_free_bonus_needs_the_targets_word(club):
    await with_a_third(club, "Green")
    asked = await club.ann("attack", attacker="Axel", target="Brad", modifiers="+20")
    assert asked.pings == {club.bob.id}
    await club.refused(club.cat.tap("Agree", asked), "a player of Blue")


@pytest.mark.parametrize("asker", ["ann", "bob"])
@pytest.mark.parametrize("command", ["battle bot", "wound", "battle remove"])
async def test_neither_teammate_nor_opponent_answers_for_a_players_models(club, asker, command):
    await with_a_third(club, "Red")
    asker, other = (club.ann, club.bob) if asker == "ann" else (club.bob, club.ann)
    options = {"side": "Red", "player": club.cat} if command == "battle bot" else {"character": "Goro"}
    asked = await asker(command, **options)
    assert asked.pings == {club.cat.id}
    await club.refused(other.tap("Agree", asked), club.cat.mention)
    await club.cat.tap("Agree", asked)
    goro = [(model.player, model.state.lost) for model in club.battle.models if model.name == "Goro"]
    assert goro == {"battle bot": [(BOT, 0)], "wound": [(club.cat.id, 1)], "battle remove": []}[command]


async def test_a_concession_is_taken_back_only_with_the_winners_word(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    await club.ann("battle concede")
    for command in ("undo", "battle reopen"):
        asked = await club.ann(command)
        assert club.battle.result and asked.pings == {club.bob.id}
    await club.bob.tap("Agree", asked)
    assert not club.battle.result


@pytest.mark.parametrize("erases", [False, True])
async def test_a_manager_who_hands_over_a_fighter_before_ready_is_no_umpire(club, erases):
    await Season(club).begin()
    await club.meg("campaign join", characters="Kaede")
    await club.meg("battle new", game="karasudo", mode="chat", campaign="Winter")
    await club.meg("battle join", side="Red", characters="Kaede")
    await club.bob("battle join", side="Blue", characters="Brad")
    await club.cat.tap("Agree", await club.meg("battle handover", member=club.cat))
    if erases:
        await club.meg.tap("Erase my data", await club.meg("privacy erase"))
    for person in (club.bob, club.cat):
        await person("initiative")
    await club.refused(club.meg("wound", character="Brad"), "onlookers")


async def test_models_go_to_the_game_master_only_with_the_other_sides_word(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST, gm=club.cat)
    asked = await club.cat.tap("Agree", await club.ann("battle handover", member=club.cat))
    assert club.model("Axel").player == club.ann.id and asked.pings == {club.bob.id}


async def test_every_term_is_on_the_card_before_ready(club):
    await Season(club).begin()
    await club.meg("houserule set", game="karasudo", setting="ties_hit", value="yes")
    lobby = await club.muster("karasudo", "chat", "Axel", "Brad", pace=1, campaign="Winter", gm=club.cat)
    assert "Ready" in lobby.buttons
    assert all(
        term in lobby.card for term in ("1 hour a turn", "Winter", "Game master: Cat", "ties_hit = yes")
    )


async def test_a_passer_by_joins_a_running_table_only_on_a_players_word(club):
    await club.table("karasudo", "Axel", "Brad")
    await club.ann("wound", character="Brad")
    asked = await club.cat("battle join", side="Red", characters="Goro")
    assert asked.pings == {club.ann.id, club.bob.id}
    await club.refused(club.cat("battle end"), "onlookers")
    await club.refused(club.dan.tap("Agree", asked), "a player")
    await club.bob.tap("Agree", asked)
    assert club.model("Goro").player == club.cat.id


async def test_a_model_is_removed_by_its_whole_name_alone(club):
    await club.table("karasudo", plain("Hana", "Hanako"), "Brad")
    await club.ann("battle remove", character="hana")
    await club.refused(club.ann("battle remove", character="hana"), "Did you mean Hanako?")


@pytest.fixture
async def asked(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    return await club.ann("wound", character="Brad")


def as_it_is_now(club, said):
    return next(it for it in club.cat.messages() if it.message.id == said.message.id)


@pytest.mark.parametrize(("answer", "told"), [("Agree", "your request is agreed"), ("Refuse", "says no")])
async def test_whoever_asks_is_pinged_with_the_answer_and_the_request_stays(club, asked, answer, told):
    said = await club.bob.tap(answer, asked)
    assert said.pings == {club.ann.id} and told in said.words and not said.private
    request = as_it_is_now(club, asked)
    assert request.verdict == asked.verdict and not request.controls and "lapsed" not in request


async def test_a_request_that_is_withdrawn_pings_nobody(club, asked):
    said = await club.ann.tap("Refuse", asked)
    assert said.verdict == asked.verdict and "withdrawn" in said and not said.controls
    assert not said.result.followups
    await club.ann("done")
    assert "lapsed" not in as_it_is_now(club, asked)


async def test_a_request_loses_its_buttons_as_it_lapses(club, asked):
    await club.ann("done")
    request = as_it_is_now(club, asked)
    assert request.verdict == asked.verdict and "has lapsed" in request and not request.controls


@pytest.mark.parametrize("answer", ["Agree", "Refuse"])
async def test_a_request_from_before_a_restart_loses_its_buttons_when_pressed_too_late(club, asked, answer):
    await club.restart()
    await club.ann("done")
    await club.refused(club.bob.tap(answer, asked), "has lapsed")
    assert not as_it_is_now(club, asked).controls
