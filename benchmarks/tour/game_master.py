"""The tour of /gm and of the game master's panel. Una runs the game, and has one model in hiding."""

from functools import partial
from itertools import product

from benchmarks.tour.cases import Cases, Fill, Tap, asking, every_step, follow, suggestions, tapped, typed
from cogs.ui import controls
from cogs.ui.gm import gm_ids
from tests.support.loopback.table import Table, Typed, troops
from umpire import limits
from umpire.board import grid

SUGGESTS = ("gm",)
_NARRATION = "A cold wind comes down from the pass."


def _free_squares(table: Table) -> list[str]:
    """Return three open squares, far from everyone. With no map, they are places in words."""
    if not (field := table.stored.battle.field):
        return ["the ford", "the barn", "the hill"]
    squares = product(range(3), range(10))
    return [grid.name(it) for it in squares if field.scenario.board.terrain(it) is grid.Terrain.OPEN][:3]


def _short_move(battle, otherwise: str):
    """Return a model that is on the first page of a menu, and a place that it can reach."""
    if not battle.field:
        return battle.models[0], otherwise
    board, taken = battle.field.scenario.board, {it.square for it in battle.models}
    for model, across in product(battle.models[: controls.PAGE], (-1, 1)):
        square = model.square[0] + across, model.square[1]
        if square not in taken and board.terrain(square) is grid.Terrain.OPEN:
            return model, grid.name(square)
    return battle.models[0], otherwise


async def cases(table: Table) -> Cases:
    game, una = table.game, table.una
    new, monster = table.new(), troops(game, 1)[0]
    await new._replace(options=new.options | {"gm": una}).send()
    await table.join(0).send()
    lair, spare, rough = _free_squares(table)
    side = {"side": "Blue"}
    ogre = side | {"character": game.line("Ogre", monster.details), "to": lair, "hidden": True}
    await Typed(una, "gm place", ogre).send()
    panel = asking(una, "gm panel")
    if table.mode == "chat":
        yield tapped(una, panel, Tap(gm_ids.LieInWait))
    # Room is left for the hidden model and for a new one.
    table.models = min(table.models, limits.MODELS - 4)
    for step in (table.join(1), *table.ready()):
        await step.send()
    await una.slash("initiative")
    while (battle := table.stored.battle).deploying:
        await (table.done(battle) or Typed(una, "done", {})).send()
    hero, near = _short_move(battle, spare)
    who, troll = {"character": hero.name}, game.line("Troll", monster.details)
    profile = troops(game, 0)[-1].details
    yield typed(Typed(una, "gm panel", {}))
    yield typed(Typed(una, "gm place", who | {"to": spare}))
    yield typed(Typed(una, "gm place", side | {"character": troll, "to": spare}), note="a new model")
    yield typed(Typed(una, "gm place", ogre | {"character": troll, "to": spare}), note="hidden")
    yield typed(Typed(una, "gm reveal", {"character": "Ogre"}))
    yield typed(Typed(una, "gm edit", who | {"profile": profile}))
    yield typed(Typed(una, "gm order", who | {"action": "move", "target": near}))
    yield typed(narrate := Typed(una, "gm narrate", {"text": _NARRATION}))
    for case in suggestions(una, table.fake, SUGGESTS, who | {"action": "move", "square": rough}):
        yield case

    def menu(name: str) -> Tap:
        return Tap(gm_ids.ShowPanel, menu=name)

    if table.mode == "table":
        yield tapped(una, asking(una, "status"), Tap(gm_ids.OpenPanel))
    for name in ("models", "new"):
        yield tapped(una, panel, menu(name))

    async def after_a_step():
        await narrate.send()
        return await panel()

    yield tapped(una, after_a_step, Tap(gm_ids.UndoStep))
    seen = partial(follow, una, panel, Tap(gm_ids.ShowPanel, model=hero.id))
    hidden = partial(follow, una, panel, Tap(gm_ids.ShowPanel, "Ogre"))
    orders = partial(follow, una, seen, menu("orders"))
    yield tapped(una, seen, menu("orders"))
    yield tapped(una, orders, Tap(gm_ids.OrderModel))
    yield tapped(una, hidden, Tap(gm_ids.RevealModel))
    yield tapped(una, hidden, Tap(gm_ids.RemoveModel))
    forms = [
        (seen, gm_ids.PlaceForm, [spare]),
        (seen, gm_ids.EditForm, [profile]),
        (orders, gm_ids.MoveForm, [near]),
        (partial(follow, una, panel, menu("new")), gm_ids.BringOnForm, [troll, spare, "Blue"]),
        (panel, gm_ids.NarrationForm, [_NARRATION]),
    ]
    if table.field:
        yield typed(Typed(una, "gm terrain", {"square": rough, "to": "rough"}))
        yield typed(Typed(table.ann, "map", {}))
        yield typed(Typed(table.ann, "battle scenario", {}))
        grounds = partial(follow, una, panel, menu("terrain"))
        steps = Tap(gm_ids.TerrainForm, "Rough"), Fill(gm_ids.TerrainForm, rough)
        for case in every_step(una, grounds, *steps):
            yield case
    for source, form, answers in forms:
        for case in every_step(una, source, Tap(form), Fill(form, *answers)):
            yield case
