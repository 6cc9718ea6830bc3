"""Hidden models and secret statistics, as rules."""

import random
import re

import pytest
from msgspec.structs import replace

from tests.support.maps import skirmish_on_map
from tests.support.skirmish import PLAYERS, Skirmish
from umpire.board import grid
from umpire.dice.sources import RandomDice
from umpire.engine import secret_statistics, turn_story
from umpire.engine.play import Play
from umpire.engine.report import Event
from umpire.engine.state import BOT, copy_of
from umpire.games.registry import GAMES
from umpire.opponent import tactics, turn
from umpire.referee import adding_models
from umpire.roster import forces

FIELD = ["r" + "." * 10 + "b", "." * 12, "." * 12]


def line(game, name):
    character = forces.ready_made(GAMES[game])[0].characters[0]
    return GAMES[game].line(name, character.details)


def play_of(skirmish, seed=1):
    faces = random.Random(seed)
    return Play(skirmish.game, skirmish.battle, RandomDice(lambda sides: faces.randint(1, sides)))


def hide(skirmish, square=None, name="Lurker", player=PLAYERS[1].id, round=0, copies=1):
    game, field = skirmish.game, skirmish.battle.field
    recruit = replace(forces.read_line(game, line(game.key, name))[0], copies=copies)
    squares = [field.scenario.board.square(square)] if square else []
    return adding_models.add_hidden(play_of(skirmish), 1, player, recruit, squares, round)


def duel(game="karasudo", rows=FIELD):
    return skirmish_on_map(game, rows, [line(game, "Axel")], [line(game, "Brad")], dice=(6, 1))


def test_a_move_stops_beside_a_hidden_enemy_which_shows_itself():
    skirmish = duel(rows=FIELD[:1])
    hide(skirmish, "D1")
    moved = skirmish.move("Axel", "D1")
    assert moved.kinds[:2] == ["move", "reveal"]
    assert [grid.name(skirmish.model(name).square) for name in ("Axel", "Lurker")] == ["C1", "D1"]


def test_a_charge_that_is_stopped_short_strikes_nobody():
    skirmish = duel(rows=["r....b"])
    hide(skirmish, "C1")
    kinds = skirmish.attack("Axel", "Brad", modifiers="charge").kinds
    assert kinds[:2] == ["stopped", "reveal"] and "attack" not in kinds


def test_one_hidden_beside_an_enemy_waits_until_an_enemy_comes():
    skirmish = duel()
    hide(skirmish, "A2")
    assert "reveal" not in skirmish.done().kinds


def test_a_side_is_not_beaten_while_it_has_a_hidden_model_unless_it_concedes():
    skirmish = duel()
    hide(skirmish, "H3", copies=2)
    assert skirmish.wound("Brad", 50).kinds.count("reveal") == 2
    assert not skirmish.battle.result
    assert [model.name for model in skirmish.battle.fighting_models(1)] == ["Lurker 1", "Lurker 2"]


def test_a_reserve_arrives_in_its_round_and_acts_in_it():
    skirmish = duel()
    hide(skirmish, round=2)
    assert "arrive" not in skirmish.done().kinds
    assert "arrive" in skirmish.done(dice=(1, 6)).kinds
    assert "Lurker" in skirmish.able()


def test_the_bot_springs_its_ambush_when_an_enemy_is_in_reach():
    skirmish = duel()
    skirmish.model("Brad").player = BOT
    hide(skirmish, "C3", player=BOT)
    skirmish.done()
    kinds = [fact.kind for entry in turn.take(play_of(skirmish)).entries for fact in entry.facts]
    assert "reveal" in kinds and "attack" in kinds


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", GAMES)
def test_play_is_the_same_until_a_hidden_model_shows_itself_and_no_two_share_a_square(game, seed):
    rows = ["rr" + "." * 10 + "bb", *["." * 14] * 3]
    with_it = skirmish_on_map(game, rows, *([line(game, it + n) for n in "ab"] for it in ("Red", "Blu")))
    without = Play(with_it.game, copy_of(with_it.battle), play_of(with_it, seed).dice)
    hide(with_it, random.Random(seed).choice("EFGHI") + "2")
    play, battle = play_of(with_it, seed), with_it.battle
    for _ in range(60):
        if battle.result:
            break
        turn.step(play, battle.able(), tactics.choose)
        squares = [model.square for model in battle.models if model.present]
        assert len(squares) == len(set(squares))
        if battle.hidden:
            turn.step(without, without.battle.able(), tactics.choose)
            assert play.report == without.report
    assert not (battle.result and battle.hidden and len(battle.sides_fighting()) < 2)


@pytest.mark.parametrize("game", GAMES)
def test_no_sum_or_count_of_a_secret_model_is_told(game):
    skirmish = Skirmish(game, [line(game, "Axel")], [line(game, "Oni"), line(game, "Imp")], "chat")
    battle, play = skirmish.battle, play_of(skirmish)
    battle.gm = PLAYERS[1].id
    for model in battle.fighting_models(1):
        model.secret = True
    for _ in range(80):
        if not battle.result:
            turn.step(play, battle.able(), tactics.choose)
    whole = play.finish()
    told = secret_statistics.conceal(skirmish.game, battle, whole)
    attacks = [entry for entry in told.entries if entry.facts[0].kind == "attack"]
    assert attacks and told.full is whole and not told.faces
    assert not [it for entry in attacks for it in entry.working if re.search("[🎲+=]|needing", it)]
    headlines = turn_story.headlines(skirmish.game, battle, [Event(1, BOT, 0, "Turn", told)])
    for words in [it.verdict for it in attacks] + [it.text for it in headlines]:
        assert not re.search(r"(Oni|Imp)(:| takes| (still |now )?has) [^.;]*\d", words)
