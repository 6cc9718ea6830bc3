"""SIGKILL at random moments under load, and an audit of what the database holds afterwards."""

import asyncio
from itertools import cycle
from random import Random

from cogs.ui.controls import GREEN, PRIMARY
from tests.support.loopback.messages import MESSAGE, UPDATE, until
from tests.support.loopback.table import Table, Typed, reading, troops
from umpire.store.battles import Battles

_MODELS = 8
_OPENING_STEPS = 4


class Crowd:
    """Busy tables that remember each action which the bot acknowledged."""

    def __init__(self, fake, games, tables, chats=0, others=()):
        """`chats` more play by tapping their cards. Each of `others` has `open` and `keep_going`."""
        self.fake, self.others = fake, others
        modes = ["table"] * tables + ["chat"] * chats
        self.tables = [Table(fake, game, mode, _MODELS) for mode, game in zip(modes, cycle(games))]
        self.acknowledged = []
        self.edited_cards = 0
        self.luck = Random(0)

    async def open(self):
        for it in (*self.tables, *self.others):
            await it.open()

    def _step(self, table):
        stored, luck = table.stored, self.luck.random()
        battle = stored.battle
        if battle.result or (luck < 0.4 and stored.depth > _OPENING_STEPS + (not battle.at_table)):
            return table.undo()
        if luck > 0.8 and battle.at_table and len(battle.models) < 40:
            recruit = self.luck.choice(troops(table.game, 0)).name
            return Typed(table.ann, "battle join", {"side": "Red", "characters": recruit})
        return table.attack(battle) or table.done(battle) or table.ready()[0]

    async def _tap(self, table, stored):
        """Presses the live card's main button. A card that a kill left behind is first asked for again."""
        player, card = table.runs(stored.battle.able()[0]), self.fake.rest.messages.get(stored.card)
        style = PRIMARY if stored.battle.choice else GREEN
        current = [it for it in (card.controls if card else ()) if stored.version in it["custom_id"]]
        if not (button := next((it for it in current if it.get("style") == style), None)):
            await player.slash("status")
            await table.card()
            return
        reply = await player.click(card, button["custom_id"])
        if reply.kind == UPDATE:
            self.acknowledged.append(reply.id)
            self.edited_cards += 1

    async def _keep_playing(self, table):
        while True:
            if table.mode == "chat" and self.luck.random() < 0.6 and (stored := table.stored).battle.able():
                await self._tap(table, stored)
                continue
            player, command, options = self._step(table)
            reply = await player.slash(command, **options)
            if reply.kind == MESSAGE and not reply.private:
                self.acknowledged.append(reply.id)

    async def during(self, job):
        """Plays at every table until `job()` is done, which starts once play is well under way."""
        enough = len(self.acknowledged) + 2 * len(self.tables)
        playing = [asyncio.create_task(self._keep_playing(table)) for table in self.tables]
        playing += [asyncio.create_task(it.keep_going()) for it in self.others]
        try:
            while len(self.acknowledged) < enough:
                for stopped in (await asyncio.wait(playing, timeout=0.005))[0]:
                    stopped.result()
            return await job()
        finally:
            for task in playing:
                task.cancel()
            for ending in await asyncio.gather(*playing, return_exceptions=True):
                if not isinstance(ending, asyncio.CancelledError | ConnectionError):
                    raise ending

    async def kill(self, bot, once=lambda: True):
        async def soon():
            await until(once, "the moment to kill")
            await asyncio.sleep(self.luck.uniform(0, 0.1))
            await bot.kill()

        await self.during(soon)
        assert "Traceback" not in bot.output, "The bot logged an error"


def audit(path, acknowledged):
    """What is wrong with a crowd's database, in words."""
    with reading(path) as db:
        wrong = [said for (said,) in db.execute("pragma integrity_check") if said != "ok"]
        wrong += [f"an orphan in {row[0]}" for row in db.execute("pragma foreign_key_check")]
        logged = dict(db.execute("select interaction, count(*) from events group by interaction").fetchall())
        wrong += [f"{id} is logged {logged.get(id, 0)} times" for id in acknowledged if logged.get(id) != 1]
        for (battle,) in db.execute("select id from battles").fetchall():
            wrong += [f"battle {battle}: {fault}" for fault in _half_done(db, battle)]
    return wrong


def _half_done(db, battle):
    """The log, replayed with its undos, must lead to the state that is stored."""
    battles = Battles(db)
    if not (stored := battles.by_id(battle)):
        yield "it has no present state"
        return
    events, standing = battles.events(battle), []
    for event in events:
        if event.kind == "Undo":
            standing.pop()
        else:
            standing.append(event)
    if [event.step for event in events] != list(range(1, stored.step + 1)):
        yield f"its log does not run from 1 to {stored.step}"
    query = "select step from states where battle = ? order by depth"
    states = [step for (step,) in db.execute(query, [battle])]
    if stored.depth != len(standing) or states != [event.step for event in standing[-len(states) :]]:
        yield "its states are not those of its log"
    latecomers = sum(event.kind == "Join" for event in standing[_OPENING_STEPS:])
    if stored.battle.enlisted != _MODELS + latecomers:
        yield f"{latecomers} models joined late, but it has {stored.battle.enlisted} in all"
