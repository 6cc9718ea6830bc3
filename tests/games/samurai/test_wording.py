"""The few tests that pin Samurai's sentences."""

import pytest

from tests.games.samurai.oracle import ask
from tests.games.samurai.playing import Fight, chat
from umpire.dice.sources import TableDice
from umpire.odds.forecast import outcomes

AXEMAN, DOOR = "peasant, axe", "door, 5 points"


def ruling(dice, *question):
    [entry] = ask(*question).rule({}, TableDice(dice)).entries
    return entry


@pytest.mark.parametrize(
    ("dice", "question", "verdict"),
    [
        ("4 3 2 3 3", ("samurai", "samurai"), "A attacks with a sword: B is wounded: 2 of 3 wounds left"),
        (
            "6 1 2 3 2 1 5 4",
            ("samurai", "samurai"),
            "A attacks with a sword: B is wounded: 2 of 3 wounds left, stunned; A is killed",
        ),
        ("1 1 3 2 3", ("hero, two weapons", "samurai"), "A attacks with two weapons: B is killed"),
        ("6 6 1 1 2 2", ("samurai", "peasant"), "A attacks with a sword: B is out of action"),
        ("6 6 1 1 1 1", ("samurai", "peasant"), "A attacks with a sword: B is stunned ×2"),
        ("1 6 1 6", ("samurai", "samurai"), "A attacks B with a sword: neither is hit"),
        ("1 6", ("samurai, bow", "samurai", "bow"), "A misses B with a bow: unhurt"),
        ("3", ("hero", "samurai", None, "leap"), "A lands beside B with a sword, and has no free attack"),
        ("1", (AXEMAN, DOOR), "A attacks with an axe: B takes no damage and has 5 of 5 points left"),
        ("4", (AXEMAN, DOOR), "A attacks with an axe: B takes 3 and has 2 of 5 points left"),
        ("6 5", (AXEMAN, DOOR), "A attacks with an axe: B takes 5 and is broken"),
        (
            "6 6",
            (AXEMAN, DOOR),
            "A attacks with an axe: B takes 5 and is broken, and the building is on fire: everyone must run",
        ),
    ],
)
def test_verdicts(dice, question, verdict):
    assert ruling(dice, *question).verdict == verdict


def test_the_sums_of_a_melee_and_a_shot():
    melee = ruling("2 1 3 3 3", "hero", "samurai", None, "still, outnumber 1, cover, target higher")
    assert melee.working == [
        "A attacks 🎲2 + 1 hero + 1 outnumbering + 1 still = 5",
        "B defends 🎲3 + 1 higher = 4: 5 beats 4, so one hit",
        "B attacks 🎲3",
        "A defends 🎲1 + 1 hero + 1 outnumbering + 1 cover = 4: 3 does not beat 4, so no hit",
        "B’s injury 🎲3 + 1 hero = 4: wounded",
    ]
    shot = ruling("1 6", "samurai, bow", "samurai", "bow", "target moving")
    assert shot.working == [
        "A attacks 🎲1 + 1 moving target = 2",
        "B defends 🎲6: 2 does not beat 6, so no hit",
    ]


@pytest.mark.parametrize(
    ("question", "summary"),
    [
        ((AXEMAN, "door, 4 points"), "A: 33.3% to break B\nMean damage 2.3"),
        (("peasant", "door", "ram"), "A: 0.0% to break B\nMean damage 6.5"),
    ],
)
def test_the_odds_against_a_door(question, summary):
    question = ask(*question)
    matchup = question.matchup(question.battle({}))
    assert question.game.odds_summary(matchup, outcomes(question.game, matchup)) == summary


def test_a_card_shows_the_deck_and_what_costs_a_figure_its_actions():
    fight = Fight(["Jiro: samurai"], ["Taro: samurai"], red_cards=1, black_cards=1)
    fight.wound("Jiro", modifiers="stun")
    [first] = fight.initiative("black").report.entries
    assert (first.verdict, first.working) == ("Card 1 is black: Blue to act", ["Left: 1 red and 0 black"])
    assert fight.game.side_notes(fight.battle, 0) == ["Attacker", "1 red card left"]
    [last] = fight.initiative("red").report.entries
    assert last.working == ["The deck is refilled: 1 red and 1 black", "Jiro has 2 actions, after 1 stun"]


def test_moves_with_no_map_give_their_inches():
    fight = chat(["Jiro: ninja"], ["Taro: samurai"])
    moves = fight.order("Jiro", "move", 5), fight.order("Jiro", "run"), fight.order("Jiro", "sprint")
    assert [move.report.entries[0].verdict for move in moves] == [
        "Jiro moves up to 5″",
        "Jiro runs up to 4″",
        "Jiro sprints up to 8″",
    ]
