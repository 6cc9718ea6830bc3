import pytest

from tests.support.karasudo import AXEL, PLAIN, plain

EIGHT = plain(*(f"Guard {letter}" for letter in "ABCDEFGH"))


async def upload(club, content, **options):
    return await club.ann("character import", game="karasudo", file=("force.txt", content), **options)


async def exported(club):
    return (await club.ann("character export")).files["karasudo.txt"]


async def test_a_slip_is_named_by_line_and_nothing_need_be_retyped(club):
    pasted = "\n".join([*EIGHT[:4], EIGHT[4] + " Meele +2", *EIGHT[5:]])
    opened = await club.ann("character import", game="karasudo")
    slip = await club.refused(club.ann.fill(opened, pasted), "Line 5: “Meele”")
    again = await club.ann.tap("Correct it", slip)
    assert again.box["components"][0]["component"]["value"] == pasted
    assert "8 characters registered" in await club.ann.fill(again, pasted.replace("Meele", "Melee"))


async def test_titles_blank_lines_and_bullets_are_ordinary(club):
    text = f"My warband\n\n- A: V3 A3 W3 Aw 3 S1\n• B: {PLAIN} Armor +1\r\n\n# Reserves\n3. C: {PLAIN}\n"
    said = await upload(club, text.encode())
    assert said.verdict == "3 characters registered"
    assert "Line 1 was taken for a title: My warband" in said


async def test_a_first_line_without_its_colon_is_not_taken_for_a_title(club):
    await club.refused(upload(club, f"Rin {PLAIN}\nRen: {PLAIN}".encode()), "Line 1")


CLEAN = f"Zoë: {PLAIN} Armour +2, Épée +2\nRenée: V4 A3 W3 Aw3 S1\n"
CELLS = [
    ["Name", "V", "A", "W", "Aw", "S", "Armour", "Weapons"],
    ["Zoë", *"33331", "2", "Épée +2"],
    ["Renée", *"43331", "0", ""],
]


def cells(separator, before=""):
    return before + "\r\n".join(separator.join(row) for row in CELLS) + f"\r\n{separator * 7}\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", [CLEAN, cells(","), cells(";", "sep=;\r\n"), cells("\t", "My force\t\t\r\n\t\t\r\n")]
)
async def test_files_as_people_save_them_give_the_same_force(club, text, encoding):
    await upload(club, text.encode(encoding))
    saved = await exported(club)
    await club.bob("character import", game="karasudo", file=("clean.txt", CLEAN.encode()))
    assert saved == (await club.bob("character export")).files["karasudo.txt"]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"x" * (256 * 1024 + 1), "limit is 256 KB"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not a text file"),
        (b"\n\n", "no profiles"),
        ("\n".join(plain(*map(str, range(501)))).encode(), "500 profiles"),
        ("\n".join(plain("Rin", "RIN")).encode(), "on line 1 too"),
        (f"{'x' * 41}: {PLAIN}".encode(), "40 characters"),
        (b"Name,V,A,W,Aw,S\nRin,3,3,3,3,1\nRen,3,3,three,3,1", "Line 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_file_changes_nothing(club, content, why):
    await club.refused(upload(club, content), why)


async def test_a_roster_holds_a_thousand(club):
    for batch in "ab":
        assert "500 characters" in await upload(
            club, "\n".join(plain(*(f"{batch}{n}" for n in range(500)))).encode()
        )
    await club.refused(club.ann("character add", game="karasudo", profile=AXEL), "limit is 1,000")


async def test_an_export_imports_again_and_overwrites_only_when_told(club):
    await club.ann("character add", game="karasudo", profile=AXEL)
    file = await exported(club)
    assert "registered" in await upload(club, file)
    await club.refused(upload(club, file.replace(b"V3", b"V4")), "already have Axel")
    await upload(club, file.replace(b"V3", b"V4"), replace=True)
    assert "V4" in await club.ann("character show", name="axel")


async def test_a_battle_keeps_its_own_copies(club):
    await club.register(club.ann, "karasudo", plain("Rin"))
    await club.table("karasudo", "Rin x3", "Brad")
    await club.ann("wound", character="Rin 2", amount=2)
    assert "Rin: V9" in await club.ann(
        "character edit", name="Rin", profile="V9 A3 W3 Aw3 S1 Abilities: Axe +2"
    )
    assert "Ren is changed" in await club.ann("character edit", name="Rin", profile=f"Ren: {PLAIN}")
    await club.ann("character remove", name="Ren")
    await club.restart()
    assert [club.condition(f"Rin {n}") for n in (1, 2, 3)] == ["6/6 Health", "4/6 Health", "6/6 Health"]
    assert "+ 3 Vigour" in await club.ann("attack", attacker="Rin 1", target="Brad", dice="9 5")


async def test_a_roster_belongs_to_one_member_on_one_server(club):
    await club.register(club.ann, "karasudo", plain("Secret"))
    for other in (club.bob, club.ann.in_dm()):
        await club.refused(other("character remove", name="Secret"), "no such characters")
        assert await other.suggestions("character show", "name") == []
