"""A battle of any game on the real process, with players who work out what is legal and type it.

They read the bot's database to see how things stand. Every change goes through the bot.
"""

import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from itertools import cycle, islice
from typing import NamedTuple

from sqlite_utils import Database

from tests.support.loopback.messages import until
from tests.support.loopback.player import Player
from tests.support.loopback.world import Upload
from umpire.board import scenario
from umpire.engine import orders, parse_order
from umpire.engine.actions import TargetKind, Timing
from umpire.engine.play import ground_of
from umpire.errors import Refusal
from umpire.roster.forces import ready_made
from umpire.store.battles import Battles


@contextmanager
def reading(path):
    """One consistent view of a database, which is left as it was."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        connection.execute("begin")
        yield Database(connection, execute_plugins=False)


def troops(game, side):
    """The characters of a ready-made force that can fight."""
    force = ready_made(game)[side].characters
    return [character for character in force if not game.sheet(character.details).fixture]


class Typed(NamedTuple):
    player: Player
    command: str
    options: dict

    async def send(self):
        """A refusal is an error here, so that one is never taken for the real thing."""
        reply = await (await self.player.slash(self.command, **self.options)).finished()
        assert not reply.refused, f"/{self.command} {self.options} was refused: {reply.text}"
        return reply


class Table:
    """Ann against Bob in a channel of their own. Una is the umpire, so she needs nobody's consent."""

    def __init__(self, fake, game, mode="table", models=8, field=None, guild=None):
        """`field` is a scenario's text. With `models=None`, each side brings the force that it suggests."""
        self.fake, self.game, self.mode, self.models, self.field = fake, game, mode, models, field
        self.channel = fake.channel(guild)
        self.ann, self.bob = self.players = [fake.player(name, self.channel) for name in ("Ann", "Bob")]
        self.una = fake.player("Una", self.channel, manage_guild=True, manage_channels=True)

    @property
    def stored(self):
        with reading(self.fake.database) as db:
            return Battles(db).latest(self.channel.id)

    @property
    def events(self):
        with reading(self.fake.database) as db:
            return Battles(db).events(self.stored.id)

    def new(self):
        field = {"file": Upload("field.txt", self.field.encode())} if self.field else {}
        return Typed(self.ann, "battle new", {"game": self.game.key, "mode": self.mode, **field})

    def join(self, side):
        scenario_side = scenario.read(self.field).sides[side] if self.field else None
        if self.models:
            copies = Counter(c.name for c in islice(cycle(troops(self.game, side)), self.models // 2))
            force = ", ".join(f"{name} x{number}" for name, number in copies.items())
        else:
            force = scenario_side.force
        name = scenario_side.name if scenario_side else ("Red", "Blue")[side]
        return Typed(self.players[side], "battle join", {"side": name, "characters": force})

    def ready(self):
        return [Typed(player, "initiative", {}) for player in self.players[: 1 + (self.mode == "chat")]]

    def undo(self):
        return Typed(self.una, "undo", {})

    async def open(self):
        """Gives the card on which play begins."""
        for step in (self.new(), self.join(0), self.join(1), *self.ready()):
            reply = await step.send()
        return await self.card() if self.mode == "chat" else reply

    async def card(self):
        """Wait for a chat game's live card to show the latest step, as it may follow the reply."""

        def current():
            stored = self.stored
            card = self.fake.rest.messages.get(stored.card)
            return card if card and any(stored.version in it["custom_id"] for it in card.controls) else None

        return await until(current, "the live card")

    async def rewind(self, before):
        """Undoes whatever has been done since that sitting, if there was one."""
        for _ in range(self.stored.depth - before.depth if before else 0):
            await self.undo().send()

    def runs(self, model):
        return self.bob if model.player == self.bob.user.id else self.ann

    def attack(self, battle):
        """An `/attack` that is legal now, if there is one."""
        if battle.choice or battle.deploying:
            return None
        ground = ground_of(self.game, battle)
        for model in battle.able():
            for foe in islice(ground.nearest_first(model, battle.foes(model)), 4):
                try:
                    order = parse_order.attack(self.game, ground, model, foe, None, None)
                except Refusal:
                    continue
                if not orders.objection(
                    ground, self.game.action(order.action, battle), order, not battle.at_table
                ):
                    return Typed(self.runs(model), "attack", {"attacker": model.name, "target": foe.name})
        return None

    def move(self, battle):
        """A `/move`: on a map, of a model that is not yet fighting, towards the nearest enemy."""
        ground = ground_of(self.game, battle)
        for model, _, order in self._legal(battle, lambda action: action.key == "move"):
            if order.target is None and not battle.field:
                return Typed(self.runs(model), "move", {"character": model.name})
            if order.target is not None and not ground.foes_touching(model):
                to = battle.model(order.target).name
                return Typed(self.runs(model), "move", {"character": model.name, "to": to})
        return None

    def act(self, battle):
        """An `/act` against an enemy."""
        for model, action, order in self._legal(battle, lambda action: action.target_kind is TargetKind.FOE):
            options = {"character": model.name, "action": action.key}
            options |= {"target": battle.model(order.target).name}
            return Typed(
                self.runs(model), "act", options | ({"choice": order.choice} if order.choice else {})
            )
        return None

    def done(self, battle):
        return next((Typed(self.runs(model), "done", {}) for model in battle.able()), None)

    def _legal(self, battle, wanted):
        ground = ground_of(self.game, battle)
        actions = [a for a in orders.actions_of(self.game, battle) if a.timing is Timing.TURN and wanted(a)]
        for model in battle.able():
            for action in actions:
                for order in islice(orders.legal_for(ground, model, action, not battle.at_table), 1):
                    yield model, action, order

    async def play_on(self):
        """One step of a plain game: hit, or close in, or pass. A finished battle is followed by another."""
        battle = self.stored.battle
        if battle.result:
            return await self.open()
        step = self.act(battle) or (battle.field and self.move(battle)) or self.done(battle)
        return await (step or self.ready()[0]).send()

    async def reach(self, wanted):
        """Plays on until, say, `table.attack` is possible, and gives it unsent."""
        for _ in range(1000):
            if found := wanted(self.stored.battle):
                return found
            await self.play_on()
        raise LookupError(f"{self.game.title} never offered {wanted.__name__}")
