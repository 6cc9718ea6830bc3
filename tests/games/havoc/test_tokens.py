"""HAVOC tokens and Augmentation."""

from tests.games.havoc.support import ARCHER, FOE, PAL, SEER, chat


def test_a_magus_that_is_shot_dead_pays_for_the_die_that_it_used():
    fight = chat([SEER, PAL], [ARCHER, FOE])
    fight.act("Seer", "augment", choice="defence")
    fight.act("Seer", "near magus")
    fight.act("Seer", "prepare")
    fight.done()
    shot = fight.attack("Archer", "Seer", (5, 5, 1, 1, 5, 1), "ranged")
    assert fight.state("Seer").out and not shot.report.small_print
    assert fight.battle.game_state.augmentation == {fight.model("Seer").id: 3}
