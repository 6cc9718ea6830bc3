"""The order of a turn."""

import pytest

from tests.games.havoc.support import ARCHER, CHAMPION, FOE, HERO, PAL, RED_FIRST, RONIN, SEER, chat
from tests.support.skirmish import PLAYERS, refused
from umpire.engine import turn_story, turns
from umpire.engine.report import Event
from umpire.engine.state import BOT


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


def test_players_locked_in_melee_are_each_asked_once_a_turn_before_the_assault():
    harmless = "MOV 5, MAD 1, RDF 1, DMG 0, ARM 1"
    fight = chat([f"Monk: {harmless}"], [f"Nun: {harmless}"], havoc_tokens=0)
    fight.attack("Monk", "Nun")
    assert (fight.battle.round, fight.battle.phase, fight.able()) == (1, "Locked in melee", ["Nun"])
    assert "assault begins" in fight.done(dice=(1, 1, *RED_FIRST)).kinds
    fight.act("Monk", "blows", choice="non-lethal")
    assert (fight.battle.round, fight.able()) == (2, ["Monk"])
    assert fight.act("Monk", "fight on").kinds == ["fight on"] and fight.able() == ["Nun"]
    assert "assault begins" in fight.act("Nun", "fight on").kinds and fight.battle.round == 3


def free_to_buy(fight, side=0):
    return [model.name for model in turns.with_free_actions(fight.game, fight.ground, PLAYERS[side].id)]


def test_the_turn_waits_while_a_spent_model_can_buy_and_passes_with_the_last_token():
    fight = chat([ARCHER], [FOE], havoc_tokens=2)
    assert free_to_buy(fight) == []
    fight.move("Archer")
    assert (fight.able(), free_to_buy(fight), free_to_buy(fight, 1)) == (["Archer"], ["Archer"], [])
    with refused("no actions left"):
        fight.move("Archer")
    shot = fight.act("Archer", "bought", "Foe", dice=(1, 1, 5))
    assert shot.report.entries[0].verdict.startswith("Archer spends a token, and misses with a shot")
    assert fight.able() == ["Archer"]
    fight.act("Archer", "buy move")
    assert (fight.able(), free_to_buy(fight)) == (["Foe"], [])


@pytest.mark.parametrize("name", [None, "Archer"])
def test_done_ends_a_turn_that_waits_for_tokens(name):
    fight = chat([ARCHER, PAL], [FOE])
    fight.move("Archer")
    fight.move("Pal")
    fight.done(name)
    assert fight.able() == ["Foe"]


def test_the_turn_does_not_wait_with_no_tokens_or_once_it_is_ended():
    poor, ended = chat([ARCHER], [FOE], havoc_tokens=0), chat([ARCHER, PAL], [FOE])
    poor.move("Archer")
    ended.move("Archer")
    ended.done()
    assert poor.able() == ended.able() == ["Foe"]


def test_headlines_say_what_the_bots_tokens_bought():
    fight = chat([ARCHER], [FOE])
    steps = [fight.act("Archer", "bought", "Foe", dice=(1, 1, 5)) for _ in range(2)]
    steps += [fight.shoot("Archer", dice=(1, 1, 5)), fight.act("Archer", "buy move")]
    events = [Event(step=n, user=BOT, at=0, kind="Act", report=it.report) for n, it in enumerate(steps)]
    shots, move = (line.text for line in turn_story.headlines(fight.game, fight.battle, events))
    assert "spends tokens" in shots and "spends a token" in move


def test_a_move_or_a_shot_in_the_swing_is_told_as_bought():
    fight = chat([ARCHER], [FOE])
    fight.act("Archer", "swing", choice="always")
    fight.pass_until("The Swing")
    assert fight.move("Archer").kinds == ["buy move"]
    assert fight.shoot("Archer", dice=(1, 1, 5)).fact("attack").values["action"] == "bought"


async def test_a_table_rolls_its_own_assault_and_is_then_offered_the_roll_for_momentum(club):
    await club.table("havoc", [CHAMPION], [RONIN])
    await club.ann("initiative", dice="6 1")
    await club.ann("move", character="Champion", to="Ronin")
    assert (club.battle.phase, club.dice.rolled) == ("The Assault", 0)
    await club.ann("attack", attacker="Champion", target="Ronin", dice="1 1, 5, 1 1, 5 5")
    assert "Roll for Momentum" in club.ann.latest.buttons


async def test_end_turn_goes_on_from_a_wait_for_tokens_and_from_a_locked_melee(club):
    harmless = "MOV 5, MAD 1, RDF 1, DMG 0, ARM 1"
    await club.chat("havoc", [f"Monk: {harmless}", PAL], [f"Nun: {harmless}"], RED_FIRST)
    await club.ann("attack", attacker="Monk", target="Nun")
    for phase in ("Phase 1", "Phase 2"):
        await club.ann("move", character="Pal")
        assert (club.battle.phase, club.battle.to_act) == (phase, 0)
        await club.ann.tap("End turn")
    assert (club.battle.round, club.battle.phase, club.battle.to_act) == (1, "Locked in melee", 1)
    await club.bob.tap("End turn")
    assert club.battle.phase == "The Swing"


def test_a_battle_that_an_earlier_release_stopped_before_phase_1_still_has_both_phases():
    fight = chat([SEER], [FOE])
    battle = fight.battle
    battle.contacts = [(0, 1)]
    battle.open_phase([0, 1], name="Locked in melee", actions=lambda model: int(model.side == 0))
    battle.to_act, battle.asked = 0, {}
    assert "prepare" in fight.done().kinds
    assert fight.battle.game_state.augmentation == {0: 4}
