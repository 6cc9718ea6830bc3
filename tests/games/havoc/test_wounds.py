"""The printed rules, as used by those who play from the book."""

import pytest

from tests.games.havoc.support import table
from tests.support.skirmish import refused
from umpire.dice.sources import MoreDice, RandomDice
from umpire.games.havoc.combat import mad
from umpire.games.havoc.rolls import Lucky13, Score
from umpire.games.havoc.state import State
from umpire.games.havoc.wounds import reduced


@pytest.fixture
def fight():
    return table("Champion, Ensign, Pikeman", "Ogre")


@pytest.mark.parametrize(("last", "kind"), [(1, "wound"), (2, "eliminated")])
def test_the_death_roll_kills_on_13(fight, last, kind):
    fight.wound("Champion", dice="5")
    second = fight.wound("Champion", dice=f"6 5 {last}")
    assert fight.state("Champion") == State(2, out=kind == "eliminated")
    assert second.fact(kind).dice == [6, 5, last] and not second.house


def test_an_added_6_explodes_too_and_is_asked_for(fight):
    with pytest.raises(MoreDice, match=r"1 d6 .* Death .* Champion"):
        fight.wound("Champion", dice="6 6")
    assert fight.wound("Champion", dice="6 6 1").kinds == ["eliminated"]


@pytest.mark.parametrize(("roll", "result"), [(Lucky13(1), True), (Lucky13(200), True), (Score(12), 12)])
def test_a_roll_ends_even_if_every_die_is_a_6(roll, result):
    assert RandomDice(lambda sides: 6).roll(roll, "") == result


@pytest.mark.parametrize(("wounds", "weakened"), [(2, [3, 2, 0, 1]), (30, [1, 1, 0, 1])])
def test_non_lethal_wounds_pile_up_and_weaken(fight, wounds, weakened):
    fight.wound("Champion", wounds, "non lethal")
    assert (fight.state("Champion"), fight.dice.rolled) == (State(wounds), 0)
    own = fight.model("Champion").profile
    assert [reduced(n, wounds) for n in (own.mov, own.mad, own.rat, own.rdf)] == weakened


def test_the_banner_is_added_before_the_wounds(fight):
    ensign = fight.model("Ensign").profile
    assert [mad(ensign, State(wounds), banner=1) for wounds in range(4)] == [3, 2, 1, 1]


def test_augmentation_has_no_house_limit_and_a_token_is_banned(fight):
    with refused("Death roll"):
        fight.wound("Ogre", modifiers="token")
    augmented = fight.wound("Ogre", modifiers="augment 3", dice="4 4 4 1")
    assert fight.state("Ogre").out and not augmented.house


def test_several_wounds_each_roll_until_one_kills(fight):
    fight.wound("Champion", 5, dice="1, 2 2, 5 5 3")
    assert fight.state("Champion") == State(3, out=True)
    assert fight.heal("Champion").kinds == ["heal"] and fight.state("Champion") == State(2)
    fight.heal("Champion", 9)
    with refused("unhurt"):
        fight.heal("Champion")


def test_a_model_without_the_trait_falls_at_once(fight):
    assert fight.wound("Pikeman").fact("eliminated").target == fight.model("Pikeman").id
    assert fight.state("Pikeman").out
    fight.heal("Pikeman")
    assert fight.state("Pikeman") == State()
