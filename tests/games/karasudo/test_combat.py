"""Attacks. Axel and Brad are alike, so with an Axe a hit does the gap between the two dice, plus one."""

import pytest

from tests.support.karasudo import PLAIN, RED_FIRST
from tests.support.skirmish import Skirmish


@pytest.fixture
def duel():
    return Skirmish("karasudo", "Axel", "Brad")


@pytest.mark.parametrize(
    ("dice", "options", "damage"),
    [
        ("6 7", {}, 0),
        ("10 7", {}, 4),
        ("6 7", {"modifiers": "charge"}, 1),
        ("10 7", {"modifiers": "+1"}, 5),
        ("8 7", {"modifiers": "+2"}, 4),
        ("10 7", {"modifiers": "target −1"}, 5),
        # Brawl +1 takes the place of Melee +2, and the Axe's 2 is lost.
        ("10 7", {"modifiers": "unarmed"}, 1),
        ("10 7", {"weapon": "unarmed"}, 1),
        ("10 7", {"weapon": "fists"}, 1),
        ("10 7", {"modifiers": "charge, unarmed"}, 2),
    ],
)
def test_damage(duel, dice, options, damage):
    duel.attack("Axel", "Brad", dice, **options)
    assert duel.state("Brad").lost == damage


@pytest.mark.parametrize(("ties_hit", "damage", "house"), [("no", 0, []), ("yes", 2, ["a tie hits"])])
def test_a_tie_misses_unless_the_house_says_so(ties_hit, damage, house):
    game = Skirmish("karasudo", [f"Rin: {PLAIN} Sword +2"], [f"Ox: {PLAIN}"], ties_hit=ties_hit)
    assert game.attack("Rin", "Ox", "5 5").house == house
    assert game.state("Ox").lost == damage


def test_brawling_is_offered_to_an_armed_model():
    game = Skirmish("karasudo", "Axel", "Brad", "chat", dice=RED_FIRST)
    assert "brawl" in [order.action for order in game.legal("Axel")]
    game.act("Axel", "brawl", "Brad", dice=(10, 7))
    assert game.state("Brad").lost == 1


def test_a_lost_shield_does_not_count(duel):
    assert duel.act("Brad", "lose shield").kinds == ["lose shield"]
    duel.attack("Axel", "Brad", "10 7")
    assert duel.state("Brad").lost == 5


def test_a_shield_is_slung_only_while_the_last_blow_was_two_handed():
    game = Skirmish("karasudo", [f"Rin: {PLAIN} Shield +1, Knife +1, Spear +3"], [f"Ox: {PLAIN} H50"])
    game.attack("Rin", "Ox", "5 4", weapon="spear")
    assert game.attack("Ox", "Rin", "5 4").house == ["no shield after a two-handed blow"]
    assert game.state("Rin").lost == 1
    assert game.attack("Rin", "Ox", "5 4").fact("attack").values["weapon"] == "Knife"
    assert game.attack("Ox", "Rin", "5 4").house == []
    assert game.state("Rin").lost == 1


def test_a_shot_is_a_house_rule_and_meets_declared_cover():
    game = Skirmish("karasudo", "Suzume", "Brad")
    game.act("Brad", "cover")
    assert game.attack("Suzume", "Brad", "5 5", weapon="bow").house == ["shooting", "cover"]
    assert game.state("Brad").lost == 2
    game.move("Brad")
    assert game.attack("Suzume", "Brad", "5 5", weapon="bow").house == ["shooting"]
    assert game.state("Brad").lost == 2 + 3


def test_at_no_health_a_model_is_down_by_a_house_rule_and_the_battle_won(duel):
    assert duel.attack("Axel", "Brad", "10 7").house == []
    last = duel.attack("Axel", "Brad", "10 7")
    assert (last.kinds, last.house) == (["attack", "victory"], ["down at 0 Health"])
    assert duel.state("Brad").out and duel.battle.result.winner == 0
