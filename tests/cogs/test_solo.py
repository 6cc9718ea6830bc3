"""Battles against the bot."""

import pytest

from cogs.ui.cards import chat_reply
from tests.cogs.test_whole_battles import play_to_a_result
from tests.support.karasudo import BLUE_FIRST, RED_FIRST
from tests.support.stored import facts, winner
from umpire.engine.state import BOT
from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made

MISSES = (1, 10) * 2


async def against_the_bot(club, mine, its, dice, mode="chat"):
    await club.ann("battle new", game="karasudo", mode=mode)
    await club.ann("battle join", side="Red", characters=mine)
    await club.ann("battle bot", side="Blue", characters=its)
    club.dice.load(*dice)
    return await club.ann("initiative")


def attacks(club):
    """Who made each attack of the latest step."""
    return sorted(club.battle.model(fact.actor).name for fact in facts(club) if fact.kind == "attack")


@pytest.mark.parametrize("key", GAMES)
async def test_a_whole_fight_from_help_by_buttons(club, key):
    await club.ann("help")
    await club.ann.tap("Fight the bot")
    await club.ann.tap(GAMES[key].title)
    await play_to_a_result(club)


@pytest.mark.parametrize("key", GAMES)
async def test_it_brings_a_force_to_match_and_fights_with_no_map(club, key):
    await club.ann("battle new", game=key, mode="chat")
    await club.ann.tap(ready_made(GAMES[key])[0].title)
    await club.ann.tap("Umpire plays the other side")
    assert 0.5 <= len(club.battle.fighting_models(1)) / len(club.battle.fighting_models(0)) <= 2
    await club.ann.tap("Ready")
    for _ in range(12):
        if not any(event.user == BOT for event in club.store.battles.events(club.stored.id)):
            await club.ann("done")
    assert any(event.user == BOT for event in club.store.battles.events(club.stored.id))
    await play_to_a_result(club)


@pytest.mark.parametrize(("mine", "fewest", "most"), [("Axel", 1, 1), ("Axel x12", 10, 15)])
async def test_its_force_grows_with_the_opposition(club, mine, fewest, most):
    await club.ann("battle new", game="karasudo", mode="table")
    await club.ann("battle join", side="Red", characters=mine)
    await club.ann("battle bot", side="Blue")
    assert fewest <= len(club.battle.fighting_models(1)) <= most


async def test_its_turn_is_one_step_and_is_told_under_the_players_own(club):
    await against_the_bot(club, "Axel", "Brad, Kuma", RED_FIRST)
    step, seen = club.stored.step, len(club.ann.messages())
    club.dice.load(*MISSES * 2, *RED_FIRST)
    await club.ann("done")
    [reply] = club.ann.messages()[seen:]
    assert reply.verdict == "Axel is done"
    assert attacks(club) == ["Brad", "Brad", "Kuma", "Kuma"] and club.battle.round == 2
    assert "Brad attacks Axel" in reply.words and "Kuma attacks Axel" in reply.words
    assert club.stored.step == step + 2
    assert not reply.pings and reply.buttons


async def test_it_says_how_it_stands_before_the_first_card_and_only_for_its_own(club):
    await club.ann("battle new", game="samurai", mode="chat")
    await club.ann("battle join", side="Red", characters="Porter, Firebrand")
    await club.ann("battle bot", side="Blue", characters="Gunner x2, Benkei")
    club.dice.load(1)
    begun = await club.ann("initiative")
    assert begun.verdict == "Card 1 is red: Red to act"
    assert "Gunner 1, Gunner 2 and Benkei ▸ Stands still" in begun
    assert "Gunner 1 and Gunner 2 ▸ Watch: on" in begun
    assert not any(model.declared or model.standing_orders for model in club.battle.fighting_models(0))


async def test_a_lone_player_undoes_back_past_its_turn(club):
    await against_the_bot(club, "Axel", "Brad", RED_FIRST)
    await club.ann("done")
    assert "Umpire’s turn, and #" in await club.ann("undo")
    assert (club.condition("Axel"), club.able(), club.battle.round) == ("6 of 6 Health left", ["Axel"], 1)


async def test_a_restart_neither_loses_nor_repeats_its_turn(club, monkeypatch):
    async def cut_short(*given):
        for result in ():
            yield result

    with monkeypatch.context() as dying:
        dying.setattr(chat_reply, "play_bots_turns", cut_short)
        await against_the_bot(club, "Axel", "Brad", (*BLUE_FIRST, *MISSES))
    step = club.stored.step
    for _ in range(2):
        await club.restart()
        assert (club.stored.step, club.able()) == (step + 1, ["Axel"])
    assert club.ann.latest.pings == {club.ann.id}


async def test_it_plays_at_a_table_too(club):
    await against_the_bot(club, "Axel", "Brad", (*BLUE_FIRST, *MISSES), mode="table")
    assert attacks(club) == ["Brad", "Brad"]


async def test_it_stands_in_for_a_player_but_never_for_everyone(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    await club.meg.tap("Agree", await club.ann("battle bot", side="Blue"))
    assert club.model("Brad").player == BOT
    await club.refused(club.ann("battle bot", side="Red"), "playing alone")
    await club.refused(club.cat("battle bot", side="Green"), "onlookers")


async def test_it_never_plays_on_alone(club):
    await against_the_bot(club, "Axel", "Brad", RED_FIRST)
    await club.ann("battle bot", side="Green", characters="Kuma")
    assert "only Umpire is left" in await club.ann("battle concede")


async def test_a_long_turn_keeps_who_struck_and_how_it_ended(club):
    await against_the_bot(club, "Axel x2", "Brad x60", RED_FIRST)
    await club.ann("done")
    if club.able():
        await club.ann("done")
    last = club.ann.latest
    assert winner(club) == "Blue" and club.battle.result.why in last.words
    assert "cuts down Axel 1" in last.words and "cuts down Axel 2" in last.words


async def test_a_lost_reply_does_not_stop_its_turn(club):
    await against_the_bot(club, "Axel", "Brad", (*RED_FIRST, *MISSES, *RED_FIRST))
    club.env.inject_error("POST", "/interactions/*/callback", status=503)
    await club.ann("done")
    assert club.battle.round == 2
    assert attacks(club) == ["Brad", "Brad"]
    assert "Brad attacks Axel" in club.ann.latest.words


async def test_it_takes_the_scenarios_force_against_the_scenarios_force(club):
    await club.ann("battle new", game="samurai", mode="chat", scenario="gate")
    await club.ann.tap("Raiders")
    full = await club.ann.tap("Umpire plays the other side")
    assert "Benkei" in full and "Takeda" not in full and not full.options


async def test_an_erasure_never_leaves_it_playing_itself(club):
    await club.muster("karasudo", "chat", "Axel", "Brad")
    await club.cat("battle join", side="Red", characters="Goro")
    club.dice.load(*RED_FIRST)
    for person in (club.ann, club.bob, club.cat):
        await person("initiative")
    await club.cat("battle concede")
    await club.bob("battle bot", side="Blue")
    await club.ann.tap("Erase my data", await club.ann("privacy erase"))
    assert club.battle.result.why == "only Umpire is left to play"


async def test_its_garrison_does_not_pace_to_and_fro(club):
    await club.ann("help")
    await club.ann.tap("Fight the bot")
    await club.ann.tap("Samurai", menu="Or choose")
    for label in ("The Castle Gate", "Hard", "Start"):
        await club.ann.tap(label)
    for _ in range(10):
        await club.ann("done")
        for model in club.battle.fighting_models(1):
            assert len(model.trail) < 3 or len(set(model.trail)) == len(model.trail), model.name


async def test_it_leaves_every_other_one_figure_card_to_a_person_on_its_side(club):
    await club.meg("houserule set", game="samurai", setting="card_activates", value="figure")
    await club.ann("battle new", game="samurai", mode="chat")
    await club.ann("battle join", side="Red", characters="Musashi")
    await club.ann("battle bot", side="Red", characters="Porter x3")
    await club.ann("battle bot", side="Blue", characters="Benkei")
    club.dice.load(*[1] * 40)
    await club.ann("initiative")
    assert club.battle.round == 2 and "Musashi" in club.able()
