"""Whatever a player commands alone, the game master's secrets open only through play."""

import random
from contextlib import suppress
from typing import get_args

import pytest

from tests.support.club import Dice
from umpire.engine import orders, parse_condition
from umpire.engine.play import ground_of
from umpire.engine.state import BOT, Mode, Plan, copy_of
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee import conditions, ending, fighting, gm, joining, plans, secret_steps
from umpire.referee.applying import apply_call, new_battle
from umpire.referee.calls import AnyCommand, Call
from umpire.referee.for_campaign import CountFor
from umpire.referee.gm.spots import Spot
from umpire.referee.rights import Member, Rights
from umpire.referee.suggesting import PlaySuggestion
from umpire.referee.table_attack import JoinAndAttack
from umpire.roster import recruits

GM, ONLOOKER = Member(13, "Cat"), Member(14, "Dan")
PLAY = (fighting.Act, fighting.Done, plans.GivePlan, plans.CarryOn, PlaySuggestion, joining.Ready)
TABLE_PLAY = (JoinAndAttack, fighting.Wound, conditions.AddCondition, conditions.CountRound)
"""At a table these tell what the players' own dice did."""


def after(game, battle, member, command):
    battle = copy_of(battle, with_hidden=True)
    apply_call(game, Call(member, command), Rights(battle, member), Dice())
    return battle


def one_figure(game):
    picks = recruits.picks(game, ())
    return recruits.recruit(game, picks[0].name, picks, bare_allowed=True)[:1]


def ambush(game, mode, player, bot):
    """The player faces one secret model, and another is hidden. The bot may stand in for the first."""
    battle, figure = new_battle(game, Mode(mode), player, GM, None, {}), one_figure(game)
    steps = [
        (player, joining.Join("Red", figure)),
        (GM, joining.Join("Blue", figure)),
        (GM, gm.BringOn(figure, Spot(), "Blue", hidden=True)),
        (player, joining.Ready()),
        *[(GM, joining.Ready())] * (mode == "chat"),
        *[(GM, joining.StandIn(1))] * bot,
    ]
    for member, command in steps:
        battle = after(game, battle, member, command)
    assert battle.started and battle.hidden and battle.models[1].secret
    return battle


def commands(game, battle, me):
    figure, ground, sides = one_figure(game), ground_of(game, battle), range(len(battle.sides))
    yield from (joining.Ready(), joining.SetUp(), joining.NameUmpire(ONLOOKER.id, "Dan"), CountFor(1, "War"))
    yield from (ending.Skip(), ending.Claim(), ending.End(), ending.Concede(), conditions.CountRound())
    yield from (fighting.Done(), plans.CarryOn(), PlaySuggestion(), gm.LieInWait(), gm.Narrate())
    yield from (gm.Reveal(1), gm.RemoveHidden(1), gm.Place(-1, Spot(), False), gm.BringOn(figure, Spot()))
    yield from (gm.ChangeTerrain((), None), gm.SetDoor((), True), gm.EditProfile(-1, figure[0].details))
    for name in (*battle.sides, "Green"):
        yield from (joining.Join(name, figure), joining.BringBot(name, figure))
    for side in sides:
        yield from (ending.End(side), ending.Concede(side), joining.StandIn(side))
    for player in battle.players:
        yield from (joining.Handover(player, to) for to in (me.id, GM.id, ONLOOKER.id))
    for it in battle.models:
        yield from (joining.Remove(it.id), fighting.Wound(it.id), fighting.Heal(it.id))
        yield from (JoinAndAttack(figure[0], it.id), gm.EditProfile(it.id, figure[0].details))
        yield conditions.AddCondition(it.id, parse_condition.read(game, it, "Burning", "1 harm", None))
        yield from (conditions.RemoveCondition(it.id, ""), plans.GivePlan((it.id,), Plan("attack", 0)))
        for _, order in list(orders.legal(game, ground, it, enforced=False))[:1]:
            yield from (fighting.Act(order), gm.ExtraOrder(order))


def check(before, now, me, command):
    secret = {it.id for it in before.models if it.secret}
    assert all(it.secret for it in now.models if it.id in secret), command
    assert now.umpire is None and not Rights(now, me).is_umpire(me), command
    if isinstance(command, PLAY) or (now.at_table and isinstance(command, TABLE_PLAY)):
        return
    # By chat a player may always give up, and so lose.
    if not now.at_table and isinstance(command, ending.Concede):
        return
    assert not secret_steps.are_open_to(now, me.id), command
    assert len(now.hidden) == len(before.hidden), command
    # A scenario's hidden models keep secret statistics only while the game master runs their side.
    assert now.sides_of(GM.id) >= before.sides_of(GM.id), command
    if not now.at_table:
        theirs = [{it.id: it.state for it in b.models if it.id in secret} for b in (before, now)]
        assert theirs[0] == theirs[1], command


@pytest.mark.parametrize("bot", [False, True], ids=["game master", "bot"])
@pytest.mark.parametrize("mode", ["table", "chat"])
@pytest.mark.parametrize("key", GAMES)
def test_no_command_of_a_players_alone_opens_a_secret(key, mode, bot):
    game, tried = GAMES[key], set()
    for manages in (False, True):
        me, seeded = Member(11, "Ann", manages), random.Random(f"{key} {mode} {bot} {manages}")
        battle = ambush(game, mode, me, bot)
        assert (BOT in battle.players) == bot
        for _ in range(3):
            going_on = [battle]
            for command in commands(game, battle, me):
                tried.add(type(command))
                with suppress(Refusal):
                    now = after(game, battle, me, command)
                    check(battle, now, me, command)
                    going_on += [now] * (not now.result)
            battle = seeded.choice(going_on)
    # Undo is the service's, and is tested through the cogs.
    assert tried == set(get_args(AnyCommand)) - {ending.Undo}
