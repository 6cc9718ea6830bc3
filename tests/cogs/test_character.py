import pytest

from tests.support.campaigns import Season
from tests.support.karasudo import AXEL, PLAIN, plain
from tests.support.stored import roster
from umpire.roster.recruits import NO_CAMPAIGN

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
    await club.ann.fill(again, pasted.replace("Meele", "Melee"))
    assert len(roster(club, club.ann)) == 8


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
        (b"x" * (2 * 1024 * 1024 + 1), "limit is 2"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not a text file"),
        (b"\n\n", "no profiles"),
        ("\n".join(plain(*map(str, range(1001)))).encode(), "1,000 profiles"),
        (f"{'x' * 41}: {PLAIN}".encode(), "40 characters"),
        (b"Name,V,A,W,Aw,S\nRin,3,3,3,3,1\nRen,3,3,three,3,1", "Line 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_file_changes_nothing(club, content, why):
    await club.refused(upload(club, content), why)


async def test_a_roster_holds_a_thousand(club):
    for batch in "ab":
        await upload(club, "\n".join(plain(*(f"{batch}{n}" for n in range(500)))).encode())
    assert len(roster(club, club.ann)) == 1000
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
    await club.ann("character edit", name="Rin", profile=f"Ren: {PLAIN}")
    assert roster(club, club.ann) == ["Ren"]
    await club.ann("character remove", name="Ren")
    await club.restart()
    assert [club.condition(f"Rin {n}") for n in (1, 2, 3)] == [
        "6 of 6 Health left",
        "4 of 6 Health left",
        "6 of 6 Health left",
    ]
    assert "+ 3 Vigour" in await club.ann("attack", attacker="Rin 1", target="Brad", dice="9 5")


async def test_a_roster_belongs_to_one_member_on_one_server(club):
    await club.register(club.ann, "karasudo", plain("Secret"))
    for other in (club.bob, club.ann.in_dm()):
        await club.refused(other("character remove", name="Secret"), "no characters")
        assert await other.suggestions("character show", "name") == []


ROW = "(8) Trained average poor 3 2 0 6 4 Light"
GOOD = {
    "karasudo": PLAIN,
    "samurai": "hero",
    "joyous": "Body 4",
    "havoc": "MOV 5, MAD 2, RDF 2, DMG 2, ARM 2",
    "crusader": "8 stands, Levy, T&L 6, Move 4, Armour None",
}


def add(club, game, details):
    return club.ann("character add", game=game, profile=f"Rin: {details}")


def send(club, game, text, encoding="utf-8"):
    return club.ann("character import", game=game, file=("force.txt", text.encode(encoding)))


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Marksman +3", "slip for Marksmanship"),
        ("Leader +3", "slip for Leadership"),
        ("Heavy Armuor +3", "slip for Armour"),
        ("Melee Weapons +2", "slip for Melee"),
        ("Toughness +1", "slip for Tough"),
        ("Will 3", "looks like a statistic"),
        ("Agilty 3", "looks like a statistic"),
        ("Sheild", "Did you mean Shield"),
        ("Axe +2 – 21, Melee +1", "“21” stands alone"),
    ],
)
async def test_a_slip_never_becomes_a_weapon(club, typed, why):
    await club.refused(add(club, "karasudo", f"{PLAIN} {typed}"), why)


@pytest.mark.parametrize(
    ("game", "typed", "shown"),
    [
        ("karasudo", f"{PLAIN} Axe +2 – 21", "15 points, not 21"),
        (
            "karasudo",
            f"{PLAIN} Shield, Pike +3, Light axe +1",
            "(two-handed), Light axe +1 (one-handed, the default)",
        ),
        ("karasudo", f"{PLAIN} Bow +2 range 12", "Bow +2 (range 12, the default)"),
        ("karasudo", "V3 A3 W3 Aw3 S1 H5", "K is W + Aw: our house formula"),
        ("joyous", "Body 4 Armour 2 Sword Shield Star", "Sword (Impact 2), Shield, Star"),
        ("joyous", "Body 4, Sword and Shield", "Sword (Impact 2), Shield"),
        ("joyous", "Body 4, Morning Star & steel buckler", "Morning Star (Impact 2), Buckler (steel)"),
        ("joyous", "Body 4 Star Axe (Impact 3) off-hand dagger", "Axe (Impact 3), off-hand dagger, Star"),
        ("crusader", f"{ROW} spear & javelins", "infantry, javelin, spear"),
        ("crusader", f"{ROW} javelins/shield", "infantry, javelin, shield"),
        ("crusader", f"{ROW} composite bow", "infantry, bow, composite bow"),
        ("crusader", f"{ROW} longbow", "infantry, bow, longbow"),
        ("crusader", f"{ROW} skirmishers with slings", "infantry, skirmishers, sling"),
        ("crusader", f"{ROW} lance and shield cavalry", "Light, cavalry, lance"),
        ("crusader", f"{ROW} no bows, hates cavalry", "infantry, no bows, hates cavalry"),
        ("crusader", f"{ROW} Spear 20", "Spear, 20 points"),
        ("crusader", f"{GOOD['crusader']}, spear 20", "write 20 points"),
    ],
)
async def test_the_reply_shows_how_a_line_was_read(club, game, typed, shown):
    assert shown in await add(club, game, typed)


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("karasudo", "Axel V3 A3 W3 Aw3 Melee +2"),
        ("karasudo", "Bo; V3 A3 W3 Aw3 S1 Meele +2"),
        ("karasudo", "Army: V3 A3 W3"),
        ("samurai", "Bo; hero, bwo"),
        ("samurai", "Ashigaru x6, polarm"),
        ("joyous", "Bo Body 9 Sword"),
        ("havoc", "Bo MOV 5, MAD 2"),
        ("crusader", "Fyrd Levy T&L 6"),
    ],
)
async def test_a_line_with_statistics_is_never_a_title(club, game, line):
    await club.refused(send(club, game, f"{line}\nRin: {GOOD[game]}"), "Line 1")


@pytest.mark.parametrize("game", GOOD)
@pytest.mark.parametrize("title", ["My warband (2 models): 26 points", "My samurai army v2"])
async def test_a_title_and_a_total_are_passed_over(club, game, title):
    said = await send(club, game, f"{title}\nRin: {GOOD[game]}\nTotal: 13 points")
    assert "Line 1 was taken for a title" in said
    assert "Line 3 was taken for a total" in said


@pytest.mark.parametrize(
    ("game", "trait"),
    {"karasudo": "Shield", "samurai": "Bow", "joyous": "Shield", "havoc": "Named", "crusader": "Bow"}.items(),
)
async def test_one_and_nought_under_a_trait(club, game, trait):
    await send(club, game, f"Fighter\tProfile\t{trait}\nWith\t{GOOD[game]}\t1\nBare\t{GOOD[game]}\t0")
    saved = (await club.ann("character export")).files[f"{game}.txt"].decode("utf-8-sig").lower()
    assert [line[:4] for line in saved.splitlines() if trait.lower() in line] == ["with"]
    assert "bare" in saved


async def test_a_slip_without_a_comma_is_not_part_of_the_weapon(club):
    await club.refused(add(club, "joyous", "Body 4 Sword Sheild Star"), "Did you mean Shield")


async def test_a_short_file_keeps_its_accents(club):
    await send(club, "samurai", "Éowyn: hero", "cp1252")
    assert "Éowyn: hero" in await club.ann("character show", name="Éowyn")


async def test_a_slip_in_a_modifier_gets_sound_advice(club):
    await club.table("karasudo", "Axel", "Brad")
    for typed, why in (
        ("charge +1", "bonus is worked out"),
        ("chrage", "mean charge"),
        ("car", "here. Separate"),
    ):
        await club.refused(club.ann("attack", attacker="Axel", target="Brad", modifiers=typed), why)


async def test_a_banned_modifier_is_not_offered(club):
    await club.register(club.ann, "havoc", [f"Rin: {GOOD['havoc']}", f"Ren: {GOOD['havoc']}"])
    await club.table("havoc", "Rin", "Ren")
    await club.refused(club.ann("wound", character="Rin", modifiers="zzz"), "from: non-lethal or augment n.")


async def test_one_tap_settles_a_guess_whichever_way_it_came_in(club):
    said = await add(club, "karasudo", f"{PLAIN} Stealth +2, Granite +3")
    assert "Stealth is taken for a weapon" in said
    await club.restart()
    assert "Stealth +2 (ability)" in await club.ann.tap("Stealth is an ability", said)
    await club.refused(club.ann.tap("Stealth is armour", said), "has changed")
    settled = await club.ann.tap("Granite is armour", await club.ann("character show", name="Rin"))
    assert "Armour +3 (Granite)" in settled and not settled.buttons
    edited = await club.ann("character edit", name="Rin", profile=f"{PLAIN} Armour +1, Zap +1")
    assert edited.buttons == ["Zap is an ability", "Zap is a weapon"]
    joined = await club.table("karasudo", "Brad", "Rin")
    assert "Zap is taken for a weapon" in joined
    assert not (await club.bob("character show", name="Rin")).buttons


async def test_an_import_offers_its_guesses_a_few_at_a_time(club):
    said = await send(club, "karasudo", "\n".join(f"{line} Stealth +2" for line in EIGHT))
    for letter in "ABCDEFGH":
        said = await club.ann.tap(f"Guard {letter}: Stealth is an ability", said)
    assert not said.buttons and (await exported(club)).count(b"(ability)") == 8


@pytest.mark.parametrize(
    ("game", "details", "changes", "wanted"),
    [
        ("karasudo", PLAIN, {"V3": "V5", "A3": "A2"}, "H8 #1 K6"),
        ("karasudo", PLAIN, {"H6": "H9", "A3": "A5"}, "H9 #3 K6"),
        ("karasudo", f"{PLAIN} H4", {"V3": "V5", "Aw3": "Aw4"}, "H4 #2 K7"),
        ("crusader", GOOD["crusader"], {"Levy": "Elite", "infantry": "bow"}, "Wnd 4, Hatk 3, Matk 2"),
    ],
)
async def test_a_change_to_the_bots_own_line_moves_what_was_derived(club, game, details, changes, wanted):
    line = (await add(club, game, details)).words.splitlines()[1]
    file = (await club.ann("character export")).files[f"{game}.txt"].decode("utf-8-sig")
    assert line in await club.bob("character import", game=game, file=("force.txt", file.encode()))
    for old, new in changes.items():
        line, file = line.replace(old, new), file.replace(old, new)
    assert wanted in (await club.ann("character edit", name="Rin", profile=line)).words.splitlines()[1]
    said = await club.cat("character import", game=game, file=("force.txt", file.encode()))
    assert wanted.replace("H9", "H6") in said


async def test_only_a_whole_name_is_removed_or_overwritten(club):
    await club.register(club.ann, "karasudo", plain("Hana", "Hanako"))
    await club.ann("character remove", name="Hana")
    await club.refused(club.ann("character remove", name="Hana"), "Did you mean Hanako")
    await club.refused(club.ann("character edit", name="Hana", profile=PLAIN), "Did you mean Hanako")


async def test_a_character_that_no_longer_reads_harms_nothing(club):
    await club.register(club.ann, "karasudo", plain("Rin", "Ren", "Ran"))
    club.store.db.execute("update characters set details = 'V3 ???' where name != 'Ran'")
    assert "Rin: V3 ???" in await club.ann("character list")
    assert b"Rin: V3 ???" in await exported(club)
    assert "cannot fight" in await club.ann("character show", name="Rin")
    await club.ann("character edit", name="Rin", profile=PLAIN)
    assert f"Rin: {PLAIN}".encode() in await exported(club)
    await club.ann("character remove", name="Ren")
    assert sorted(roster(club, club.ann)) == ["Ran", "Rin"]


async def test_show_gives_a_campaign_fighter_with_its_injuries(club):
    await club.ann("campaign new", game="karasudo", name="Winter")
    await club.ann("campaign join", characters="Axel")
    await club.ann("campaign adjust", reason="A fall", fighter="Axel", change="Limp: Agility -1")
    said = await club.ann("character show", name="Axel")
    assert "Limp" in said and "A2 W3 Aw3 S1 / H6 #1" in said and club.ann.mention in said.raw
    assert "V3 A3" in await club.ann("character show", name=f"Axel {NO_CAMPAIGN}")


async def test_show_takes_the_nearest_namesake_of_any_game(club):
    await club.ann("campaign new", game="karasudo", name="Winter")
    await club.ann("campaign join", characters="Axel")
    await club.register(club.cat, "samurai", ["Axel: ninja"])
    assert "Axel: ninja" in await club.cat("character show", name="Axel")
    assert "Axel (Winter)" in (await club.ann("character show", name="Axel")).verdict
    await club.table("samurai", "Musashi", ["Axel: peasant"])
    assert "Axel: peasant" in await club.ann("character show", name="Axel")


async def test_a_change_to_a_character_says_that_its_campaign_fighter_is_not_changed(club):
    said = await add(club, "karasudo", f"{PLAIN} Granite +2")
    await club.ann("campaign new", game="karasudo", name="Winter")
    await club.ann("campaign join", characters="Rin")
    assert "Not changed: Rin (Winter)" in await club.ann.tap("Granite is armour", said)
    assert "Not changed: Rin (Winter)" in await club.ann("character edit", name="Rin", profile=PLAIN)


async def test_an_export_of_the_first_release_imports_with_armour_as_its_one_handed_weapon(club):
    line = "Rin: V3 A3 W3 Aw3 S1 / H6 #2 K6 – Abilities: Shield +1, Chainmail +2, Spear +3 – (19 points)"
    said = await send(club, "karasudo", line)
    assert roster(club, club.ann) == ["Rin"] and "Drop the shield to wear it" in said


@pytest.mark.parametrize(
    ("kit", "advice"),
    [
        ("Granite +3, Shield +1", "Granite +3 (armour)"),
        ("Armour +2 chainmail, Sword +2", "Armour +2 (chainmail)"),
        ("Bow (long) +2", "Bow (long) +2 range 12"),
        ("Rifle +2", "Rifle +2 range 12"),
    ],
)
async def test_doubtful_kit_is_answered_with_a_spelling_that_works(club, kit, advice):
    assert advice in await send(club, "karasudo", f"Rin: {PLAIN} {kit}")
    await send(club, "karasudo", f"Ren: {PLAIN} {advice}")
    assert "Ren" in roster(club, club.ann)


async def test_a_range_column_is_never_a_weapon(club):
    await club.refused(send(club, "karasudo", "Name,V,A,W,Aw,S,Range\nRin,3,3,3,3,1,2"), "needs a weapon")
    said = await send(club, "karasudo", "Name,V,A,W,Aw,S,Bow,Range\nRin,3,3,3,3,1,2,12\nRen,3,3,3,3,1,0,0")
    assert "Bow +2 range 12" in said and "Abilities: None" in said


async def test_show_tells_a_fighter_in_battle_from_its_character(club):
    season = await Season(club).begin()
    await season.adjust(fighter="Axel", change="Limp: Agility -1")
    await season.battle("table", "Axel", "Brad")
    for name in ("Axel", "Axel (Winter)"):
        said = await club.bob("character show", name=name)
        assert "Limp" in said and "V3 A2" in said and "is the character" not in said
    assert "V3 A3" in await club.bob("character show", name=f"Axel {NO_CAMPAIGN}")
