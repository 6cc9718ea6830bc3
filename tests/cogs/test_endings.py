"""Ending a battle, reopening it, and battles that cannot be read."""

import zlib

import msgspec
import pytest

from tests.support.campaigns import DEAD, Season
from tests.support.karasudo import RED_FIRST, plain
from tests.support.stored import scores
from umpire.engine.state import BOT


def snapshot(battle):
    return msgspec.to_builtins(battle, enc_hook=lambda shared: shared.text) | {"names": None}


async def test_an_ended_battle_reopens_after_others_have_been_played(club):
    await club.table("karasudo", "Axel", "Brad")
    await club.ann("wound", character="Brad", amount=2)
    before, number = snapshot(club.battle), club.stored.id
    await club.meg("battle end")
    for _ in range(2):
        await club.cat("battle new", game="karasudo", mode="table")
        await club.refused(club.ann("battle reopen"), "already running")
        await club.cat("battle end")
    await club.refused(club.cat("battle reopen", number=number), "onlookers")
    elsewhere = club.ann.at(club.guild.create_text_channel("elsewhere"))
    await club.refused(elsewhere("battle reopen", number=number), "in this channel")
    await club.ann("battle reopen")
    assert snapshot(club.battle) == before
    await club.refused(club.ann("battle reopen"), "already running")
    await club.ann("battle end")
    await club.cat("battle reopen")
    assert club.stored.id == number + 2 and not club.battle.result


async def test_a_campaign_table_battle_with_no_roll_counts_as_a_draw(club):
    season = await Season(club).begin()
    await season.battle("table", "Axel", "Brad")
    await club.bob.tap("Confirm result", await club.ann("battle end"))
    assert scores(club)["Ann"] == scores(club)["Bob"] == (0, 1, 0)


async def test_a_manager_ends_a_battle_after_an_erasure(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    await club.bob.tap("Erase my data", await club.bob("privacy erase"))
    await club.refused(club.cat("battle end"), "onlookers")
    await club.meg("battle end")
    assert club.battle.result.winner is None


async def test_a_manager_cannot_escape_their_own_battle_with_a_draw(club):
    await club.muster("karasudo", "chat", "Axel", "Brad")
    await club.meg("battle join", side="Red", characters="Goro")
    for person in (club.ann, club.bob, club.meg):
        await person("initiative")
    await club.wait(hours=49)
    assert "Agree" in (await club.meg("battle end")).buttons and not club.battle.result


async def test_a_game_masters_next_wave_plays_on_after_an_erasure(club):
    await club.muster("karasudo", "chat", "Axel", "Brad", gm=club.bob)
    club.dice.load(*RED_FIRST)
    for person in (club.ann, club.bob):
        await person("initiative")
    await club.bob("wound", character="Brad", amount=6)
    await club.ann.tap("Erase my data", await club.ann("privacy erase"))
    await club.bob("battle join", side="Blue", characters="Kuma")
    assert club.model("Axel").player == BOT and club.battle.waiting_on() == {club.bob.id}


async def test_the_log_names_an_attacker_whose_name_begins_the_targets(club):
    await club.table("karasudo", plain("Spearman 1"), plain("Spearman 10"))
    await club.ann("attack", attacker="Spearman 1", target="Spearman 10", dice="5 2")
    entry = club.store.battles.events(club.stored.id)[-1].report.entries[0]
    assert entry.alone.startswith("Spearman 1 hits")


@pytest.mark.parametrize(
    ("damage", "error"), [(b"junk", zlib.error), (zlib.compress(b'{"game": 1}'), msgspec.ValidationError)]
)
async def test_a_battle_that_cannot_be_read_is_kept_set_aside_and_reopens_once_mended(club, damage, error):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    db, before, where = club.store.db, snapshot(club.battle), f"battle = 1 and depth = {club.stored.depth}"
    [good] = db.execute(f"select state from states where {where}").fetchone()
    db.execute(f"update states set state = ? where {where}", [damage])
    club.expected_errors = [error]
    await club.refused(club.ann("status"), "damaged")
    assert "set aside" in await club.ann("battle new", game="karasudo", mode="table")
    assert "No battle waits" in await club.ann("mygames")
    await club.ann("battle end")
    assert db.execute(f"select state from states where {where}").fetchone() == (damage,)
    db.execute(f"update states set state = ? where {where}", [good])
    await club.ann("battle reopen", number=1)
    assert snapshot(club.battle) == before and "1 battle waits" in await club.ann("mygames")


async def test_one_damaged_step_leaves_the_battle_and_the_rest_of_its_log(club):
    await club.table("karasudo", "Axel", "Brad")
    club.store.db.execute("update events set report = x'00' where step = 2")
    club.store.db.execute("update states set state = x'00' where depth = 2")
    club.expected_errors = [zlib.error]
    log = await club.ann("battle log")
    assert "damaged" in log and "joins Blue" in log
    await club.refused(club.ann("undo"), "damaged")
    await club.ann("wound", character="Brad")
    assert club.model("Brad").state.lost == 1


@pytest.mark.parametrize("answer", ["Agree", "Refuse"])
async def test_asking_to_reopen_leaves_the_later_battle_in_place_until_it_is_agreed(club, answer):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    await club.ann("battle concede")
    await club.cat("battle new", game="karasudo", mode="table")
    await club.cat("battle end")
    asked = await club.ann("battle reopen")
    assert "battle 1" in asked and club.stored.id == 2
    await club.cat("undo")
    await club.refused(club.bob.tap("Agree", asked), "already running")
    await club.cat("battle end")
    await club.restart()
    await club.bob.tap(answer, asked)
    assert (club.stored.id, bool(club.battle.result)) == ((1, False) if answer == "Agree" else (2, True))


async def test_a_lobby_that_was_ended_does_not_reopen_with_a_fighter_who_has_died_since(club):
    season = await Season(club).begin()
    await club.muster("karasudo", "chat", "Axel", "Brad", campaign="Winter")
    assert "counts for" not in await club.ann("battle end")
    assert "counts for" in await club.ann("battle reopen") and not club.battle.result
    await club.ann("battle end")
    await season.record(club.ann, club.bob, "loss", DEAD, fallen="Axel")
    for command in ("battle reopen", "undo"):
        await club.refused(club.ann(command), "moved on")


async def test_a_manager_who_plays_in_the_campaign_neither_umpires_nor_cuts_short_a_rivals_battle(club):
    season = await Season(club).begin()
    await club.meg("campaign join", characters="Kaede")
    await season.battle("chat", "Axel", "Brad")
    await club.refused(club.meg("wound", character="Axel", amount=9), "stake")
    await club.refused(club.meg("battle end"), "stake")
    await club.refused(club.meg.tap("Agree", await club.bob("wound", character="Axel")), "word of")
    await club.wait(hours=49)
    await club.refused(club.meg("battle end", winner="Blue"), "stake")
    await club.meg("battle end")
    assert club.battle.result.winner is None


async def test_no_thread_is_opened_for_a_campaign_that_has_since_ended_or_gone(club):
    season = await Season(club).begin()
    await club.table("karasudo", "Axel", "Brad")
    offer = await club.ann("battle new", game="karasudo", mode="chat", campaign="Winter")
    await season.end()
    await club.refused(club.ann.tap("thread", offer), "has ended")
    await season.organiser.tap("Delete", await season.organiser("campaign delete", campaign="Winter"))
    await club.refused(club.ann.tap("thread", offer), "not on this server")


@pytest.mark.parametrize("opponent", ["bob", "cat"])
async def test_a_table_battle_that_may_have_been_recorded_too_asks_before_it_counts(club, opponent):
    season = await Season(club).begin()
    await club.cat("campaign join", characters="Kaede")
    await season.battle("table", "Axel", "Brad")
    ended = await club.ann("battle end", winner="Red")
    await club.wait(hours=1)
    await season.record(club.ann, getattr(club, opponent), "win")
    if opponent == "bob":
        asked = await club.refused(club.bob.tap("Confirm result", ended), "same game")
        await club.bob.tap("Another game", asked)
        await club.refused(club.bob.tap("Another game", asked), "dealt with")
    else:
        await club.bob.tap("Confirm result", ended)
    assert scores(club)["Ann"] == (2, 0, 0)
