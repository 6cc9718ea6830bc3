"""The rolls that stand alone, against the authors' rules."""

from random import Random

import pytest

from cogs.ui.cards import step_messages
from tests.support import arena, sums
from tests.support.club import shown
from tests.support.skirmish import refused
from umpire.dice.sources import MoreDice, RandomDice, TableDice
from umpire.errors import Refusal
from umpire.games.registry import GAMES

ROLLS = {(key, roll.name): roll for key, game in GAMES.items() for roll in game.table_rolls}


def made(key, name, numbers=None, dice=""):
    roll = ROLLS[key, name]
    return roll.make(TableDice(dice), roll.read(numbers))


@pytest.mark.parametrize(
    ("key", "name", "numbers", "dice", "verdict"),
    [
        ("havoc", "Death roll", "2", "6 5 1", "the model survives, with 2 Wounds"),
        ("havoc", "Death roll", "2 Wounds", "6 5 2", "the model is eliminated"),
        ("havoc", "Death roll", "augment 2, 1", "5 4 4", "the model is eliminated"),
        ("samurai", "Injury roll", None, "1", "stunned, losing 1 action on its next card"),
        ("samurai", "Injury roll", "hits 2", "2 4", "2 wounds"),
        ("samurai", "Injury roll", "hero, hammer, two weapons", "2", "killed"),
        ("samurai", "Injury roll", "hero, target hero", "4", "1 wound"),
        ("samurai", "Injury roll", "ninja", "4", "killed"),
        ("samurai", "Injury roll", "ninja, target hero", "5", "1 wound"),
        ("samurai", "Leap in", None, "2", "the hero has a free attack"),
        ("samurai", "Leap clear", None, "3", "the hero stays in contact"),
        ("samurai", "Climb", None, "5", "up 2″"),
        ("samurai", "Climb", None, "6", "the figure falls and is killed"),
        ("samurai", "Move", None, "4", "up to 4″"),
        ("samurai", "Door damage by ram", None, "4", "7 points"),
        ("samurai", "Door damage by axe", None, "1", "0 points"),
        ("samurai", "Door damage by burning arrow", None, "4", "4 points"),
        ("samurai", "Fire behind a door", None, "5", "no fire"),
        ("samurai", "Initiative (draw a card)", None, "black", "black, so the Defender acts"),
        ("joyous", "Melee result", "0, headlong", "", "Evenly Matched"),
        ("joyous", "Melee result", "1", "", "Out of the Fight"),
        ("joyous", "Melee result", "1, headlong, impaling", "", "Obviously Dead, no save"),
        (
            "joyous",
            "Melee dice",
            "1 2, headlong",
            "4, 1 5",
            "Attacker is Out of the Fight, unless its armour saves",
        ),
        (
            "joyous",
            "Melee dice",
            "1 2, target impaling",
            "4, 1 5",
            "Attacker is Obviously Dead, unless its armour saves",
        ),
        ("joyous", "Melee dice", None, "1 2 3 4 5 6", "Target is Obviously Dead, no save"),
        ("joyous", "Combat Effects", "3", "", "Push Back, Maneuver or Fall Back"),
        ("joyous", "Combat Effects", "two-handed", "", "Knock Down, Push Back, Maneuver or Fall Back"),
        (
            "joyous",
            "Combat Effects",
            "4, two sizes larger, can disarm, can counterstrike",
            "",
            "Knock Down, Push Back, Maneuver, Fall Back, Disarm, Counterstrike or Break",
        ),
        ("joyous", "Counterstrike", None, "1 2 3 4", "Target is Out of the Fight, unless its armour saves"),
        ("joyous", "Counterstrike", None, "1 4 3 4", "it misses"),
        ("joyous", "Break shield or weapon", "4", "6", "the shield or weapon breaks"),
        ("joyous", "Break shield or weapon", "5, steel", "6", "the shield or weapon holds"),
        ("crusader", "Stands lost", "7 3 1", "", "2, with 2 wounds carried over"),
        ("crusader", "Rank depth", "5, 3 wide", "", "2 deep in melee"),
        ("crusader", "Rank depth", "6 4", "", "1 deep in melee"),
        ("crusader", "Rank depth", "5 2", "", "1 deep in melee, in March Column"),
        ("karasudo", "Initiative", "3 5", "6 5", "Second side goes first"),
        ("karasudo", "Who deploys first", None, "0 9", "First side deploys first"),
    ],
)
def test_a_printed_roll_rests_on_no_house_rule(key, name, numbers, dice, verdict):
    report = made(key, name, numbers, dice)
    assert report.entries[0].verdict == f"{name}: {verdict}"
    assert not report.house and report.small_print[-1].startswith("the author’s rule")


@pytest.mark.parametrize(("key", "name"), ROLLS)
def test_numbers_need_no_commas(key, name):
    roll = ROLLS[key, name]
    named = [f"{it.name} {it.values[-1]}" for it in roll.numbers]
    for numbers in (named, [str(it.values[-1]) for it in roll.numbers]):
        items = [*numbers, *roll.switches]
        assert roll.read(" ".join(items)) == roll.read(", ".join(items))


@pytest.mark.parametrize(
    ("name", "dice", "reading"),
    [
        ("Injury roll", "5", "outright"),
        ("Door damage by axe", "3", "polearm"),
        ("Initiative (draw a card)", "red", "stays out"),
    ],
)
def test_a_reading_does_not_pass_for_the_author_s_rule(name, dice, reading):
    assert reading in made("samurai", name, dice=dice).small_print[-1].partition("our reading")[2]


def test_more_dice_for_a_tie_say_why():
    with pytest.raises(MoreDice) as need:
        made("karasudo", "Initiative", "3 2", "5 6")
    assert need.value.wanted.endswith(", rolled again after a tie")


@pytest.mark.parametrize("key", ["havoc", "joyous", "crusader"])
def test_an_initiative_of_ours_says_so(key):
    [name] = (name for game, name in ROLLS if game == key and name.startswith("Initiative"))
    report = made(key, name, dice="2 5")
    assert report.entries[0].verdict.endswith("Second side goes first")
    assert "a house rule" in report.small_print[-1] and "author" not in step_messages.draw(report)


@pytest.mark.parametrize(("key", "name"), ROLLS)
def test_any_numbers_give_sums_that_hold_and_that_real_dice_repeat(key, name):
    roll, luck, rolled = ROLLS[key, name], Random(1), 0
    assert len(roll.about) <= 100 and len(roll.numbers) + bool(roll.switches) <= 3
    for seed in range(40):
        stated = {it.name: luck.choice(it.values) if seed else it.values[-1] for it in roll.numbers}
        stated |= {switch: 1 for switch in roll.switches if luck.random() < 0.4}
        try:
            report = roll.make(RandomDice(arena.dice(seed)), stated)
        except Refusal:
            continue
        rolled += 1
        written = shown(step_messages.draw(report))
        sums.check(written)
        assert report.entries[0].working and "more lines" not in written
        if report.faces:
            assert roll.make(TableDice(" ".join(map(str, report.faces))), stated).entries == report.entries
    assert rolled > 10


@pytest.mark.parametrize(
    ("key", "name", "numbers", "cause"),
    [
        ("havoc", "Death roll", "0", "out of range"),
        ("havoc", "Death roll", "6 5 2", "takes 2 numbers"),
        ("havoc", "Death roll", "token", "“token”"),
        ("samurai", "Climb", "3", "no numbers"),
        ("samurai", "Injury roll", "hero, ninja", "either"),
        ("samurai", "Initiative (draw a card)", "0 0", "empty"),
        ("crusader", "Stands lost", "1 3 3", "at most 2"),
        ("crusader", "Rank depth", "4 5", "5 wide"),
    ],
)
def test_bad_numbers_are_refused_with_their_cause(key, name, numbers, cause):
    with refused(cause):
        made(key, name, numbers)
