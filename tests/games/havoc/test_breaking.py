"""The break point."""

import pytest

from tests.games.havoc.support import GAME, PLAIN, chat, table
from tests.games.havoc.test_assault import ThreeSided
from umpire.store import codec


def force(name, size):
    return [f"{name}{letter}: {PLAIN}" for letter in "abcdefg"[:size]]


def lose(fight, name, letters):
    return [fight.wound(name + letter) for letter in letters][-1]


def test_five_of_seven_break_a_side_by_a_house_rule_and_the_rest_are_no_casualties():
    fight = chat(force("Red", 7), force("Blu", 7))
    lose(fight, "Blu", "abcd")
    assert not fight.battle.result
    did = lose(fight, "Blu", "e")
    assert did.kinds == ["eliminated", "side breaks", "victory"] and "the break point" in did.house
    assert did.fact("side breaks").values == {"side": "Blue", "lost": 5, "models": 7}
    assert fight.battle.result.winner == 0 and "house rule" in fight.battle.result.why
    assert not fight.state("Bluf").out


@pytest.mark.parametrize("begin", [table, lambda *forces: chat(*forces, break_point=0)])
def test_nobody_breaks_at_a_table_or_with_the_rule_off(begin):
    fight = begin(force("Red", 7), force("Blu", 7))
    lose(fight, "Blu", "abcdef")
    assert not fight.battle.result


def test_sides_that_reach_it_together_fight_on_until_one_is_worse_off():
    fight = chat(force("Red", 7), force("Blu", 7), break_point=0)
    lose(fight, "Red", "abcde")
    lose(fight, "Blu", "abcde")
    fight.battle.settings["break_point"] = 70
    fight.done()
    assert not fight.battle.result
    lose(fight, "Red", "f")
    assert fight.battle.result.winner == 1


def test_with_three_sides_the_broken_one_flees_and_the_others_fight_on():
    fight = ThreeSided(force("Red", 4), force("Blu", 1), force("Gre", 1), break_point=70)
    lose(fight, "Red", "abc")
    fled = fight.model("Redd")
    assert GAME.describe(fled.profile, fled.state) == "fled"
    assert (fight.battle.result, fight.able()) == (None, ["Blua"])
    assert [model.name for model in fight.battle.models if model.state.casualty] == ["Reda", "Redb", "Redc"]


@pytest.mark.parametrize(("older", "kept"), [(True, 0), (False, 70)])
def test_a_stored_battle_keeps_the_rule_that_it_began_under(older, kept):
    battle = chat(force("Red", 1), force("Blu", 1)).battle
    if older:
        del battle.settings["break_point"]
    assert codec.unpack(GAME, *codec.pack(battle, ())).settings["break_point"] == kept
