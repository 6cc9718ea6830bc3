"""The sentences and sums that players read, with the rule page's worked checks."""

import pytest

from tests.support.karasudo import RED_FIRST
from tests.support.skirmish import Skirmish


def lines(happened):
    entry = happened.report.entries[0]
    return [entry.verdict, *entry.working]


def attack(dice, **options):
    return lines(Skirmish("karasudo", "Axel", "Brad").attack("Axel", "Brad", dice, **options))


def test_ten_and_seven_do_four_and_show_every_term():
    assert attack("10 7") == [
        "Axel hits with Axe: Brad takes 4 and has 2 of 6 Health left",
        "Attack 🎲10 + 3 Agility + 2 Melee = 15 against 🎲7 + 3 Agility = 10: hits by 5",
        "Damage 5 margin + 3 Vigour + 2 Axe − 3 Vigour − 3 armour = 4",
    ]


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [
        ("5 7", "Axel misses with Axe: Brad still has 6 of 6 Health left"),
        ("6 7", "Axel hits with Axe, but does no damage: Brad still has 6 of 6 Health left"),
        ("10 1", "Axel hits with Axe: Brad takes 10 and is down"),
    ],
)
def test_verdicts(dice, verdict):
    assert attack(dice)[0] == verdict


def test_modifiers_are_named_in_the_sum():
    assert attack("6 7", modifiers="charge, unarmed, +2, target −1")[1:] == [
        "Axel charges",
        "Attack 🎲6 + 3 Agility + 1 Brawl + 1 charge + 2 stated = 13 "
        "against 🎲7 + 3 Agility − 1 stated = 9: hits by 4",
        "Damage 4 margin + 3 Vigour − 3 Vigour − 3 armour = 1",
    ]


def test_a_shot():
    shot = Skirmish("karasudo", "Suzume", "Brad").attack("Suzume", "Brad", "8 5", "bow", "target cover")
    assert lines(shot)[1:] == [
        "Attack 🎲8 + 4 Agility + 3 Marksmanship = 15 against 🎲5 + 3 Agility + 1 cover = 9: hits by 6",
        "Damage 6 margin + 3 missile force + 2 Bow − 3 Vigour − 3 armour = 5",
    ]


def test_initiative_names_each_leader():
    assert lines(Skirmish("karasudo", "Axel, Kaede", "Okami").initiative("5 6")) == [
        "Round 1: initiative to Blue",
        "Red 🎲5 + 4 Awareness (Kaede) = 9",
        "Blue 🎲6 + 4 Leadership (Okami) = 10",
    ]


async def test_the_printed_odds(club):
    said = await club.ann("odds", attacker="Axel", target="Brad")
    assert "Axel: 55.0% to hurt Brad, 15.0% to put Brad out" in said
    assert "Hit 64.0% · mean damage 2.2" in said


async def test_the_card_offers_a_charge_and_a_brawl_and_counts_actions(club):
    card = await club.ann.tap("More", await club.chat("karasudo", "Axel", "Brad", RED_FIRST))
    assert "Charge Brad (Axe)" in card.options
    club.dice.load(6, 7)
    said = await club.ann.tap("Brawl with Brad (unarmed)", card)
    assert "Axel has 1 Action left" in said and "+ 1 Brawl" in await club.ann.tap("Dice", said)
