import random

import pytest

from tests.games.samurai import oracle
from umpire.dice.odds import merged
from umpire.odds.forecast import outcomes


def someone(rng, *needed):
    kit = rng.sample(["polearm", "two weapons", "hammer", "mounted", "axe"], rng.randint(0, 3))
    kind = rng.choice(list(oracle.LIMITS))
    return ", ".join([*kit, *needed] if "hero" in needed else [kind, *kit, *needed])


def stated(rng, *kinds):
    """Some of each kind. Only one of the two can be higher, or outnumber the other."""
    return ", ".join(filter(None, (rng.choice(["", *kind]) for kind in kinds)))


def varied(seed):
    rng = random.Random(seed)
    cover, numbers = ["target cover"], ["outnumber 2", "target outnumber 2"]
    if seed % 4 == 0:
        modifiers = stated(rng, cover, ["target higher"], ["target moving"])
        return oracle.ask(someone(rng, "bow"), someone(rng), "bow", modifiers)
    if seed % 4 == 1:
        modifiers = stated(rng, cover, ["target higher"], numbers)
        return oracle.ask(someone(rng, "hero"), someone(rng), None, f"leap, {modifiers}")
    modifiers = stated(
        rng, cover, ["cover"], ["still"], ["target still"], ["higher", "target higher"], numbers
    )
    return oracle.ask(someone(rng), someone(rng), None, modifiers)


def harm(state):
    if state.killed:
        return oracle.KILLED
    return oracle.OUT if state.out else (state.wounds, state.stuns)


@pytest.mark.parametrize("question", [*map(varied, range(32)), *dict(oracle.QUESTIONS).values()])
def test_attack_and_duel_equal_icepool(question):
    matchup = question.matchup(question.battle({}))
    ours = merged(outcomes(question.game, matchup), lambda o: (*harm(o.attacker), *harm(o.target)))
    theirs = oracle.attack(question)
    assert ours == pytest.approx({end: float(theirs.probability(end)) for end in theirs}, abs=1e-12)
    duel, endings = question.game.duel(matchup), oracle.duel(question)
    expected = [float(endings.probability(end)) for end in ((True, False), (False, True), (False, False))]
    assert [duel.attacker_wins, duel.target_wins, duel.both_out] == pytest.approx(expected, abs=1e-12)


def test_a_door_fights_no_duel():
    question = oracle.ask("peasant, axe", "door, 4 points")
    assert question.game.duel(question.matchup(question.battle({}))) is None
