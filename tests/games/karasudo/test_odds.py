import random

import pytest
from msgspec.structs import astuple

from tests.games.karasudo import oracle
from umpire.dice.odds import merged
from umpire.engine.attacks import Duel
from umpire.games.karasudo import duel as duels
from umpire.odds.forecast import outcomes
from umpire.odds.rulings import Question
from umpire.roster.forces import Character


def someone(rng, most_health, extra=""):
    kit = rng.sample(["Armour +1", "Shield +1", "Sword +2", "Melee +3", "Brawl +2", "Leadership +5"], 3)
    stats = " ".join(f"{stat}{rng.randint(2, 4)}" for stat in ("V", "A", "W", "Aw", "S"))
    return Character("Someone", f"{stats} H{rng.randint(2, most_health)} {', '.join(kit)}{extra}")


def matchup(question):
    return question.matchup(question.battle({}))


@pytest.mark.parametrize("seed", range(12))
def test_attack_and_duel_equal_icepool(seed):
    rng = random.Random(seed)
    question = Question("karasudo", someone(rng, 9), someone(rng, 9))
    health = oracle.profiles(question)[1].health
    ours = merged(outcomes(question.game, matchup(question)), lambda outcome: health - outcome.target.lost)
    theirs = oracle.attack(question)
    assert ours == pytest.approx({left: float(theirs.probability(left)) for left in theirs}, abs=1e-12)
    duel = question.game.duel(matchup(question))
    assert duel.attacker_wins == pytest.approx(float(oracle.duel(question).probability(True)), abs=1e-12)
    assert duel.attacker_wins + duel.target_wins == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("seed", range(4))
def test_a_duel_with_regeneration_equals_icepool(seed):
    rng = random.Random(seed)
    question = Question(
        "karasudo", someone(rng, 4, ", Regeneration +1"), someone(rng, 4, ", Regeneration +2")
    )
    expected = float(oracle.duel_with_recovery(question).probability(True))
    assert question.game.duel(matchup(question)).attacker_wins == pytest.approx(expected, abs=1e-10)


def mirror_duel(details):
    question = Question("karasudo", Character("One", details), Character("Other", details))
    return question.game.duel(matchup(question))


@pytest.mark.parametrize(
    "details", ["V3 A3 W3 Aw3 S1 Armour +10", "V3 A2 W3 Aw3 S1 H30 Armour +3, Regeneration +10"]
)
def test_two_who_cannot_fell_each_other_reach_a_stalemate(details):
    assert mirror_duel(details) == Duel(0, 0, stalemate=1)


def test_trolls_who_almost_never_fall_still_get_an_answer():
    duel = mirror_duel("V3 A3 W3 Aw3 S1 H100 Armour +6, Regeneration +3")
    assert (duel.attacker_wins, duel.target_wins) == pytest.approx((0.5, 0.5))


@pytest.mark.parametrize("seed", range(12))
def test_a_long_duel_is_the_same_when_followed_round_by_round(seed, monkeypatch):
    rng = random.Random(seed)
    question = Question("karasudo", someone(rng, 40), someone(rng, 40), modifiers=f"+{1 + seed % 3}")
    quick = astuple(question.game.duel(matchup(question)))
    monkeypatch.setattr(duels, "_race", duels._round_by_round)
    assert quick == pytest.approx(astuple(question.game.duel(matchup(question))), abs=1e-11)
