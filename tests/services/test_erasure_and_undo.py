"""An erasure closes undo, but does not make final an ending that one member could give alone."""

import zlib

import pytest

from tests.support.campaigns import Season
from tests.support.karasudo import RED_FIRST
from umpire.engine.state import BOT


async def erase(club, person):
    await person.tap("Erase my data", await person("privacy erase"))
    states = b"".join(zlib.decompress(blob) for (blob,) in club.store.db.execute("select state from states"))
    assert str(person.id).encode() not in states and b"Passer" not in states


@pytest.mark.parametrize("ending", ["end", "concede", "wound"])
async def test_a_table_battle_that_a_passer_by_ended_is_reopened_after_their_erasure(club, ending):
    passer = club.member("Passer")
    await club.table("karasudo", "Axel", "Brad")
    await passer("battle join", side="Blue", characters="Kuma")
    if ending == "wound":
        await passer("wound", character="Axel", amount=6)
    else:
        await passer(f"battle {ending}", **({"side": "Red"} if ending == "concede" else {}))
    assert club.battle.result
    await erase(club, passer)
    await club.restart()
    assert "Undone: #" in await club.ann("battle reopen")
    assert not club.battle.result and [model.name for model in club.battle.models] == ["Axel", "Brad"]
    assert club.model("Axel").fights
    await club.refused(club.ann("undo"), "nothing to undo")
    assert "Brad" in await club.ann("wound", character="Brad", amount=1)


async def test_it_is_reopened_after_two_erasures_and_a_later_battle(club):
    passer = club.member("Passer")
    await club.table("karasudo", "Axel", "Brad")
    for person, name in ((club.cat, "Goro"), (passer, "Kuma")):
        await person("battle join", side="Blue", characters=name)
    await passer("battle end")
    first = club.stored.id
    await erase(club, passer)
    await erase(club, club.cat)
    await club.dan("battle new", game="karasudo", mode="table")
    await club.dan("battle end")
    await club.ann("battle reopen")
    assert club.stored.id == first and not club.battle.result


async def test_the_bot_takes_over_in_a_chat_battle_that_was_ended_early_and_is_reopened(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    await club.meg("battle end")
    await erase(club, club.bob)
    await club.ann("battle reopen")
    assert not club.battle.result and club.model("Brad").player == BOT


async def test_a_chat_battle_that_was_conceded_stays_over(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    await club.ann("battle concede")
    await erase(club, club.bob)
    await club.refused(club.ann("battle reopen"), "can no longer be undone")


async def test_a_campaign_defeat_does_not_become_a_win_when_the_winner_is_erased(club):
    await (await Season(club).begin()).battle("chat", "Axel", "Brad")
    await club.meg("battle end", winner="Blue")
    await erase(club, club.bob)
    await club.refused(club.ann("battle reopen"), "can no longer be undone")
