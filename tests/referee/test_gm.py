"""Whatever a game master does to a battle, it stays whole and can be played on."""

import random
from contextlib import suppress

import pytest

from tests.support.skirmish import PLAYERS, Skirmish
from umpire.board import scenario
from umpire.board.grid import IMPASSABLE, Terrain
from umpire.board.redrawing import with_terrain
from umpire.engine import orders
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee import gm
from umpire.referee.fighting import Act, Done
from umpire.referee.gm import ordering, references
from umpire.referee.gm.spots import Spot
from umpire.referee.rights import Member, Rights
from umpire.roster.forces import ready_made

MASTER = Member(14, "Cat")


def any_ruling(fight, pick):
    battle, game = fight.battle, fight.game
    rights = Rights(battle, MASTER)
    model = pick(list(references.everyone(rights)))
    character = pick(pick(ready_made(game)).characters)
    spot = Spot(beside=pick(battle.models).id)
    if battle.field:
        board = battle.field.scenario.board
        spot = Spot((pick(range(board.width)), pick(range(board.height))))
    play, actor = ordering.rehearse(game, rights, model)
    with ordering.own_turn(game, play.battle, actor):
        legal = [order for _, order in orders.legal(game, play.ground, actor, enforced=True)]
    rulings = [
        gm.Place(model, spot, pick([None, None, True, False])),
        gm.BringOn([character], spot, pick(battle.sides), pick([False, True])),
        gm.EditProfile(model, character.details),
    ]
    rulings += [gm.ExtraOrder(pick(legal))] * 3 if legal and model >= 0 else []
    if spot.square:
        rulings += [
            gm.ChangeTerrain((spot.square,), pick(list(Terrain))),
            gm.SetDoor((spot.square,), pick([True, False])),
        ]
    return pick(rulings)


def play_on(fight, pick):
    model = fight.battle.able()[0]
    legal = [order for _, order in orders.legal(fight.game, fight.ground, model, enforced=True)]
    player = next((it for it in PLAYERS if it.id == model.player), MASTER)
    if fight.battle.deploying or not (fight.battle.choice or (legal and pick([True, False]))):
        fight.submit(player, Done(None if player.id == model.player else model.id))
    else:
        with suppress(Refusal):
            fight.submit(player, Act(pick(legal)))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize("game", GAMES)
def test_a_battle_survives_any_rulings(game, mapped, seed):
    pick, made = random.Random(seed).choice, 0
    field = next(iter(scenario.shipped(game).values())) if mapped else None
    fight = Skirmish(game, *(force.title for force in ready_made(GAMES[game])[:2]), "chat", field)
    fight.battle.gm = MASTER.id
    for _ in range(25):
        if fight.battle.result:
            break
        with suppress(Refusal):
            fight.submit(MASTER, any_ruling(fight, pick))
            made += 1
        battle = fight.battle
        assert battle.result or battle.able()
        assert len({model.name for model in battle.models}) == len(battle.models)
        if mapped:
            squares = [model.square for model in battle.models if model.present]
            assert len(set(squares)) == len(squares)
            assert not {fight.ground.board.terrain(square) for square in squares} & IMPASSABLE
        if not battle.result:
            play_on(fight, pick)
    assert made


@pytest.mark.parametrize("game", GAMES)
def test_redrawing_a_square_changes_no_other(game):
    for text in scenario.shipped(game).values():
        before = scenario.read(text).board.rows
        after = scenario.read(with_terrain(text, [(1, 2)], Terrain.ROUGH)).board.rows
        assert after == (*before[:2], f"{before[2][0]}:{before[2][2:]}", *before[3:])
