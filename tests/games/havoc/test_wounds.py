"""The printed rules, as used by those who play from the book."""

import pytest

from umpire.dice.sources import RandomDice
from umpire.games.havoc.rolls import Lucky13, Score


@pytest.fixture
async def ann(club):
    await club.table("havoc", "Champion, Ensign, Pikeman", "Ogre")
    return club.ann


@pytest.mark.parametrize(("dice", "condition"), [("6 5 1", "2 Wounds"), ("6 5 2", "eliminated")])
async def test_the_death_roll_kills_on_13(club, ann, dice, condition):
    await ann("wound", character="Champion", dice="5")
    said = await ann("wound", character="Champion", dice=dice)
    assert club.condition("Champion") == condition
    assert condition in said.verdict and f"🎲{dice}" in said and "house" not in said


async def test_an_added_6_explodes_too_and_is_asked_for(club, ann):
    assert "1 d6 for the Death roll against Champion" in await ann("wound", character="Champion", dice="6 6")
    assert "= 13, Lucky 13" in await ann("wound", character="Champion", dice="6 6 1")


@pytest.mark.parametrize(("roll", "result"), [(Lucky13(1), True), (Lucky13(200), True), (Score(12), 12)])
def test_a_roll_ends_even_if_every_die_is_a_6(roll, result):
    assert RandomDice(lambda sides: 6).roll(roll, "") == result


@pytest.mark.parametrize(
    ("wounds", "shown"), [(2, "MOV 3, MAD 2, RAT 0, RDF 1"), (30, "MOV 1, MAD 1, RAT 0, RDF 1")]
)
async def test_non_lethal_wounds_pile_up_and_weaken(club, ann, wounds, shown):
    await ann("wound", character="Champion", amount=wounds, modifiers="non lethal")
    assert club.dice.rolled == 0
    assert f"Champion: {wounds} Wounds, {shown}" in await ann("status")


async def test_the_banner_is_added_before_the_wounds(ann):
    await ann("wound", character="Ensign", amount=2, modifiers="non-lethal")
    assert "MAD 1, RAT 0, RDF 1, MAD 1 by banner" in await ann("status")


async def test_augmentation_has_no_house_limit_and_a_token_is_banned(club, ann):
    await club.refused(ann("wound", character="Ogre", modifiers="token"), "never boosts a Death roll")
    said = await ann("wound", character="Ogre", modifiers="augment 3", dice="4 4 4 1")
    assert said.verdict == "Ogre is eliminated" and "house" not in said.words


async def test_several_wounds_each_roll_until_one_kills(club, ann):
    await ann("wound", character="Champion", amount=5, dice="1, 2 2, 5 5 3")
    assert club.condition("Champion") == "eliminated"
    assert (await ann("heal", character="Champion")).verdict == "Champion is healed: 2 Wounds"
    await ann("heal", character="Champion", amount=9)
    await club.refused(ann("heal", character="Champion"), "already unhurt")


async def test_a_model_without_the_trait_falls_at_once(club, ann):
    assert (await ann("wound", character="Pikeman")).verdict == "Pikeman is eliminated"
    assert (await ann("heal", character="Pikeman")).verdict == "Pikeman is healed: unhurt"
