"""One test for each kind of fault that fuzzing, or a file saved another way, can show."""

from contextlib import suppress
from itertools import product

import pytest
from msgspec.structs import replace

from tests.fuzz import samples
from tests.support.karasudo import PLAIN
from umpire.board import scenario
from umpire.campaign import tables, transfer
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import PROFILE_LENGTH
from umpire.roster import amending, forces, pasting, titles
from umpire.text.words import plain

KARASUDO = GAMES["karasudo"]
GATE = scenario.shipped("samurai")["The Castle Gate"]


@pytest.mark.parametrize(
    ("game", "details"),
    [("karasudo", f"{PLAIN} Axe30Bow 4+1 range 9"), ("joyous", "Body 3, Counter)strike (Impact 2)")],
)
def test_a_profile_that_would_not_read_back_is_never_kept(game, details):
    with pytest.raises(Refusal, match="could be taken two ways"):
        forces.read_line(GAMES[game], f"Rin: {details}")


@pytest.mark.parametrize("name", ["- Rin", "# Rin", "Rin x2 x3", "Total"])
def test_a_name_that_would_not_import_again_is_never_kept(name):
    with pytest.raises(Refusal, match="Rename it"):
        forces.read_details(KARASUDO, name, PLAIN)


def test_a_run_of_colons_is_no_weapon():
    with pytest.raises(Refusal, match="not understood"):
        KARASUDO.read(f"{PLAIN}, {':' * 30} +1")


def test_an_invisible_mark_does_not_hide_a_bullet():
    assert forces.read_line(KARASUDO, f"\ufeff- Rin: {PLAIN}")[0].name == "Rin"


@pytest.mark.parametrize(
    ("game", "details"),
    [
        ("karasudo", "vigour 3 agility 3 W3 Aw3 S1"),
        ("joyous", "body 3, size 3"),
        ("samurai", "ninja"),
        ("havoc", "MOV 5 MAD 2 RDF 2 DMG 2 ARM 2 points 9"),
        ("crusader", "8 stands, elite, T&L 6, move 4, armour light"),
    ],
)
@pytest.mark.parametrize("letter", "ıİ")
def test_a_turkish_i_is_an_i(game, details, letter):
    assert GAMES[game].read(details.replace("i", letter)) == GAMES[game].read(details)


@pytest.mark.parametrize(
    "text",
    [
        f"Rin: {PLAIN} {'ﷺ' * 400}",
        f"Force: {PLAIN} {'a' * 250_000}",
        f"Force: {PLAIN} {'9' * 5000} points",
        f"Name,Kit\nRin{',Axe +1' * 150}",
    ],
    ids=["expanding signs", "title", "digits", "cells"],
)
def test_no_reader_is_given_more_than_a_profile(text):
    with pytest.raises(Refusal, match="at most 500 characters"):
        forces.read_force(KARASUDO, text)


def test_an_endless_row_is_refused():
    with pytest.raises(Refusal, match="at most 200 cells"):
        forces.read_force(KARASUDO, f"Name,V\nRin{',3' * 100_000}")


def test_a_slip_that_every_row_has_is_told_once():
    with pytest.raises(Refusal, match=r"^Lines 2, 3, .* and 971 more") as refused:
        forces.read_force(KARASUDO, "Name,V\n" + "Rin,3\n" * 1000)
    assert len(refused.value.slips) == 1000 and str(refused.value).count("missing") == 1


def test_a_sheet_keeps_its_bookkeeping_out_of_the_profiles():
    sheet = "ID,Name,Qty,V,A,W,Aw,S,Remarks\n1,Rin,3,3,3,3,3,1,repaint\n,Total,3,3,3,3,3,1,\n"
    force = forces.read_force(KARASUDO, sheet)
    assert force.characters == [forces.read_line(KARASUDO, f"Rin x3: {PLAIN}")[0]]
    assert force.remarks[:2] == [
        "Columns left out: ID and Remarks.",
        "Line 3 was taken for a total, and left out.",
    ]


def test_a_quantity_is_never_passed_over():
    with pytest.raises(Refusal, match="Line 2: “three” is not a number of copies"):
        forces.read_force(GAMES["samurai"], "Name,Class,Qty\nTaro,ashigaru,three")


@pytest.mark.parametrize("points", ["1,000", "1.000", "1 200"])
def test_a_thousand_is_never_taken_for_one(points):
    with pytest.raises(Refusal, match=f"Line 2: “{points}” could be thousands"):
        forces.read_force(GAMES["havoc"], f"Name;MOV;MAD;RDF;DMG;ARM;Points\nOgre;5;2;2;2;2;{points}")


def test_a_deep_key_never_reaches_the_toml_parser():
    with pytest.raises(Refusal, match=r"Line 2 .* full stops"):
        tables.read(KARASUDO, f"# {'.' * 80}\n{'a.' * 16_000}a = 1")


@pytest.mark.parametrize("name", ["Rai\u200bders", "Ｒaiders"])
def test_sides_that_a_player_could_not_tell_apart_are_refused(name):
    with pytest.raises(Refusal, match="already a side called"):
        scenario.read(GATE.replace("Garrison", name))


@pytest.mark.parametrize(("name", "cleaned"), [(" ", "Unnamed"), ("\u202eWinter", "Winter")])
def test_an_import_has_only_names_that_can_be_typed(name, cleaned):
    campaign = samples.campaign(KARASUDO)
    campaign.name = name
    assert transfer.read(transfer.export(campaign).decode()).name == cleaned


def test_an_import_has_only_profiles_that_read_back():
    campaign = samples.campaign(KARASUDO)
    campaign.fighters[0] = replace(campaign.fighters[0], details=f"{PLAIN} Axe30Bow 4+1 range 9")
    with pytest.raises(Refusal, match="could be taken two ways"):
        transfer.read(transfer.export(campaign).decode())


def test_comments_below_the_top_of_a_file_are_never_searched_for_statistics(monkeypatch):
    searched = []
    monkeypatch.setattr(titles, "holds_statistics", lambda _, line: searched.append(line))
    force = forces.read_force(KARASUDO, f"Rin: {PLAIN}\n" + f"// Old: {PLAIN}\n" * 500)
    assert [character.name for character in force.characters] == ["Rin"]
    assert force.remarks[0].endswith("12 and 489 more were taken for comments, and left out.")
    assert len(searched) <= 3


def test_a_long_run_of_blank_cells_changes_nothing():
    game, row = GAMES["crusader"], "Fyrd\t8\tTrained\taverage\tpoor\t3\t2\t0\t6\t4\tLight{}spear"
    assert forces.read_line(game, row.format("\t" * 100_000)) == forces.read_line(game, row.format("\t"))


def test_an_edit_that_adds_a_bow_keeps_its_range():
    game = GAMES["karasudo"]
    archer, _ = amending.amend(game, forces.ready_made(game)[0].characters[0], "Bow +2 range 12")
    assert "Bow +2" in archer.details and "range 12" in archer.details.lower()


def watch(monkeypatch, owner, name):
    """Return a list that gains the text of each call."""
    texts, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda text: texts.append(text) or real(text))
    return texts


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize(
    "filler", ["ﷺ" * 400, "a" * 5000, " " * 5000, "\t " * 5000], ids=lambda it: ascii(it[0])
)
def test_no_part_of_a_file_takes_a_reader_past_a_profile(monkeypatch, game, filler):
    name, details = game.split(game.example)
    columns = ";".join([*game.statistics, "Class", "Bow", "Kit"])
    read = watch(monkeypatch, game, "read")
    for text in (
        f"My, ; force;;\nName{filler}x;{columns}\nJiro;samurai;yes;axe",
        f"{name}: {details}{filler}x",
        f'"{name}": {details}{filler}x',
        f"{name}\n {details}{filler}x",
    ):
        with suppress(Refusal):
            forces.read_force(game, text)
    forces.read_line(game, game.example)
    assert max(max(len(it), len(plain(it))) for it in read) <= PROFILE_LENGTH


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("samurai", "Jiro: hero,{}two weapons"),
        ("crusader", "Fyrd (8): Trained average poor 3 2 0 6 4{}Light infantry, spear"),
    ],
)
def test_padding_is_dropped_before_a_line_is_searched(monkeypatch, game, line):
    searched = watch(monkeypatch, pasting, "undecorated")
    padded, usual = (forces.read_force(GAMES[game], line.format(" " * n)) for n in (100_000, 1))
    assert padded == usual and max(map(len, searched)) <= PROFILE_LENGTH


def test_a_fighter_is_not_read_again_for_each_word_below_it(monkeypatch):
    read = watch(monkeypatch, KARASUDO, "read")
    with pytest.raises(Refusal, match="at most 500 characters"):
        forces.read_force(KARASUDO, "Boss: a mounted, inhero, carrying a two-handed axe\n" + " axe\n" * 800)
    assert len(read) < 60


@pytest.mark.parametrize(
    ("game", "typed"),
    [
        ("havoc", "MOV 5, DM" + "G5" * 207),
        ("joyous", "Body" + " x2" * 165),
        ("karasudo", "V4" + "V A2" * 87),
        ("karasudo", "".join(f"{a}{b}1" for a, b in product("bcdfgjklmnpq", repeat=2))),
    ],
    ids=["one label", "copies", "two words", "many labels"],
)
def test_an_amendment_is_not_read_again_for_each_number(monkeypatch, game, typed):
    old = forces.ready_made(GAMES[game])[0].characters[0]
    read = watch(monkeypatch, GAMES[game], "read")
    with pytest.raises(Refusal, match="at most 500 characters"):
        amending.amend(GAMES[game], old, typed)
    assert len(read) < 120 and all(len(it) <= PROFILE_LENGTH for it in read)
