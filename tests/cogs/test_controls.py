"""Buttons and menus: old ones, half-made choices, and restarts."""

import sqlite3
from contextlib import closing

import msgspec
import pytest

from tests.support.karasudo import RED_FIRST, plain
from umpire.errors import Refusal
from umpire.roster import forces
from umpire.store import database
from umpire.store.roster import Owner


async def test_a_second_tap_on_one_button_is_told_so_privately(club):
    await club.chat("karasudo", "Axel", "Kuma", RED_FIRST)
    card = club.ann.latest
    await club.ann.tap("Attack Kuma", card)
    rolled = club.dice.rolled
    await club.refused(club.ann.tap("Attack Kuma", card), "out of date")
    assert club.dice.rolled == rolled


async def next_round(club):
    await club.ann("initiative")


async def act_and_undo(club):
    await club.ann("move", character="Axel")
    await club.ann("undo")


async def new_battle(club):
    await club.ann("battle end")
    await club.table("karasudo", "Axel", "Brad")
    await club.ann("initiative")
    await club.ann("attack", attacker="Axel", target="Brad", dice="1 9")


@pytest.mark.parametrize("since", [next_round, act_and_undo, new_battle])
async def test_an_old_button_changes_nothing_and_offers_the_present_ones(club, since):
    await club.table("karasudo", "Axel", "Brad")
    await club.ann("initiative")
    old = await club.ann("attack", attacker="Axel", target="Brad", dice="1 9")
    await since(club)
    offered = await club.refused(club.ann.tap("Roll", old), "out of date")
    assert "Brad takes 1" in await club.ann.tap("Wound", await club.ann.tap("Brad", offered))


async def test_a_half_made_choice_outlives_a_restart_and_three_days(club):
    await club.chat("karasudo", "Axel, Goro", "Brad", RED_FIRST)
    chosen = await club.ann.tap("Goro")
    await club.restart()
    await club.wait(hours=72)
    club.dice.load(5, 4)
    assert "Naginata" in await club.ann.tap("Attack Brad", chosen)


async def test_a_box_that_was_open_at_a_restart_still_works(club):
    opened = await club.ann("character import", game="karasudo")
    await club.restart()
    assert "1 character registered" in await club.ann.fill(opened, plain("Rin")[0])


async def test_lobby_buttons_outlive_other_players_but_ready_not_a_change_of_forces(club):
    lobby = await club.ann("battle new", game="karasudo", mode="chat")
    await club.ann.tap("Crow Company", lobby)
    await club.refused(club.ann.tap("Crow Company", lobby), "out of date")
    both = await club.bob.tap("Crow Company", lobby)
    assert club.battle.sides == ["Crow Company", "Crow Company 2"]
    assert "Ready" not in lobby.buttons
    changed = await club.bob("battle join", side="Crow Company 2", characters="Brad")
    await club.refused(club.ann.tap("Ready", both), "out of date")
    both = changed
    await club.ann.tap("Ready", both)
    assert "Round 1" in await club.bob.tap("Ready", both)


async def test_own_characters_join_through_a_box(club):
    await club.register(club.ann, "karasudo", plain("Rin", "Ren"))
    await club.ann("battle new", game="karasudo", mode="chat")
    card = (await club.ann.fill(await club.ann.tap("My own"), "Mine", "rin x2, ren")).card
    assert all(f"• {name}:" in card for name in ("Rin 1", "Rin 2", "Ren"))


async def test_an_opponent_looking_at_the_card_does_not_move_it(club):
    await club.chat("karasudo", "Axel, Goro", "Brad", RED_FIRST)
    card = club.ann.latest
    assert (await club.bob.tap("Goro", card)).private
    assert club.ann.latest.controls == card.controls
    await club.refused(club.bob.tap("Attack Brad", card), "one of your own")


async def test_a_wound_at_a_table_is_two_taps(club):
    await club.table("karasudo", "Axel", "Brad")
    await club.ann("status")
    await club.ann.tap("Brad")
    assert "Brad takes 4" in await club.ann.tap("Wound by 4")


async def test_undoing_the_last_blow_brings_everything_back(club):
    await club.table("karasudo", "Axel", "Okami")
    await club.ann("initiative", dice="10 1")
    before = club.battle
    ended = await club.ann("attack", attacker="Axel", target="Okami", dice="10 1")
    assert "Victory" in ended
    assert "Undone: #5 (Axel hits with Axe: Okami takes" in await club.ann.tap("Undo", ended)
    assert msgspec.to_builtins(club.battle, enc_hook=id) == msgspec.to_builtins(before, enc_hook=id)
    assert "led by Okami" in await club.ann("status")
    assert "Ann undid 1 step" in await club.ann("battle log")


async def test_undo_goes_back_fifty_steps(club):
    await club.table("karasudo", "Axel", "Brad")
    for _ in range(52):
        await club.ann("move", character="Axel")
    for _ in range(50):
        assert "Undone" in await club.ann("undo")
    await club.refused(club.ann("undo"), "50 steps")


@pytest.mark.parametrize("dice", ["10 7", "10,7", "0 7", " 10 , 7 "])
async def test_table_dice_as_people_type_them(club, dice):
    await club.table("karasudo", "Axel", "Brad")
    assert "2 of 6 Health left" in await club.ann("attack", attacker="Axel", target="Brad", dice=dice)


@pytest.mark.parametrize(
    ("dice", "why"),
    [
        ("11 7", "“11” is not a face of the d10"),
        ("10", "Still to roll: 1 d10 for the defence"),
        ("10 7 3", "takes 2 dice"),
        ("ten 7", "“ten”"),
        ("-1 7", "“-1”"),
    ],
)
async def test_wrong_table_dice_record_nothing(club, dice, why):
    await club.table("karasudo", "Axel", "Brad")
    await club.refused(club.ann("attack", attacker="Axel", target="Brad", dice=dice), why)


async def test_the_rest_of_a_roll_goes_in_a_box(club):
    await club.table("karasudo", "Axel", "Brad")
    short = await club.ann("attack", attacker="Axel", target="Brad", dice="10", note="Hah!")
    await club.restart()
    box = await club.ann.tap("Enter dice", short)
    assert box.box["components"][0]["component"]["value"].split() == ["10"]
    said = await club.ann.fill(box, "10 7")
    assert "2 of 6 Health left" in said and "Hah!" in said and not said.private


async def test_a_restored_backup_gives_no_old_control_a_new_meaning(club, tmp_path):
    await club.table("karasudo", "Axel", "Brad")
    database.backup(club.path, tmp_path / "copy.db")
    blow = await club.ann("attack", attacker="Axel", target="Brad", dice="1 9")
    short = await club.ann("attack", attacker="Axel", target="Brad", dice="10")
    step = club.stored.step
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        copy.backup(club.store.db.conn)
    await club.restart()
    await club.wait(hours=1)
    await club.bob("attack", attacker="Brad", target="Axel", dice="1 9")
    await club.bob("attack", attacker="Brad", target="Axel", dice="10")
    assert club.stored.step == step
    await club.refused(club.ann.tap("Roll", blow), "out of date")
    await club.refused(club.ann.tap("Enter dice", short), "expired")


async def test_a_draft_opens_only_in_its_own_channel(club):
    draft = club.store.drafts.put(Owner(1, 2), 3, "words", 0)
    assert club.store.drafts.get(draft, 3, str, 0) == "words"
    with pytest.raises(Refusal):
        club.store.drafts.get(draft, 4, str, 0)


async def test_an_old_force_menu_brings_the_force_that_it_names(club, monkeypatch):
    lobby = await club.ann("battle new", game="karasudo", mode="chat")
    reordered = forces.ready_made(club.stored.game)[::-1]
    monkeypatch.setattr(forces, "ready_made", lambda game: reordered)
    await club.ann.tap("Crow Company", lobby)
    assert club.battle.sides == ["Crow Company"] and club.model("Axel")


async def test_the_card_of_the_latest_step_is_live_whichever_arrives_last(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    stored = club.stored
    late = stored.card + 1
    assert club.store.battles.swap_card(stored.id, stored.step - 1, late) == late
    assert club.stored.card == stored.card


async def test_the_second_to_pick_a_side_is_asked(club):
    lobby = await club.ann("battle new", game="karasudo", mode="chat", scenario="shrine")
    first, second = club.battle.sides
    await club.ann.tap(first, lobby)
    asked = await club.refused(club.bob.tap(first, lobby), "has just been taken")
    await club.bob.tap(f"Take {second}", asked)
    await club.cat.tap("Share it", await club.cat.tap(first, lobby))
    assert [club.battle.sides_of(person.id) for person in (club.ann, club.bob, club.cat)] == [{0}, {1}, {0}]


@pytest.mark.parametrize("side", ["Blues", "Blue", "Bleu"])
async def test_the_bot_finds_a_name_for_its_side(club, side):
    await club.ann("battle new", game="karasudo", mode="chat")
    await club.ann("battle join", side=side, characters="Axel")
    await club.ann.tap("Umpire plays the other side")
    assert len(club.battle.sides_fighting()) == 2


async def test_standing_orders_unfold_from_one_entry(club):
    card = await club.ann.tap("More", await club.chat("havoc", "Champion", "Ogre", (6, 1)))
    assert not any(label.startswith("Attack dice") for label in card.options)
    unfolded = await club.ann.tap("Standing orders…", card)
    assert "new standing order" in await club.ann.tap("Attack dice", unfolded)
