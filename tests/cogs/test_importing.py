"""Correcting a list by its buttons, and saving it as a force."""

from tests.support.stored import roster
from umpire.store.roster import Owner


def send(club, text, **options):
    return club.ann("character import", game="samurai", file=("list.txt", text.encode()), **options)


def forces(club):
    [owner] = {Owner(*row) for row in club.store.db.execute("select guild, user from characters")}
    names = [it.name for it in club.store.forces.entries(owner)]
    held = {name: club.store.forces.characters(owner, "samurai", name) for name in names}
    return {name: [(it.name, it.details, it.copies) for it in them] for name, them in held.items()}


async def test_all_slips_are_told_and_one_tap_corrects_them(club):
    lines = [f"Guard {n}: ashigaru, polarm" for n in range(8)] + ["Polarm: hreo"]
    said = await club.refused(send(club, "\n".join(lines)), "Lines 1, 2, 3, 4, 5, 6, 7 and 8: “polarm”")
    assert "Line 9: “hreo”" in said
    await club.restart()
    assert "9 characters registered" in await club.ann.tap("Make all 2 corrections", said)
    assert roster(club, club.ann)[-1] == "Polarm"
    await club.refused(club.ann.tap("Leave those lines out", said), "dealt with")


async def test_a_long_file_is_corrected_a_line_at_a_time(club):
    lines = [f"Guard {n}: {f'zzz{n}' if n % 10 == 0 else 'ashigaru'}" for n in range(400)]
    said = await club.refused(send(club, "\n".join(lines)), "Line 1")
    assert b"Line 391" in said.files["slips.txt"]
    opened = await club.ann.tap("Correct it", said)
    assert opened.box["components"][1]["component"]["value"] == "Guard 10: zzz10"
    said = await club.ann.fill(opened, "Guard 0: hero\nExtra: hero", "", "A: hero", "B: hero", "C: hero")
    await club.ann.tap("Leave those lines out", said)
    assert len(roster(club, club.ann)) == 365 and roster(club, club.ann)[1] == "Extra"


async def test_a_titled_list_is_a_force_and_overwrites_only_when_told(club):
    assert "The force Crows is saved: 3 models" in await send(club, "Crows [30pts]\nGuard x3: ashigaru")
    said = await club.refused(send(club, "Crows\nNew: hero\nGuard x2: ninja"), "different force called Crows")
    assert "Guard" in said
    said = await club.ann.fill(await club.ann.tap("Use another name…", said), "Rooks")
    assert forces(club) == {
        "Crows": [("Guard", "ashigaru", 3)],
        "Rooks": [("New", "hero", 1), ("Guard", "ninja", 2)],
    }
    assert "Guard: ashigaru" in await club.ann("character show", name="Guard")
    await club.ann.tap("Replace my characters too", said)
    assert "Guard: ninja" in await club.ann("character show", name="Guard")


async def test_a_list_too_large_for_a_force_saves_nothing_until_told(club):
    said = await club.refused(send(club, "Horde\nA x150: peasant\nB x150: peasant"), "at most 200")
    await club.ann.tap("Register without a force", said)
    assert roster(club, club.ann) == ["A", "B"] and not forces(club)


async def test_an_untitled_list_can_keep_its_counts(club):
    said = await send(club, "Guard x3: ashigaru")
    await club.ann.fill(await club.ann.tap("Save as a force…", said), "Crows")
    assert forces(club) == {"Crows": [("Guard", "ashigaru", 3)]}


async def test_a_refused_force_says_that_its_characters_are_still_registered(club):
    said = await send(club, "A x150: peasant\nB x150: peasant")
    said = await club.ann.fill(await club.ann.tap("Save as a force…", said), "Horde")
    assert said.verdict == "The force was not saved. Its characters are still registered."
    assert "Register without a force" not in said.buttons and roster(club, club.ann) == ["A", "B"]
    await club.ann.fill(await club.ann.tap("Correct it", said), "A x50: peasant\nB x150: peasant")
    assert list(forces(club)) == ["Horde"]


async def test_replacing_characters_later_leaves_the_force_as_it_has_become(club):
    await send(club, "Guard: ashigaru")
    old = await send(club, "Crows\nGuard x2: ninja")
    await send(club, "Crows\nRin x5: hero", replace=True)
    said = await club.ann.tap("Replace my characters too", old)
    assert forces(club) == {"Crows": [("Rin", "hero", 5)]} and not said.buttons
    assert "Guard: ninja" in await club.ann("character show", name="Guard")


async def test_a_line_is_corrected_and_a_clash_replaced_by_tapping(club):
    await club.ann("character add", game="samurai", profile="Rin: ninja")
    said = await club.refused(club.ann("character add", game="samurai", profile="Rin: hreo"), "“hreo”")
    said = await club.refused(club.ann.tap("hreo → hero", said), "already have Rin")
    assert "Rin: hero" in await club.ann.tap("Replace mine", said)
    said = await club.refused(club.ann("character edit", name="Rin", profile="bwo"), "“bwo”")
    assert "Rin: hero, bow" in await club.ann.fill(await club.ann.tap("Correct it", said), "bow")


async def test_a_remark_is_said_once_and_every_profile_is_shown(club):
    said = await send(club, "\n".join(f"Guard {n}: hero, fire arrows" for n in range(21)))
    assert said.text.count("need a bow") == 1 and "Guard 20: hero" in said


async def test_show_gives_your_own_of_each_game_and_opens_the_builder(club):
    await club.register(club.ann, "samurai", ["Axel: ninja"])
    await club.register(club.ann, "joyous", ["Axel: Body 7"])
    said = await club.ann("character show", name="Axel")
    assert "Axel: ninja" in said and "Body 7" in said
    assert "Body 7" in await club.ann.tap(next(it for it in said.buttons if "Joyous" in it), said)
    assert (await club.ann("character add", game="samurai")).controls


async def test_a_column_of_points_each_gives_the_cost(club):
    sheet = "Marsh\nName,Qty,MOV,MAD,RDF,DMG,ARM,Pts each,Total\nPike,4,5,2,2,3,2,30,120"
    said = await club.ann.fill(await club.ann("character import", game="havoc"), sheet)
    assert "4 models, 120 points" in said and "Columns left out: Total." in said
