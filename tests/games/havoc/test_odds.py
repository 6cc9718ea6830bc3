import random
from collections import Counter

import pytest

from tests.games.havoc import oracle
from umpire.dice.odds import merged
from umpire.dice.sources import RandomDice
from umpire.engine.chances import attack_chances
from umpire.games.havoc.rolls import Lucky13
from umpire.odds.forecast import outcomes
from umpire.odds.rulings import Question
from umpire.roster.forces import Character


def someone(rng, traits):
    stats = ", ".join(f"{stat} {rng.randint(1, 5)}" for stat in ("MOV", "MAD", "RAT", "RDF", "DMG", "ARM"))
    return Character("Someone", f"{stats}, {traits}")


def matchup(question):
    return question.matchup(question.battle({}))


def states(outcome):
    return tuple(oracle.OUT if state.out else state.wounds for state in (outcome.attacker, outcome.target))


def assert_equals_icepool(question):
    ours, theirs = merged(outcomes(question.game, matchup(question)), states), oracle.attack(question)
    expected = {end: float(theirs.probability(end)) for end in theirs if theirs.quantity(end)}
    assert ours == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("wounds", "chance"), [(1, 1 / 36), (2, 1 / 6), (3, 91 / 216), (4, 931 / 1296), (13, 1)]
)
def test_the_chance_that_the_death_roll_kills(wounds, chance):
    assert Lucky13(wounds).chances()[True] == pytest.approx(chance, abs=1e-15)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("weapon", "modifiers"),
    [
        (None, None),
        (None, "wounds 2, target wounds 3, banner, augment 1"),
        (None, "attack 1, target attack 1, target banner, token, non-lethal"),
        ("ranged", "wounds 1, target wounds 1, target cover"),
        ("ranged", "wounds 3, bought, token"),
    ],
)
def test_an_attack_equals_icepool(seed, weapon, modifiers):
    rng = random.Random(f"{seed}{modifiers}")
    assert_equals_icepool(
        Question("havoc", someone(rng, "Wounds"), someone(rng, "Wounds"), weapon, modifiers)
    )


@pytest.mark.parametrize("question", dict(oracle.QUESTIONS).values())
def test_the_benchmark_questions_equal_icepool(question):
    assert_equals_icepool(question)


@pytest.mark.parametrize(
    "traits", [("", ""), ("Wounds", ""), ("Standard Bearer", "Wounds"), ("Wounds", "Wounds")]
)
def test_a_duel_equals_icepool(traits):
    rng = random.Random(str(traits))
    question = Question("havoc", *(someone(rng, trait) for trait in traits))
    duel = question.game.duel(matchup(question))
    assert duel.attacker_wins == pytest.approx(oracle.duel(question), abs=1e-12)
    assert duel.attacker_wins + duel.target_wins == pytest.approx(1, abs=1e-12)


def test_two_who_cannot_hurt_each_other_are_a_stalemate():
    harmless = Character("Monk", "MOV 5, MAD 3, RDF 2, DMG 0, ARM 1, Wounds")
    question = Question("havoc", harmless, harmless)
    assert question.game.duel(matchup(question)).stalemate == 1


def test_stated_wounds_are_not_counted_as_harm_done():
    question = Question("havoc", oracle.CHAMPION, oracle.CHAMPION, modifiers="target wounds 2")
    unchanged = oracle.attack(question).marginals[1].probability(2)
    assert attack_chances(question.game, matchup(question)).hurts == pytest.approx(1 - unchanged)


def test_thrown_dice_agree_with_the_odds():
    question = Question("havoc", oracle.CHAMPION, oracle.CHAMPION, modifiers="wounds 1, target wounds 2")
    rule, rng, runs = question.game.build_attack(matchup(question)), random.Random(4), 4000
    seen = Counter(states(rule(RandomDice(lambda sides: rng.randint(1, sides)))) for _ in range(runs))
    expected = merged(outcomes(question.game, matchup(question)), states)
    assert {end: seen[end] / runs for end in expected} == pytest.approx(expected, abs=0.025)
