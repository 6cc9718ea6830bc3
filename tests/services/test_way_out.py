"""Whatever has happened to a battle's players, whoever is left can end it."""

import random
from contextlib import closing, suppress

import pytest

from tests.support.scratch import empty_database
from umpire.engine.state import Mode
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.opponent import turn
from umpire.referee.calls import Call
from umpire.referee.ending import Concede, End, Skip, Undo
from umpire.referee.fighting import Done, Heal, Wound
from umpire.referee.joining import BringBot, Handover, Join, NameUmpire, Ready, Remove, StandIn
from umpire.referee.rights import Member
from umpire.roster.forces import ready_made
from umpire.services import privacy
from umpire.services.battles import BattleService
from umpire.store import Store
from umpire.store.battles import Channel

MEMBERS = [Member(10**17 + number, f"Member {number}", manages=number < 2) for number in range(4)]


class History:
    def __init__(self, store, seed):
        self.store, self.luck, self.now = store, random.Random(seed), 0
        self.battle_service = BattleService(
            store, lambda: self.now, lambda sides: self.luck.randint(1, sides)
        )
        self.game, self.place = self.luck.choice(list(GAMES.values())), Channel(1, seed + 1)
        mode, gm = self.luck.choice([Mode.CHAT] * 3 + [Mode.TABLE]), self.luck.choice([None] * 8 + MEMBERS)
        self.battle_service.open(
            self.place,
            self.battle_service.new_battle(self.place, self.game, mode, self.anyone(), gm, None),
            None,
        )

    @property
    def stored(self):
        return self.store.battles.latest(self.place.channel)

    @property
    def over(self):
        return not self.stored or bool(self.stored.battle.result)

    def anyone(self):
        return self.luck.choice(MEMBERS)

    def attempt(self, member, command, approvers=()):
        with suppress(Refusal):
            self.battle_service.submit(
                self.battle_service.latest(self.place.channel),
                Call(member, command, approvers=approvers),
                None,
            )
        while self.stored and turn.is_due(self.stored.battle):
            self.battle_service.think(self.stored)()

    def unfold(self):
        """Members do anything, and everyone agrees to it."""
        luck, force = self.luck, ready_made(self.game)[0].characters[:1]
        for member, side in zip(
            luck.sample(MEMBERS, luck.randint(1, 4)), ["Red", "Blue", "Green", "Red"], strict=False
        ):
            self.attempt(member, Join(side, force))
        for member in MEMBERS[: luck.choice([2, 4, 4, 4])]:
            self.attempt(member, Ready())
        for _ in range(luck.randint(0, 12)):
            if not self.stored or not (models := self.stored.battle.models):
                return
            model, side, member = luck.choice(models), luck.choice(["Red", "Blue"]), self.anyone()
            if luck.random() < 0.12:
                list(privacy.erase(self.store, member.id, 1, self.battle_service.face, self.now))
                continue
            other = self.anyone().id
            commands = [
                Join(side, force), BringBot(side, force), StandIn(model.side), Remove(model.id),
                Handover(model.player, other), Handover(member.id, other), NameUmpire(other, "Umpire"),
                Concede(), Ready(), Done(), Undo(), Wound(model.id, 3), Heal(model.id),
            ]  # fmt: skip
            self.attempt(member, luck.choice(commands), tuple(MEMBERS))


@pytest.fixture(scope="module")
def store():
    with empty_database() as path, closing(Store(path)) as store:
        store.db.execute("pragma synchronous = off")
        yield store


@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_any_one_manager_can_end_any_battle_with_nobody_elses_word(store, first_seed):
    for seed in range(first_seed, first_seed + 50):
        history = History(store, seed)
        history.unfold()
        if not history.over and (battle := history.stored.battle).started and not battle.at_table:
            assert battle.waiting_on() and battle.waiting_on() <= battle.players.keys(), seed
        manager = MEMBERS[seed % 2]
        for command in (End(), *map(Concede, range(3)), Skip(), End()):
            history.now += 49 * 3600
            history.attempt(manager, command)
        assert history.over, seed
        if history.stored:
            store.battles.delete(history.stored.id)
