"""The order of a turn."""

import pytest

from tests.games.havoc.support import ARCHER, CHAMPION, FOE, HERO, PAL, RED_FIRST, RONIN, SEER, chat
from tests.support.skirmish import refused


def test_six_act_at_a_time_and_with_no_assault_the_swing_passes():
    fight, seen = chat("Pikeman x7", "Reaver"), []
    while fight.battle.round == 1:
        seen.append((fight.battle.phase, len(fight.able())))
        last = fight.done()
    assert seen == [(phase, able) for phase in ("Phase 1", "Phase 2") for able in (7, 1, 1)]
    assert "no Swing without an Assault" in last.house


def test_tokens_defend_by_default_and_what_is_left_opens_the_swing():
    fight = chat([HERO, ARCHER], [FOE, PAL])
    fight.wound("Archer", modifiers="non-lethal")
    fight.act("Foe", "tokens", choice="never")
    fight.attack("Hero", "Foe")
    assault = fight.pass_until("The Swing", [1] * 5)
    assert fight.blows(assault) == [("Hero", "Foe", [1, 1]), ("Foe", "Hero", [1, 1, 1])]
    assert (fight.tokens_left(), fight.able()) == ([2, 3], ["Archer"])
    with refused("melee"):
        fight.shoot("Archer")
    # Both are bought, so the Archer's Wound takes nothing from them.
    assert fight.model("Archer").state.wounds == 1
    assert fight.game.action("move", fight.battle).inches(fight.ground, fight.model("Archer")) == 5
    fight.move("Archer")
    assert fight.shoot("Archer", "Pal", (1, 1, 5)).fact("attack").dice == [1, 1, 5]
    assert (fight.tokens_left(), fight.able()) == ([0, 3], ["Pal"])


@pytest.mark.parametrize(("order", "turn"), [("always", 1), ("never", 2)])
def test_the_swing_order(order, turn):
    fight = chat([HERO], [FOE])
    assert fight.act("Hero", "swing", choice=order).fact("swing").values == {"choice": order}
    for _ in range(4):
        fight.done()
    assert fight.battle.round == turn


def test_a_magus_in_melee_prepares_unasked():
    fight = chat([HERO, PAL], [SEER])
    assert fight.attack("Hero", "Seer").fact("prepare").actor == fight.model("Seer").id
    assert fight.augmentation("Seer") == 4


async def test_a_melee_that_cannot_end_pauses_until_fight_on_is_pressed(club):
    harmless = "MOV 5, MAD 1, RDF 1, DMG 0, ARM 1"
    await club.chat("havoc", [f"Monk: {harmless}"], [f"Nun: {harmless}"], RED_FIRST)
    await club.ann("attack", attacker="Monk", target="Nun")
    turn = club.battle.round
    await (club.bob if club.battle.to_act else club.ann).tap("Fight on")
    assert club.battle.round > turn > 1 and club.battle.phase == "Locked in melee"


async def test_a_table_rolls_its_own_assault_and_is_then_offered_the_roll_for_momentum(club):
    await club.table("havoc", [CHAMPION], [RONIN])
    await club.ann("initiative", dice="6 1")
    await club.ann("move", character="Champion", to="Ronin")
    assert (club.battle.phase, club.dice.rolled) == ("The Assault", 0)
    await club.ann("attack", attacker="Champion", target="Ronin", dice="1 1, 5, 1 1, 5 5")
    assert "Roll for Momentum" in club.ann.latest.buttons
