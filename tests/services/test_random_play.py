"""Properties of every game, under random legal play through the battle service and a real database.

PLAY_SEEDS=4:100 makes a longer run of the game master's battles.
"""

import os
import random
from contextlib import closing, contextmanager
from functools import cached_property

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.scratch import empty_database
from umpire.board import scenario
from umpire.board.grid import Terrain
from umpire.engine import orders, parse_condition
from umpire.engine.actions import Timing
from umpire.engine.play import ground_of
from umpire.engine.state import BOT, ERASED_PLAYER, Mode
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee import gm
from umpire.referee.battlefields import choosing
from umpire.referee.calls import Call
from umpire.referee.conditions import AddCondition, RemoveCondition
from umpire.referee.ending import Undo
from umpire.referee.fighting import Act, Done, Wound
from umpire.referee.gm import spots
from umpire.referee.joining import Join, Ready, Remove
from umpire.referee.rights import Member
from umpire.roster.forces import ready_made
from umpire.services.battles import BattleService
from umpire.store import Store
from umpire.store.battles import Channel

PLAYERS = {1: Member(1, "Ann"), 2: Member(2, "Bob")}
UMPIRE = Member(3, "Meg", manages=True)
GM = Member(4, "Dan")
MEMBERS = PLAYERS | {GM.id: GM}
SEEDS = range(*map(int, os.environ.get("PLAY_SEEDS", "0:4").split(":")))
SETUPS = [
    pytest.param(game, mode, field, id=f"{key}-{mode}-{name}")
    for key, game in GAMES.items()
    for mode in Mode
    for name, field in [("no map", None), *scenario.shipped(key).items()]
]


class Table:
    def __init__(self, path, rng):
        self.path, self.rng = path, rng
        self.start()

    def start(self):
        self.store = Store(self.path)
        self.store.db.execute("pragma synchronous = off")
        self.battle_service = BattleService(self.store, lambda: 0, lambda sides: self.rng.randint(1, sides))

    def close(self):
        self.store.close()

    @cached_property
    def battle(self):
        """The battle as stored, read again after each command."""
        return self.battle_service.latest(1).battle

    def submit(self, member, command, *approvers):
        vars(self).pop("battle", None)
        self.battle_service.submit(
            self.battle_service.latest(1), Call(member, command, approvers=approvers), None
        )

    def snapshot(self):
        """All but the members' names and the secret steps, which the log still needs after an undo."""
        whole = msgspec.to_builtins(self.battle, enc_hook=lambda shared: shared.text)
        return whole | {"names": None, "secret_steps": None}

    def any_move(self, game):
        """Whoever the battle waits on does anything that is listed. Now and then the umpire interferes."""
        battle, rng = self.battle, self.rng
        # Once a player has been erased, no manager is an umpire.
        if rng.random() < 0.03 and ERASED_PLAYER not in battle.retired:
            victim = rng.choice([model for model in battle.models if model.present]).id
            return UMPIRE, rng.choice([Wound(victim), Remove(victim)])
        if battle.at_table and not battle.able():
            return next(it for id, it in MEMBERS.items() if id in battle.players), Ready()
        assert battle.waiting_on() and battle.waiting_on() <= MEMBERS.keys(), "a dead end"
        model = rng.choice(battle.able())
        player = MEMBERS.get(model.player, PLAYERS[1])
        legal = list(orders.legal(game, ground_of(game, battle), model, enforced=True))
        if rng.random() < 0.7:
            legal = [(action, order) for action, order in legal if action.timing is not Timing.ANY]
        if not legal or rng.random() < 0.1:
            return player, Done()
        return player, Act(rng.choice(legal)[1])

    def any_ruling(self, game):
        """Anything that a game master can do. It may well be refused."""
        battle, rng = self.battle, self.rng
        model = rng.choice(battle.models)
        near = rng.choice([it.square for it in battle.models if it.square] or [None])
        square = near and tuple(max(0, at + rng.randint(-1, 1)) for at in near)
        spot = spots.read(ground_of(game, battle), None if not square else model.name)
        key = rng.choice([it.key for it in battle.hidden] or [1])
        recruit = rng.choice(ready_made(game)[0].characters)
        changes = ", ".join(rng.sample(parse_condition.examples(game), 2))
        condition = parse_condition.read(game, model, rng.choice("AB"), changes, rng.choice([None, 1, 2]))
        rulings = [
            *[AddCondition(model.id, condition)] * 3,
            RemoveCondition(model.id, "A"),
            gm.BringOn([recruit], spot, rng.choice(battle.sides), hidden=rng.random() < 0.6),
            gm.Place(rng.choice([rng.choice(battle.models).id, -key]), spot, rng.choice([None, True, False])),
            rng.choice([gm.Reveal, gm.Reveal, gm.RemoveHidden])(key),
            gm.EditProfile(rng.choice([model.id, -key]), recruit.details, whole=True),
        ]
        if square:
            rulings += [gm.ChangeTerrain((square,), rng.choice(list(Terrain))), gm.SetDoor((square,), True)]
        legal = orders.legal(game, ground_of(game, battle), model, enforced=False) if model.present else ()
        if offered := [order for _, order in legal]:
            rulings += [gm.ExtraOrder(rng.choice(offered))] * 2
        return rng.choice(rulings)


@contextmanager
def begun(game, mode, field, seed, game_master=None):
    with empty_database() as path, closing(Table(path, random.Random(seed))) as table:
        place = Channel(1, 1)
        table.battle_service.open(
            place, table.battle_service.new_battle(place, game, mode, PLAYERS[1], game_master, field), None
        )
        sides = table.battle.sides or ["Red", "Blue"]
        for member, side, force in zip(PLAYERS.values(), sides, ready_made(game), strict=False):
            table.submit(member, Join(side, force.characters))
        for member in list(PLAYERS.values())[: 1 if mode is Mode.TABLE else 2]:
            table.submit(member, Ready())
        yield table


@pytest.mark.parametrize(("game", "mode", "field"), SETUPS)
@settings(max_examples=4)
@given(seed=st.integers(0, 2**32))
def test_whatever_is_listed_is_accepted_and_play_never_reaches_a_dead_end(game, mode, field, seed):
    with begun(game, mode, field, seed) as table:
        for _ in range(150):
            if table.battle.result:
                break
            table.submit(*table.any_move(game))
            squares = [model.square for model in table.battle.models if model.square and model.present]
            assert len(squares) == len(set(squares))
        assert table.battle.result or table.battle.able() or mode is Mode.TABLE


@pytest.mark.parametrize(("game", "mode", "field"), SETUPS)
@settings(max_examples=3)
@given(seed=st.integers(0, 2**32))
def test_undo_restores_each_state_exactly(game, mode, field, seed):
    with begun(game, mode, field, seed) as table:
        before = []
        while len(before) < 45 and not table.battle.result:
            before.append(table.snapshot())
            table.submit(*table.any_move(game))
        for state in reversed(before):
            table.submit(UMPIRE, Undo())
            assert table.snapshot() == state


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_rulings_restarts_and_an_erasure_leave_a_battle_that_plays_on_and_undoes_exactly(game, seed):
    field = choosing.scenario_text(game, "random", random.Random(seed)) if seed % 4 in (0, 1) else None
    with begun(game, Mode.TABLE if seed % 3 == 2 else Mode.CHAT, field, seed, GM) as table:
        before, rng = [], table.rng
        for step in range(45):
            if table.battle.result:
                break
            state = table.snapshot()
            if BOT in table.battle.waiting_on():
                vars(table).pop("battle")
                table.battle_service.think(table.battle_service.latest(1))()
                before.clear()
            elif step == 20 and seed % 2:
                vars(table).pop("battle")
                table.battle_service.remove_member(table.battle_service.latest(1), rng.choice([2, GM.id]))
                before.clear()
            elif rng.random() < 0.05:
                table.close()
                table.start()
                vars(table).pop("battle")
                assert table.snapshot() == state
            elif rng.random() < 0.4:
                try:
                    table.submit(GM, table.any_ruling(game))
                    before.append(state)
                except Refusal:
                    assert table.snapshot() == state
            else:
                table.submit(*table.any_move(game))
                before.append(state)
            squares = [model.square for model in table.battle.models if model.square and model.present]
            assert len(squares) == len(set(squares))
        for state in reversed(before):
            undoer = MEMBERS[table.battle.gm or min(table.battle.players.keys() - {BOT})]
            table.submit(undoer, Undo(), *PLAYERS.values())
            assert table.snapshot() == state
