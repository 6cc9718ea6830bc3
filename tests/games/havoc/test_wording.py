"""HAVOC's verdicts and sums, word for word. No other test of the game pins a sentence."""

import pytest

from tests.games.havoc.support import (
    BOWMAN,
    CHAMPION,
    FOE,
    GAME,
    HERO,
    PLAIN,
    RONIN,
    SEER,
    chat,
    question,
    table,
)
from umpire.dice.sources import TableDice


def lines(report):
    return [line for entry in report.entries for line in (entry.verdict, *entry.working)]


def test_an_assault():
    dice = TableDice("5 4, 3, 2 2 1, 3 1, 6 2 1, 4 3 1, 5 4, 2 1, 3")
    assert lines(question(CHAMPION, modifiers="banner, attack 2").rule({}, dice)) == [
        "Champion attacks in melee: Ronin is unhurt, and Champion now has 1 Wound",
        "Champion: 2 attack, 3 defence (MAD 4 + 1 banner = 5)",
        "Ronin: 2 attack, 1 defence",
        "▸ Champion strikes",
        "Attack 🎲5 4 = 9",
        "Defence 🎲3, needing 9: fails, so a hit",
        "DMG 🎲2 2 [1], best two = 4",
        "ARM 🎲3 1 = 4, needing 4: holds, so no damage",
        "▸ Ronin strikes back",
        "Attack 🎲6 2, 6s add 🎲[1], best two = 8",
        "Defence 🎲4 3 [1], best two = 7, needing 8: fails, so a hit",
        "DMG 🎲5 4 = 9",
        "ARM 🎲2 1 = 3, needing 9: fails, so damage",
        "Death roll 🎲3, under 13: survives",
    ]


@pytest.mark.parametrize(
    ("modifiers", "dice", "verdict", "working"),
    [
        (
            "target cover",
            "3 3 1, 3 2 3",
            "misses with a shot: Ronin is unhurt",
            "Defence dice: 2 + 1 cover = 3",
        ),
        (
            "wounds 2, target wounds 1",
            "3, 3",
            "misses with a shot: Ronin still has 1 Wound",
            "Attack dice: 3 − 2 Wounds = 1",
        ),
        (
            "token",
            "3 3 1 1, 3 2, 4, 2 2",
            "hits with a shot, but does no damage: Ronin is unhurt",
            "Attack dice: 3 + 1 token = 4",
        ),
        (
            "augment 1",
            "3 3 1, 3 2, 5, 2 2, 1 1",
            "hits with a shot: Ronin now has 1 Wound",
            "Death dice: 1 Wound + 1 Augmentation = 2",
        ),
        (
            None,
            "3 3 1, 3 2, 5, 2 2, 6 6 1",
            "hits with a shot: Ronin is eliminated",
            "Death roll 🎲6, 6s add 🎲6 1, all dice = 13, Lucky 13: eliminated",
        ),
    ],
)
def test_a_shot(modifiers, dice, verdict, working):
    told = lines(question(BOWMAN, weapon="ranged", modifiers=modifiers).rule({}, TableDice(dice)))
    assert told[0] == f"Bowman {verdict}" and working in told


def test_a_second_attack_on_one_that_has_declared():
    fight = table([HERO, SEER], [RONIN])
    fight.initiative("6 1")
    fight.pass_until("The Assault")
    fight.attack("Hero", "Ronin", "1, 5, 1 1, 5")
    told = lines(fight.attack("Seer", "Ronin", "1, 5").report)
    assert (
        told[0] == "Seer misses in melee: Ronin is unhurt"
        and "Ronin: 2 attack, 1 defence (as declared)" in told
    )


def test_wounding_and_healing_show_the_statistics_and_the_banner():
    fight = table([f"Flag: {PLAIN}, Wounds, Standard Bearer", HERO], [FOE])
    assert lines(fight.wound("Flag", dice="1").report) == [
        "Flag is wounded: 1 Wound taken",
        "Death roll 🎲1, under 13: survives",
        "MOV 4, MAD 1, RAT 0, RDF 1",
        "MAD 2 by banner (house)",
    ]
    assert lines(fight.heal("Flag").report) == [
        "Flag is healed: unhurt",
        "MOV 5, MAD 2, RAT 0, RDF 1",
        "MAD 3 by banner (house)",
    ]
    assert lines(fight.wound("Flag", dice="6 6 1").report)[0] == "Flag is eliminated"


def test_a_chat_turn_and_its_card():
    fight = chat([SEER], [FOE])
    assert fight.opening.report.entries[-1].verdict == "Turn 1: Momentum to Red"
    assert lines(fight.act("Seer", "buy move").report) == ["Seer spends a token and moves up to 5″"]
    assert lines(fight.act("Seer", "prepare").report) == ["Seer prepares 4 Augmentation tokens"]
    fight.done()
    assert GAME.side_notes(fight.battle, 0) == ["Momentum", "2 HAVOC tokens"]
    assert GAME.model_notes(fight.ground, fight.model("Seer")) == ["4 Augmentation"]
    closing = fight.attack("Foe", "Seer").report
    assert [entry.verdict for entry in closing.entries[:2]] == [
        "Foe moves up to Seer",
        "The Assault: 2 models fight",
    ]
