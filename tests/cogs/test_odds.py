"""What /odds says first, and which game it looks in."""

import re

import pytest

from tests.support.loopback.table import troops
from umpire.games.registry import GAMES
from umpire.odds.forecast import forecast, outcomes
from umpire.odds.rulings import Question
from umpire.text.words import percent

AXEL, BRAD = (f"{name}: V3 A3 W3 Aw3 S1 / H6 Axe +2, Melee +2" for name in ("Axel", "Brad"))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_answer_gives_each_model_its_own_chance_of_falling(game):
    for attacker in troops(game, 0):
        for target in troops(game, 1):
            question = Question(game.key, attacker, target)
            matchup = question.matchup(question.battle({}))
            odds, (gain, risk) = outcomes(game, matchup), forecast(game, matchup).answer
            fells = sum(chance for end, chance in odds.items() if end.target.out)
            falls = sum(chance for end, chance in odds.items() if end.attacker.out)
            assert gain.startswith(f"{matchup.attacker.name}: ") and f"to hurt {matchup.target.name}" in gain
            assert risk.startswith(f"Risk to {matchup.attacker.name}: ")
            for line, chance in ((gain, fells), (risk, falls)):
                # Figures that fall on a half may round either way.
                said = ["0.0%", *re.findall(r"[<>]?[\d.]+%", line)][-1]
                assert said in (percent(chance * (1 - 1e-14)), percent(chance * (1 + 1e-14))), line


async def test_the_answer_comes_before_the_rows(club):
    said = await club.ann("odds", attacker="Musashi", target="Takeda")
    assert said.verdict == "Musashi: 41.7% to hurt Takeda, 30.2% to put Takeda out"
    assert "Risk to Musashi: 50.9% to be hurt, 23.1% to be put out" in said and "Found in" not in said


async def test_units_are_shaken_or_routed(club):
    said = await club.ann("odds", attacker="Norman Knights", target="Huscarls")
    assert said.verdict.endswith("88.2% to hurt Huscarls, 1.1% to shake them, 0.0% to rout or destroy them")
    assert "Risk to Norman Knights: 12.3% to be shaken, 0.0% to rout or be destroyed" in said


async def test_names_that_the_battle_lacks_are_found_in_their_own_game(club):
    await club.table("karasudo", [AXEL], [BRAD])
    said = await club.ann("odds", attacker="Musashi", target="Benkei")
    assert f"Found in {GAMES['samurai'].title}. The battle here is {GAMES['karasudo'].title}." in said
    assert "to hurt Benkei" in said
    assert "Found in" not in await club.ann("odds", attacker="Axel", target="Brad")


async def test_a_slip_or_a_stated_game_does_not_send_the_question_elsewhere(club):
    await club.table("karasudo", [AXEL], [BRAD])
    await club.refused(club.ann("odds", attacker="Axle", target="Brad"), "Did you mean Axel?")
    await club.refused(club.ann("odds", attacker="Musashi", target="Benkie"), "Did you mean Benkei?")
    await club.refused(club.ann("odds", attacker="Axel", target="Benkei"), "Karasudo")
    await club.refused(club.ann("odds", game="karasudo", attacker="Musashi", target="Benkei"), "Karasudo")
