"""Properties of every game, under random legal play through the battle service and a real database."""

import random
from contextlib import closing, contextmanager
from functools import cached_property

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.scratch import empty_database
from umpire.board import scenario
from umpire.engine import orders
from umpire.engine.actions import Timing
from umpire.engine.play import ground_of
from umpire.engine.state import Mode
from umpire.games.registry import GAMES
from umpire.referee.calls import Call
from umpire.referee.ending import Undo
from umpire.referee.fighting import Act, Done, Wound
from umpire.referee.joining import Join, Ready, Remove
from umpire.referee.rights import Member
from umpire.roster.forces import ready_made
from umpire.services.battles import BattleService
from umpire.store import Store
from umpire.store.battles import Channel

PLAYERS = {1: Member(1, "Ann"), 2: Member(2, "Bob")}
UMPIRE = Member(3, "Meg", manages=True)
SETUPS = [
    pytest.param(game, mode, field, id=f"{key}-{mode}-{name}")
    for key, game in GAMES.items()
    for mode in Mode
    for name, field in [("no map", None), *scenario.shipped(key).items()]
]


class Table:
    def __init__(self, store, rng):
        self.rng = rng
        self.battle_service = BattleService(store, lambda: 0, lambda sides: rng.randint(1, sides))

    @cached_property
    def battle(self):
        """The battle as stored, read again after each command."""
        return self.battle_service.latest(1).battle

    def submit(self, member, command):
        self.battle_service.submit(self.battle_service.latest(1), Call(member, command), None)
        vars(self).pop("battle", None)

    def snapshot(self):
        """All but the names of the members, which the log still needs after an undo."""
        return msgspec.to_builtins(self.battle, enc_hook=lambda shared: shared.text) | {"names": None}

    def any_move(self, game):
        """Whoever the battle waits on does anything that is listed. Now and then the umpire interferes."""
        battle, rng = self.battle, self.rng
        if rng.random() < 0.03:
            victim = rng.choice([model for model in battle.models if model.present]).id
            return UMPIRE, rng.choice([Wound(victim), Remove(victim)])
        if battle.at_table and not battle.able():
            return PLAYERS[1], Ready()
        assert battle.waiting_on() and battle.waiting_on() <= PLAYERS.keys(), "a dead end"
        model = rng.choice(battle.able())
        legal = list(orders.legal(game, ground_of(game, battle), model, enforced=True))
        if rng.random() < 0.7:
            legal = [(action, order) for action, order in legal if action.timing is not Timing.ANY]
        if not legal or rng.random() < 0.1:
            return PLAYERS[model.player], Done()
        return PLAYERS[model.player], Act(rng.choice(legal)[1])


@contextmanager
def begun(game, mode, field, seed):
    with empty_database() as path, closing(Store(path)) as store:
        store.db.execute("pragma synchronous = off")
        table, place = Table(store, random.Random(seed)), Channel(1, 1)
        table.battle_service.open(
            place, table.battle_service.new_battle(place, game, mode, PLAYERS[1], None, field), None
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
