import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.crusader import oracle
from umpire.dice.odds import merged
from umpire.engine.chances import attack_chances
from umpire.games.crusader.state import State
from umpire.odds.forecast import outcomes

PLAIN = "8 stands, Trained, T&L 6, Move 4, Light"


def assert_same_odds(question, lost=(0, 0)):
    battle = question.battle({})
    for model, wounds in zip(battle.models, lost, strict=True):
        model.state = State(wounds=wounds)

    def ending(model, state):
        nerve = "shaken" if state.shaken else "steady"
        return state.wounds, question.game.describe(model.profile, state) if state.out else nerve

    red, blue = battle.models
    odds = outcomes(question.game, question.matchup(battle))
    ours = merged(odds, lambda outcome: ending(red, outcome.attacker) + ending(blue, outcome.target))
    die = oracle.attack(question, lost)
    assert ours == pytest.approx({end: float(die.probability(end)) for end in die if die[end]}, abs=1e-12)


@pytest.mark.parametrize(("name", "question"), oracle.QUESTIONS)
def test_the_benchmark_questions(name, question):
    assert_same_odds(question)


@st.composite
def units(draw):
    stands = draw(st.integers(2, 18))
    morale, cs, bs, armour = (
        draw(st.sampled_from(list(words)))
        for words in (oracle.CLASS, oracle.SKILL, oracle.SKILL, oracle.ARMOUR)
    )
    notes = draw(st.sampled_from(["", "", "skirmishers, "]))
    notes += draw(st.just("") | st.integers(1, min(stands, 6)).map("{} wide".format))
    return f"({stands}) {morale}, CS {cs}, BS {bs}, T&L 5, Move 4, {armour}, army list, bow, {notes}"


@settings(max_examples=80)
@given(
    units(),
    units(),
    st.sampled_from([(None, ""), (None, "charge"), (None, "shaken"), ("bow", ""), ("bow", "shaken")]),
    st.sets(st.sampled_from(["flank", "target cover", "target shaken"])),
    st.tuples(st.integers(0, 3), st.integers(0, 3)),
)
def test_odds_equal_icepools(red, blue, kind, stated, lost):
    assert_same_odds(oracle.question(red, blue, kind[0], ", ".join([kind[1], *sorted(stated)])), lost)


def test_being_shaken_already_is_no_harm():
    def odds(modifiers):
        question = oracle.question(PLAIN, PLAIN, None, modifiers)
        matchup = question.matchup(question.battle({}))
        routs = any(end.target.out for end in outcomes(question.game, matchup))
        return attack_chances(question.game, matchup).hurts, routs

    hurts, routs = odds(None)
    assert not routs and odds("target shaken") == (pytest.approx(hurts), True)
