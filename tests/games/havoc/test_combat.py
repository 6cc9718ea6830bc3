"""One Assault or one shot."""

import re

import pytest

from tests.games.havoc.support import BOWMAN, CHAMPION, GAME, PAL, RONIN, question, table
from tests.support.skirmish import refused
from umpire.dice.sources import MoreDice, RandomDice, TableDice
from umpire.games.havoc.combat import Blow, blows
from umpire.games.havoc.state import State


class NotedOnes(RandomDice):
    """Dice that all fall on 1, and note the size of each pool by its roll and its roller."""

    def __init__(self):
        super().__init__(lambda sides: 1)
        self.pools = {}

    def roll(self, request, what):
        self.pools[re.match(r"the (\w+) roll \w+ (\w+)", what).groups()] = request.dice
        return super().roll(request, what)


def outcome_of(asked, dice):
    """Roll an attack, which must use every die given."""
    outcome = GAME.build_attack(asked.matchup(asked.battle({})))(dice)
    dice.finish()
    return outcome


def test_an_assault_takes_its_dice_in_order():
    fight = table([CHAMPION], [RONIN])
    assault = fight.attack("Champion", "Ronin", "5 4, 3, 2 2 1, 3 1, 6 2 1, 4 3, 5 4, 2 1, 3")
    assert (fight.state("Ronin"), fight.state("Champion")) == (State(), State(1))
    assert assault.house == ["the Assault"]


@pytest.mark.parametrize(
    ("dice", "wanted"),
    [
        ("6 4", "1 d6 .* attack .* Champion"),
        ("5 4", "1 d6 .* defence .* Ronin"),
        ("5 4 3", "3 d6 .* DMG .* Champion"),
        ("5 4 3 5 5 5", "2 d6 .* ARM .* Ronin"),
        ("5 4 3 5 5 5 1 1", "1 d6 .* Death .* Ronin"),
        ("1 1 2", "2 d6 .* attack .* Ronin"),
    ],
)
def test_each_roll_is_asked_for_by_name(dice, wanted):
    with pytest.raises(MoreDice, match=wanted):
        table([CHAMPION], [RONIN]).attack("Champion", "Ronin", dice)


def test_a_wound_leaves_declared_dice_alone():
    outcome = outcome_of(question(CHAMPION), TableDice("5 4, 3, 5 5 5, 1 1, 1, 2 2, 2 2"))
    assert (outcome.target, blows(outcome)) == (State(1), (Blow.WOUNDED, Blow.MISSED))


def test_the_dead_do_not_strike_back():
    outcome = outcome_of(question(CHAMPION), TableDice("5 4, 3, 5 5 5, 1 1, 6 6 1"))
    assert outcome.target.out and blows(outcome) == (Blow.WOUNDED, Blow.NOT_MADE)


@pytest.mark.parametrize(
    ("modifiers", "name", "attack", "defence"),
    [
        (None, "Bowman", 1, 1),
        (None, "Ronin", 2, 1),
        ("banner", "Bowman", 2, 1),
        ("banner, wounds 2", "Bowman", 1, 0),
        ("attack 2", "Bowman", 2, 0),
        ("target attack 1, target banner", "Ronin", 1, 3),
        ("token", "Bowman", 2, 1),
        ("target defence token", "Ronin", 2, 2),
    ],
)
def test_melee_modifiers(modifiers, name, attack, defence):
    dice = NotedOnes()
    outcome_of(question(BOWMAN, modifiers=modifiers), dice)
    assert (dice.pools["attack", name], dice.pools["defence", name]) == (attack, defence)


@pytest.mark.parametrize(
    ("modifiers", "faces", "blow", "state"),
    [
        ("wounds 0", "3 2 1, 3 2", Blow.MISSED, State()),
        ("wounds 0", "3 3 1, 3 2, 4, 2 2", Blow.NO_DAMAGE, State()),
        ("wounds 0", "3 3 1, 3 2, 5, 2 2, 1", Blow.WOUNDED, State(1)),
        ("target cover", "3 3 1, 3 2 3", Blow.MISSED, State()),
        ("wounds 2, target wounds 1", "3, 3", Blow.MISSED, State(1)),
        ("wounds 2, bought", "1 1 1, 3 3", Blow.MISSED, State()),
        ("non-lethal, damage token", "3 3 1, 3 2, 3 2, 2 2", Blow.WOUNDED, State(1)),
        ("augment 1", "3 3 1, 3 2, 5, 2 2, 6 5 2", Blow.WOUNDED, State(1, out=True)),
    ],
)
def test_shots(modifiers, faces, blow, state):
    dice = TableDice(faces)
    outcome = outcome_of(question(BOWMAN, weapon="ranged", modifiers=modifiers), dice)
    assert (blows(outcome), outcome.target) == ((blow, Blow.NOT_MADE), state)
    assert "shooting" in dice.house


@pytest.mark.parametrize(
    ("attacker", "weapon", "modifiers", "cause"),
    [
        (CHAMPION, None, "attack 5", "MAD 4"),
        (CHAMPION, None, "attack 0", "range"),
        (CHAMPION, None, "augment 2", "1 Augmentation"),
        (CHAMPION, None, "target cover", "a shot"),
        (CHAMPION, None, "bought", "cannot shoot"),
        (PAL, None, "wounds 1", "Wounds trait"),
        (BOWMAN, "ranged", "banner", "in melee"),
    ],
)
def test_what_cannot_be_is_refused(attacker, weapon, modifiers, cause):
    with refused(cause):
        question(attacker, weapon=weapon, modifiers=modifiers).rule({}, TableDice("1"))
