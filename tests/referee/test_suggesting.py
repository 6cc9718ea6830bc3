"""Suggest: what is shown, and what playing it does."""

from itertools import count

import pytest
from msgspec.structs import replace

from tests.support import arena
from tests.support.drawn_skirmish import DrawnSkirmish
from tests.support.positions import fields_of, positions
from tests.support.skirmish import PLAYERS, UMPIRE, Skirmish, refused
from umpire.board import grid
from umpire.engine import orders
from umpire.engine.state import Player, copy_of
from umpire.games.registry import GAMES
from umpire.opponent import tactics
from umpire.referee.applying import apply_call
from umpire.referee.calls import Call
from umpire.referee.rights import Member, Rights
from umpire.referee.suggesting import PlaySuggestion, is_allowed, suggestion
from umpire.store import codec

ANN, BOB = PLAYERS
CAT = Member(14, "Cat")
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def played(game, battle, member, seed, monkeypatch):
    """Returns the play, and each decision with the round and turn in which it was made."""
    decisions, choose = [], tactics.choose

    def watched(game, ground, models):
        decisions.append((choose(game, ground, models), ground.battle.round, ground.battle.turn))
        return decisions[-1][0]

    with monkeypatch.context() as patch:
        patch.setattr(tactics, "choose", watched)
        play = apply_call(game, Call(member, PlaySuggestion()), Rights(battle, member), arena.dice(seed))
    return play, decisions


def standing(battle):
    # Closing with a foe in HAVOC names it as the one to fight, whoever gives the order.
    return [{k: v for k, v in model.standing_orders.items() if k != "foe"} for model in battle.models]


@every_game
@pytest.mark.parametrize("mapped", [False, True])
def test_a_suggestion_changes_nothing_and_playing_it_is_one_turn_that_begins_as_shown(
    game, mapped, monkeypatch
):
    seeds = count()
    for battle in positions(game, fields_of(game)[0] if mapped else None, seed=3, every=7, most=60):
        # Cat shares each side.
        battle.players[CAT.id] = Player(ready=True)
        for model in battle.models[2::3]:
            model.player = model.player and CAT.id
        member = next(it for it in (ANN, BOB, CAT) if it.id in battle.waiting_on())
        battle.players[member.id] = Player(ready=True, skips=1)

        before = codec.pack(battle, ())
        lines = suggestion(game, battle, member.id)
        assert codec.pack(battle, ()) == before
        assert lines == suggestion(game, copy_of(battle), member.id)
        assert lines and not any("🎲" in line for line in lines)

        play, decisions = played(game, copy_of(battle), member, next(seeds), monkeypatch)
        after = play.battle
        assert after.players[member.id].skips == 0
        assert standing(after) == standing(battle)
        assert after.turn != battle.turn or member.id not in after.waiting_on()
        assert {when[1:] for when in decisions} <= {(battle.round, battle.turn)}
        ids = [getattr(chosen, "model", getattr(chosen, "id", None)) for chosen, *_ in decisions]
        assert {battle.model(id).player for id in ids} <= {member.id}
        if battle.deploying:
            assert [model.square for model in after.models] == [model.square for model in battle.models]
            continue
        names, _, said = lines[0].partition(": ")
        first, said = decisions[0][0], said.split(", ")[0]
        assert names.startswith(battle.model(ids[0]).name)
        if getattr(first, "target", None) is not None:
            assert battle.model(first.target).name in said
        elif hasattr(first, "action") and first.square:
            assert f" to {grid.name(first.square)}" in said
        elif hasattr(first, "action"):
            action = orders.action_of(game, battle, first)
            assert action.label.split()[0].lower() in said.lower()


def duel(**house_rules):
    return DrawnSkirmish("karasudo", ["r...b", "r...b"], "Axel, Goro", "Brad, Kuma", (10, 1), **house_rules)


def test_it_is_only_for_the_player_whose_turn_it_is():
    fight = duel()
    assert fight.battle.waiting_on() == {ANN.id}
    for member, cause in ((BOB, "your own turn"), (UMPIRE, "your own turn"), (CAT, "onlookers")):
        with refused(cause):
            fight.submit(member, PlaySuggestion())
    with refused("your own turn"):
        suggestion(fight.game, fight.battle, BOB.id)
    fight.battle = replace(fight.battle, started=False)
    with refused("not begun"):
        fight.submit(ANN, PlaySuggestion())


def test_the_setting_turns_it_off_and_a_table_never_has_it():
    assert is_allowed(duel().battle)
    table = Skirmish("karasudo", "Axel", "Brad")
    for fight, cause in ((duel(suggest="no"), "suggest = no"), (table, "by chat")):
        assert not is_allowed(fight.battle)
        with refused(cause):
            fight.submit(ANN, PlaySuggestion())
        with refused(cause):
            suggestion(fight.game, fight.battle, ANN.id)


def test_it_answers_an_open_choice(monkeypatch):
    game = GAMES["joyous"]
    open_ = [it for seed in range(3) for it in positions(game, None, seed, every=100, most=40) if it.choice]
    assert open_
    for battle in open_[:5]:
        member = PLAYERS[battle.able()[0].side]
        line, *_ = suggestion(game, battle, member.id)
        play, [(answer, *_), *_] = played(game, copy_of(battle), member, 0, monkeypatch)
        assert game.action(answer.action, battle).offer(play.ground, battle.able()[0], answer) in line
        assert play.battle.choice is None


def test_like_models_share_a_line():
    game = GAMES["samurai"]
    army = arena.of_size(arena.suggested(game, None)[0][-1:], 30)
    battle = arena.begin(game, None, [army, army], arena.dice(1)).battle
    for model in battle.models:
        model.player = PLAYERS[model.side].id
    lines = suggestion(game, battle, *battle.waiting_on())
    assert len(lines) < 30 and any(" and " in line.partition(":")[0] for line in lines)


@pytest.mark.parametrize("key", GAMES)
async def test_houserule_turns_it_off_in_every_game(club, key):
    await club.meg("houserule set", game=key, setting="suggest", value="off")
    await club.ann("battle new", game=key, mode="chat")
    assert not is_allowed(club.stored.battle)
