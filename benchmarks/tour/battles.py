"""The tour of a battle in play: its commands, its card's single orders, conditions and an overdue turn."""

import sqlite3
from contextlib import closing
from functools import partial

from benchmarks.tour.cases import (
    Case,
    Cases,
    Fill,
    Tap,
    asking,
    every_step,
    every_variety,
    follow,
    suggestions,
    tapped,
    typed,
)
from cogs.ui import ids
from cogs.ui.cards.condition_ids import AddCondition, CountRound, RemoveCondition, ShowConditions
from tests.support.loopback.table import Table, Typed
from umpire.engine import orders, parse_condition
from umpire.engine.actions import TargetKind
from umpire.referee.ending import absent

SUGGESTS = ("attack", "move", "act", "done", "wound", "heal", "battle", "condition", "roll")


async def cases(table: Table) -> Cases:
    una = table.una
    await table.open()
    yield typed(await table.reach(table.move))
    yield typed(await table.reach(table.act))
    yield typed(attack := await table.reach(table.attack))
    player, (actor, target) = attack.player, attack.options.values()
    wound = Typed(una, "wound", {"character": target})
    heir = table.fake.player("Cat", table.channel)
    handover = Typed(player, "battle handover", {"member": heir})
    yield typed(Typed(player, "done", {}))
    yield typed(wound)
    yield typed(Typed(una, "heal", {"character": target}), first=wound)
    yield typed(table.undo(), first=attack)
    yield typed(Typed(una, "battle remove", {"character": target}))
    yield typed(end := Typed(una, "battle end", {}))
    yield typed(Typed(una, "battle reopen", {}), first=end)
    yield typed(handover)
    for command in ("status", "battle log", "battle concede"):
        yield typed(Typed(player, command, {}))
    yield typed(Typed(player, "odds", attack.options), note="in a battle")
    async for case in every_variety(table, heir, handover.send, ids.Consent):
        yield case
    async for case in _card(table, attack):
        yield case
    async for case in _conditions(table, table.ann, table.stored.battle.models[0].name):
        yield case
    battle = table.stored.battle
    action = next(a.key for a in orders.actions_of(table.game, battle) if a.target_kind is TargetKind.FOE)
    context = attack.options | {"game": table.game.key, "character": actor, "action": action}
    for case in suggestions(player, table.fake, SUGGESTS, context):
        yield case
    if table.mode == "chat":
        async for case in _overdue(table):
            yield case


async def _status_of(player, name: str):
    """Return the status card, turned to this model if it does not open on it."""
    shown, choose = await (await player.slash("status")).finished(), Tap(ids.ShowCard, name)
    return await choose(player, shown) if choose.find(shown) else shown


async def _card(table: Table, attack: Typed) -> Cases:
    una, player, (actor, _) = table.una, attack.player, attack.options.values()
    # A step that changes nothing of the fight, to bring up the card and to give Undo something to do.
    card = Typed(una, "battle umpire", {"member": una}).send
    sources = [card, attack.send]

    async def one_that_is_hurt():
        first = table.stored.battle.models[0].name
        await Typed(una, "wound", {"character": first}).send()
        return await _status_of(player, first)

    if table.mode == "table":
        orders_for_one = partial(follow, player, card, Tap(ids.ShowCard, "More"), Tap(ids.ShowCard, actor))
        sources += [orders_for_one, one_that_is_hurt]
        own_dice = asking(player, "attack", **attack.options, dice="1")
        for case in every_step(player, own_dice, Tap(ids.EnterDice), Fill(ids.EnterDice, "1")):
            yield case
    giving = ids.GiveOrder, ids.EndActivation, ids.WoundModel, ids.HealModel, ids.SimpleCommand
    others = ids.Show, ids.ShowCard, ids.Suggest, ids.UsePanel, ids.PickCharacter
    for source in sources:
        async for case in every_variety(table, player, source, *giving, *others):
            yield case


async def _conditions(table: Table, player, name: str) -> Cases:
    una, who = table.una, {"character": name}
    change = parse_condition.examples(table.game)[0]
    add = Typed(una, "condition add", who | {"name": "Poisoned", "change": change, "rounds": 3})
    yield typed(add)
    yield typed(Typed(una, "condition remove", who), first=add)
    yield typed(Typed(player, "roll", who | {"dice": "2d6>=7"}), note="for a character")

    async def panel():
        await add.send()
        return await follow(una, partial(_status_of, una, name), Tap(ShowConditions))

    yield Case("[conditions]", panel)
    yield tapped(una, panel, Tap(RemoveCondition))
    for case in every_step(una, panel, Tap(AddCondition), Fill(AddCondition, "Dazed", change, "2")):
        yield case


async def _overdue(table: Table) -> Cases:
    """Bob has gone away. The bot's clock cannot be moved, so his turn is backdated in the database."""

    async def skip():
        with closing(sqlite3.connect(table.fake.database)) as db, db:
            db.execute("update battles set since = 0, due = 0 where channel = ?", [table.channel.id])
        return await table.ann.slash("battle skip")

    while not absent(battle := table.stored.battle):
        if table.ann.user.id in battle.waiting_on():
            await table.done(battle).send()
        else:
            yield Case("/battle skip", skip)
            assert not (await skip()).refused
    yield typed(Typed(table.ann, "battle claim", {}))


async def without_initiative(table: Table) -> Cases:
    """A table that only keeps score, and so counts its conditions' rounds by hand."""
    ann = table.ann
    for step in (table.new(), table.join(0), table.join(1)):
        await step.send()
    name = table.stored.battle.models[0].name
    await Typed(ann, "condition add", {"character": name, "name": "Poisoned", "rounds": 3}).send()
    yield typed(Typed(ann, "condition round", {}))
    yield tapped(ann, partial(_status_of, ann, name), Tap(ShowConditions), Tap(CountRound))
