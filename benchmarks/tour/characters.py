"""The tour of /character, and of the buttons that correct a list."""

import re
from functools import partial

from benchmarks.tour.cases import Cases, Fill, Tap, asking, every_step, follow, tapped, typed
from cogs.ui import ids
from cogs.ui.characters.character_ids import CorrectText, NameCharacter, NameForce, Respell, SaveAgain
from tests.support.loopback import Upload
from tests.support.loopback.table import Table, Typed, troops


async def cases(table: Table) -> Cases:
    game, ann = table.game, table.ann
    force, which = troops(game, 0), {"game": game.key}
    hero, details = force[0].name, force[0].details
    lines = "\n".join(game.line(character.name, character.details) for character in force)
    box = asking(ann, "character import", **which, replace=True)

    def pasted(text: str):
        return partial(follow, ann, box, Fill(ids.PasteProfiles, text))

    imported = Typed(ann, "character import", which | {"file": Upload("force.txt", lines.encode())})
    await imported.send()
    yield typed(imported, note="with its download")
    yield tapped(ann, box, Fill(ids.PasteProfiles, lines))
    add = Typed(ann, "character add", which | {"profile": game.line("Spare", details)})
    remove = Typed(ann, "character remove", {"name": "Spare"})
    yield typed(add, first=remove)
    yield typed(remove, first=add)
    yield typed(Typed(ann, "character edit", {"name": hero, "profile": game.line(hero, details)}))
    yield typed(Typed(ann, "character show", {"name": hero}))
    yield typed(Typed(ann, "character list", {}))
    yield typed(Typed(ann, "character export", {}))

    slip = pasted(f"{lines}\nOdd: 99 99")
    for case in every_step(ann, slip, Tap(CorrectText), Fill(CorrectText, lines)):
        yield case
    yield tapped(ann, slip, Tap(SaveAgain, how="without slips"))
    # Each long word of a profile loses its last letter but one.
    misspelt = [game.line(it.name, re.sub(r"([a-z]{4})[a-z]([a-z])\b", r"\1\2", it.details)) for it in force]
    yield tapped(ann, pasted("\n".join(misspelt)), Tap(Respell))
    yield tapped(ann, pasted(game.line("Rock", f"{details}, Granite +3")), Tap(ids.CorrectGuess))

    async def counted():
        await ann.slash("force remove", name="Trio")
        return await pasted(game.line(f"{hero} x3", details))()

    for case in every_step(ann, counted, Tap(NameForce), Fill(NameForce, "Trio")):
        yield case

    async def nameless():
        await ann.slash("character remove", name="Rin")
        return await ann.slash("character add", **which, profile=details)

    for case in every_step(ann, nameless, Tap(NameCharacter), Fill(NameCharacter, "Rin")):
        yield case
