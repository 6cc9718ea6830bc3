import random
from collections import Counter

import pytest

from tests.games.joyous import oracle
from tests.games.joyous.figures import ARMOURED, PLAIN
from umpire.dice.odds import merged
from umpire.dice.sources import RandomDice
from umpire.odds.forecast import forecast, outcomes
from umpire.odds.rulings import Question
from umpire.roster.forces import Character


def someone(rng, most_body):
    qualities = ", ".join(rng.sample(["impaling", "reach", "steel"], rng.randint(1, 2)))
    kit = [f"Blade (Impact {rng.randint(1, 6)}, {qualities})", "Shield", "Star", "Headlong"]
    stats = f"Body {rng.randint(1, most_body)}, Armour {rng.randint(0, 4)}"
    return Character("Someone", ", ".join([stats, *(item for item in kit if rng.random() < 0.6)]))


def matchup(question):
    return question.matchup(question.battle({}))


def wounds_and_star_dice(outcome):
    return tuple(n for s in (outcome.attacker, outcome.target) for n in (s.out + s.dead, s.star_dice))


@pytest.mark.parametrize("seed", range(16))
def test_a_melee_equals_icepool(seed):
    rng = random.Random(seed)
    question = Question("joyous", someone(rng, 6), someone(rng, 6))
    ours = merged(outcomes(question.game, matchup(question)), wounds_and_star_dice)
    theirs = oracle.attack(question)
    assert ours == pytest.approx({end: float(theirs.probability(end)) for end in theirs}, abs=1e-12)


@pytest.mark.parametrize("seed", range(8))
def test_a_duel_equals_icepool(seed):
    rng = random.Random(seed)
    question = Question("joyous", someone(rng, 6), someone(rng, 6))
    duel = question.game.duel(matchup(question))
    assert duel.attacker_wins == pytest.approx(oracle.duel(question), abs=1e-12)
    assert duel.attacker_wins + duel.target_wins == pytest.approx(1, abs=1e-12)


def test_the_odds_agree_with_thrown_dice():
    question, rng = oracle.QUESTIONS[1][1], random.Random(1)
    rule = question.game.build_attack(matchup(question))
    seen = Counter(rule(RandomDice(lambda sides: rng.randint(1, sides))) for _ in range(4000))
    odds = outcomes(question.game, matchup(question))
    assert seen.keys() <= odds.keys()
    assert {outcome: seen[outcome] / 4000 for outcome in odds} == pytest.approx(odds, abs=0.025)


def mirror_forecast(details):
    question = Question("joyous", Character("Ahl", details), Character("Bek", details))
    return forecast(question.game, matchup(question))


def test_odds_show_both_figures_and_the_duel():
    odds = mirror_forecast("Body 1, Club")
    for rows in (odds.attacker, odds.target):
        assert [chance for _, chance in rows] == pytest.approx([2 / 3, 1 / 3])
    assert odds.duel.target_wins == pytest.approx(0.5)


@pytest.mark.parametrize("details", [PLAIN, "Body 3, Spear (impaling), Star", f"{ARMOURED}, Headlong, Star"])
def test_odds_list_the_lesser_wound_first(details):
    odds = mirror_forecast(details)
    for rows in (odds.attacker, odds.target):
        assert [row for row, _ in rows] == ["unhurt", "Out of the Fight", "Obviously Dead"]
