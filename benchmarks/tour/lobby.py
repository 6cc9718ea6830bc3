"""The tours of opening a battle, by command or from /help, and of joining one."""

from functools import partial

from benchmarks import sizes
from benchmarks.tour.cases import (
    Case,
    Cases,
    Fill,
    Tap,
    another,
    asking,
    every_step,
    every_variety,
    follow,
    tapped,
    typed,
)
from benchmarks.tour.forces import importing
from cogs.ui import ids
from cogs.ui.builder.ids import BuildForce
from cogs.ui.forces.ids import ChooseForce, FieldForce, SurpriseMe
from cogs.ui.lobby.fight_ids import ChooseFight, StartFight
from tests.support.loopback.table import Table, Typed
from umpire.board import scenario


async def starting(table: Table) -> Cases:
    ann, key = table.ann, table.game.key

    def elsewhere(command: str, **options):
        return lambda: another(table).ann.slash(command, **options)

    new, help_ = partial(elsewhere, "battle new", game=key), elsewhere("help")
    yield Case("/battle new", new(mode="table"))
    yield Case("/battle new, random scenario", new(mode="chat", scenario="random"))
    shipped = new(mode="chat", scenario=next(iter(scenario.shipped(key))))
    yield tapped(ann, shipped, Tap(ids.JoinScenarioSide))
    async for case in every_variety(table, ann, help_, ids.GetStarted):
        yield case
    for purpose in ("ruling", "force", "battle"):
        which = Tap(ids.GetStarted, purpose=purpose), Tap(ids.GetStarted, game=key)
        yield tapped(ann, help_, which[0], which[1], note=f"{purpose} of one game")
    ways = partial(follow, ann, help_, *which)
    yield tapped(ann, ways, Tap(ids.StartBattle, scenario=None))
    yield tapped(ann, ways, Tap(ids.StartBattle, scenario="random"))
    await table.new().send()
    yield tapped(ann, asking(ann, "battle new", game=key, mode="chat"), Tap(ids.PlayInThread))
    fight = partial(follow, ann, help_, Tap(ids.GetStarted, purpose="fight"))
    choose = Tap(ChooseFight, game=key)
    yield tapped(ann, fight, choose)
    yield tapped(ann, fight, choose, Tap(ChooseFight, "Level"), note="a level")
    yield tapped(ann, fight, Tap(StartFight, game=key))
    yield tapped(
        ann, fight, choose, Tap(ChooseFight, scenario=bool), Tap(StartFight), note="shipped scenario"
    )


async def joining(table: Table) -> Cases:
    game, bob = table.game, table.bob
    status, join = asking(bob, "status"), table.join(1)
    await importing(bob, game, sizes.characters(game, "Guard", table.models // 2), "Band").send()
    await table.new().send()
    await table.join(0).send()
    yield typed(join)
    yield typed(join._replace(player=table.ann, command="battle bot"))
    ways = ids.JoinWithForce, ids.JoinWith, SurpriseMe, BuildForce
    async for case in every_variety(table, bob, status, *ways):
        yield case
    yield tapped(bob, status, Tap(ids.JoinWith, whom="own"), Fill(ids.JoinModal, *join.options.values()))
    for case in every_step(bob, status, Tap(ChooseForce), Tap(FieldForce)):
        yield case
    await join.send()
    yield typed(Typed(table.una, "battle umpire", {"member": table.una}))
    *others, start = table.ready()
    for step in others:
        await step.send()
    yield typed(start)
    for name in ("ready", "setup")[: 1 + (table.mode == "table")]:
        yield tapped(start.player, status, Tap(ids.SimpleCommand, name=name))
