"""The sentences and sums that players read, with the rule page's worked checks."""

import pytest

from tests.games.joyous.figures import (
    ARMOURED,
    LOSE_BY_1,
    PLAIN,
    RED_FIRST,
    SAVED,
    TIE,
    WIN_BY_1,
    WIN_BY_3,
    attack,
    faces,
    table,
    won,
)
from tests.support.drawn_skirmish import DrawnSkirmish
from tests.support.skirmish import Skirmish
from umpire.odds.forecast import forecast
from umpire.odds.rulings import Question
from umpire.roster.forces import Character


def lines(happened):
    entry = happened.report.entries[0]
    return [entry.verdict, *entry.working]


def test_the_contest_is_shown_throw_by_throw():
    melee = attack(table(), "1 2 6, 3 5 5, then 2 4, 6, 5")
    assert lines(melee) == [
        "Ahl attacks Bek with Sword: Bek is Out of the Fight",
        "Ahl rolls 3 Body",
        "Bek rolls 3 Body",
        "1 to 3 succeeds, and successes roll again",
        "🎲1 2 [6] against 🎲3 [5] [5]: 2 to 1",
        "🎲2 [4] against 🎲[6]: 1 to 0",
        "Ahl wins by 1: Out of the Fight",
        "Save: 2 Armour",
        "🎲5, needing 2 or less: fails",
    ]
    assert melee.house == ["armour save"]


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [
        (TIE, "Evenly Matched"),
        (SAVED, "Evenly Matched, but Ahl earns a Combat Effect"),
        (WIN_BY_3, "Bek is Obviously Dead"),
        (LOSE_BY_1, "Ahl is Out of the Fight"),
    ],
)
def test_verdicts(dice, verdict):
    assert lines(attack(table(), dice))[0] == f"Ahl attacks Bek with Sword: {verdict}"


def test_sums_star_power_and_what_is_on_offer():
    game = table("Body 2, Maul (Impact 4, two-handed, reach)", "Body 4, Armour 2, Shield, Star")
    assert lines(attack(game, f"{WIN_BY_1} 5 1 6 6 4"))[1:] == [
        "Ahl rolls 2 Body + 1 reach = 3",
        "Bek rolls 4 Body − 1 unarmed = 3",
        "1 to 3 succeeds, and successes roll again",
        "🎲1 [6] [6] against 🎲[4] [5] [6]: 1 to 0",
        "Ahl wins by 1: Out of the Fight",
        "Save: 2 Armour + 1 Shield − 1 Impact = 2",
        "🎲5, needing 2 or less: fails",
        "Star Power 🎲1 [6] [6] [4], on 1 to 3",
        "1 success: Evenly Matched",
        "2 Star dice lost, 2 left",
        "On offer: Knock Down, Push Back, Maneuver, Fall Back or Break",
    ]
    assert game.game.model_notes(game.ground, game.model("Bek")) == ["2 Star dice"]


def test_footwork_with_no_map():
    assert lines(won().act("Ahl", "fall back")) == ["Ahl falls back up to 2″, and Bek follows"]


def test_footwork_on_a_map():
    game = DrawnSkirmish("joyous", ["r.b.#"], [f"Ahl: {PLAIN}"], [f"Bek: {ARMOURED}"], RED_FIRST)
    strike, order = game.game.action("attack", game.battle), game.legal("Ahl")[0]
    assert strike.offer(game.ground, game.model("Ahl"), order) == "Move up and attack Bek"
    assert lines(attack(game, faces(SAVED)))[1] == "Ahl moves up to B1"
    assert lines(game.act("Ahl", "push back", choice="2 inches")) == [
        "Ahl pushes Bek back to D1, against an obstacle, and has Reach Advantage"
    ]
    assert game.game.model_notes(game.ground, game.model("Ahl")) == ["Reach Advantage"]


def test_activation():
    game = Skirmish("joyous", ["Ahl: Body 4", "Cho: Body 3"], ["Bek: Body 3"])
    verdict, *_, red, blue = lines(game.initiative("4 3"))
    assert [verdict, red, blue] == [
        "Round 1: Red to act",
        "Red, on Body 4+: only Ahl",
        "Blue, on Body 3+: all act",
    ]
    game.move("Ahl")
    assert game.game.actions_left(game.model("Ahl")) == "a melee left"


def test_the_odds_summary():
    question = Question("joyous", Character("Ahl", "Body 1, Club"), Character("Bek", "Body 1, Club"))
    odds = forecast(question.game, question.matchup(question.battle({})))
    assert odds.summary == "Win 33.3% · tie 33.3% · lose 33.3% · Combat Effect 0.0%"
