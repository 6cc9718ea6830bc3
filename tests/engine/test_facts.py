"""Reports are typed facts, worded in one place."""

import pytest

from tests.support import arena
from tests.support.skirmish import Skirmish
from umpire.board import scenario
from umpire.dice.sources import RandomDice
from umpire.engine import turns
from umpire.engine.play import Play
from umpire.engine.report import Change
from umpire.games.registry import GAMES
from umpire.opponent import turn
from umpire.store import codec


def test_an_attack_keeps_who_what_its_dice_and_its_exact_chances():
    skirmish = Skirmish("karasudo", "Axel", "Brad")
    fact = skirmish.attack("Axel", "Brad", "10 7").fact("attack")
    assert (fact.actor, fact.target, fact.dice, fact.values["weapon"]) == (0, 1, [10, 7], "Axe")
    assert fact.changes == [Change(1, 1.0, pytest.approx(2 / 6))]
    assert (fact.chances.hurts, fact.chances.fells) == pytest.approx((0.55, 0.15))


def test_a_name_that_looks_like_a_template_stays_text():
    skirmish = Skirmish("karasudo", ["{target}: V3 A3 W3 Aw3 S1"], ["{0}: V3 A3 W3 Aw3 S1"])
    verdict = skirmish.attack("{target}", "{0}", "1 9").report.entries[0].verdict
    assert verdict.index("{target}") < verdict.index("{0}")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_facts_of_a_battle_account_for_every_die_and_every_square(game):
    for field in scenario.shipped(game.key).values():
        roll = arena.dice(1)
        battle = arena.begin(game, field, arena.suggested(game, field), roll).battle
        squares = {model.id: model.square for model in battle.models}
        while not battle.result:
            play = Play(game, battle, RandomDice(roll))
            turn.step(play, battle.able(), arena.nearest)
            turns.advance(play)
            report = play.finish() if play.report.entries else play.report
            facts = [fact for entry in report.entries for fact in entry.facts]
            assert [face for fact in facts for face in fact.dice] == report.faces
            assert all(fact.chances for fact in facts if fact.kind == "attack")
            for fact in facts:
                if fact.kind in ("reveal", "arrive"):
                    squares[fact.target] = battle.field.scenario.board.square(
                        fact.values["where"].split()[-1]
                    )
            for id, path in (move for fact in facts for move in fact.moves.items()):
                assert path[0] == squares[id]
                squares[id] = path[-1]
            assert squares == {model.id: model.square for model in battle.models}
            assert codec.unpack_report(codec.pack_report(report)) == report
