"""The tour of /force and the builder, for a member with a full roster and a force of the table's size."""

from functools import partial

from benchmarks import sizes
from benchmarks.tour.cases import (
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
from cogs.ui import controls, ids
from cogs.ui.builder.ids import BuildCharacter, EditForce, NameBuild, PageBuilder, SaveBuild, UseBuilder
from cogs.ui.forces.ids import DownloadForce, ListForces, ShowForce
from tests.support.loopback import Upload
from tests.support.loopback.table import Table, Typed
from umpire import limits

SUGGESTS = ("character", "force")


def importing(player, game, characters, title: str = "") -> Typed:
    heading = f'Force: "{title}"\n'.encode() if title else b""
    file = Upload("force.txt", heading + sizes.force_file(game, characters, sizes.TENFOLD))
    return Typed(player, "character import", {"game": game.key, "file": file})


async def cases(table: Table) -> Cases:
    game, max_ = table.game, table.fake.player("Max", table.channel)
    roster, which = sizes.characters(game, "Guard", limits.ROSTER_SIZE), {"game": game.key}
    band = {"name": "Band"}
    await importing(max_, game, roster).send()
    await importing(max_, game, roster[: table.models], "Band").send()
    for number in range(controls.PAGE + 1):
        await importing(max_, game, roster[:2], f"Patrol {number}").send()
    for command, options in {
        "force build": which,
        "force list": {},
        "force show": band,
        "force export": band,
        "character list": {},
    }.items():
        yield typed(Typed(max_, command, options))
    spare = importing(max_, game, roster[: table.models], "Spare")
    yield typed(Typed(max_, "force remove", {"name": "Spare"}), first=spare)
    yield typed(Typed(max_, "character add", which), note="in the builder")
    for case in suggestions(max_, table.fake, SUGGESTS, which):
        yield case
    yield tapped(max_, asking(max_, "character list"), Tap(ids.ListCharacters))
    yield tapped(max_, asking(max_, "character show", name=roster[0].name), Tap(BuildCharacter))
    yield tapped(max_, asking(max_, "force list"), Tap(ListForces))
    yield tapped(max_, asking(max_, "force list"), Tap(ShowForce, "Band"))
    sheet = asking(max_, "force show", **band)
    async for case in every_variety(table, max_, sheet, DownloadForce, EditForce):
        yield case

    def use(action: str) -> Tap:
        return Tap(UseBuilder, action=action)

    new = asking(max_, "force build", **which, points=limits.POINTS)
    for case in every_step(max_, new, Tap(PageBuilder, menu="group"), use("own")):
        yield case
    yield tapped(max_, new, use("start"))
    yield tapped(max_, new, use("resume"))
    yield tapped(max_, asking(max_, "force build", **which), use("surprise"))
    yield tapped(max_, sheet, Tap(EditForce), use("budget"))
    figure = partial(follow, max_, sheet, Tap(EditForce), use("open"))
    yield tapped(max_, sheet, Tap(EditForce), use("open"))
    async for case in every_variety(table, max_, figure, UseBuilder, NameBuild):
        yield case
    yield tapped(max_, figure, Tap(NameBuild), Fill(NameBuild, "Rin"))
    # Each save changes the figure again, so that there is always something to save.
    yield tapped(max_, figure, use("change"), use("back"), Tap(SaveBuild))
