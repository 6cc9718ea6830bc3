"""HAVOC tokens and Augmentation."""

import pytest

from tests.games.havoc.support import ARCHER, BOWMAN, FOE, PAL, RONIN, SEER, chat, mapped, table
from tests.support.skirmish import refused


def test_a_table_counts_tokens_but_is_never_stopped():
    fight = table([BOWMAN], [RONIN])
    fight.initiative("6 1")

    def remarked_on():
        shot = fight.shoot("Bowman", "Ronin", "1 1 1 1, 5 5", "bought, token")
        return any("too few" in remark for remark in shot.report.small_print)

    assert not remarked_on() and fight.tokens_left() == [1, 3]
    assert remarked_on() and fight.tokens_left() == [0, 3]


def test_a_token_is_spent_only_on_a_roll_that_is_made():
    fight = chat([ARCHER, PAL], [FOE])
    fight.act("Archer", "tokens", choice="damage")
    fight.shoot("Archer", dice=(1, 1, 5))
    assert fight.tokens_left() == [3, 3]
    fight.shoot("Archer", dice=(5, 5, 1, 1, 1, 5), modifiers="bought")
    assert fight.tokens_left() == [1, 3]
    with refused("too few"):
        fight.shoot("Archer", modifiers="bought, token")
    fight.act("Pal", "buy move")
    with refused("token left"):
        fight.act("Pal", "buy move")
    with refused("own turn"):
        fight.act("Foe", "buy move")


def test_a_magus_prepares_once_a_turn_and_its_tokens_last_no_longer():
    fight = chat([SEER], [FOE])
    assert fight.act("Seer", "prepare").fact("prepare").values == {"tokens": 4}
    fight.pass_until("Phase 2")
    with refused("once"):
        fight.act("Seer", "prepare")
    assert fight.augmentation("Seer") == 4
    fight.pass_until("Phase 1")
    assert fight.augmentation("Seer") is None


@pytest.mark.parametrize(("square", "death_dice", "left"), [("M1", 2, 3), ("N1", 1, 4)])
def test_augmentation_reaches_a_foe_12_inches_from_the_magus(square, death_dice, left):
    fight = mapped([SEER, ARCHER], [FOE], Seer="A1", Archer="J1", Foe=square)
    fight.act("Seer", "augment", choice="death roll")
    fight.act("Seer", "prepare")
    dice = [5, 5, 1, 5, 1] + [1] * death_dice
    assert fight.shoot("Archer", dice=dice).fact("attack").dice == dice
    assert (fight.state("Foe").wounds, fight.augmentation("Seer")) == (1, left)


def test_a_magus_that_is_shot_dead_pays_for_the_die_that_it_used():
    fight = chat([SEER, PAL], [ARCHER, FOE])
    fight.act("Seer", "augment", choice="defence")
    fight.act("Seer", "near magus")
    fight.act("Seer", "prepare")
    fight.done()
    shot = fight.shoot("Archer", "Seer", (5, 5, 1, 1, 5, 1))
    assert fight.state("Seer").out and not shot.report.small_print
    assert fight.augmentation("Seer") == 3
