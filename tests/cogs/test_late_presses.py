"""Buttons of imports and of the builder, pressed after what they were about has changed."""

import pytest

from tests.cogs.test_builder import one_figure, owner, save_as, saved
from tests.cogs.test_importing import send


@pytest.mark.parametrize(
    ("text", "replace", "button"),
    [
        ("Crows\nGuard: ninja\nRin: peasant", False, "Replace my characters too"),
        ("Guard: ninja\nRin: peasant", False, "Replace mine"),
        ("Guard: nnja\nRin: peasant", True, "nnja → ninja"),
    ],
)
async def test_a_late_replacement_asks_about_a_later_edit(club, text, replace, button):
    await send(club, "Guard: ashigaru\nRin: peasant")
    old = await send(club, text, replace=replace)
    await club.ann("character edit", name="Rin", profile="Rin: hero")
    said = await club.refused(club.ann.tap(button, old), "You have changed Rin since")
    await club.ann.tap("Replace mine", said)
    assert "Rin: peasant" in await club.ann("character show", name="Rin")


async def test_a_late_replacement_asks_about_a_later_force(club):
    await send(club, "Crows\nGuard x2: ashigaru")
    old = await send(club, "Crows\nGuard x3: ashigaru")
    await send(club, "Crows\nGuard x4: ashigaru", replace=True)
    await club.refused(club.ann.tap("Replace mine", old), "changed the force Crows")


async def test_the_builder_asks_again_about_a_force_changed_since(club):
    asked = []
    for archetype in "Samurai", "Ashigaru", "Ninja":
        await one_figure(club, archetype)
        asked.append(await save_as(club, "Crows"))
    await club.ann.tap("Replace it", asked[2])
    said = await club.refused(club.ann.tap("Replace it", asked[1]), "changed the force Crows")
    await club.ann.tap("Replace it", said)
    assert "Ashigaru" in saved(club, "Crows").characters[0].name


async def test_a_corrected_guess_reaches_the_force_and_keeps_the_other_buttons(club):
    line = b"Rin x2: V3 A3 W3 Aw3 S1, Stealth +2"
    for title in b"", b"Crows\n":
        said = await club.ann("character import", game="karasudo", file=("a.txt", title + line), replace=True)
        after = await club.ann.tap(said.buttons[0], said)
        if not title:
            assert any("Save as a force…" in it.buttons for it in club.ann.messages())
    [rin] = club.store.roster.own(owner(club), "karasudo")
    assert "Crows is changed too" in after
    assert [(it.details, it.copies) for it in saved(club, "Crows").characters] == [(rin.details, 2)]
