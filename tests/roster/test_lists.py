"""Lists as people paste them and as roster builders write them."""

import re

import pytest

from tests.roster.test_forces import SHORT, every_game, plainly
from tests.support.karasudo import PLAIN
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import amending, forces, list_slips
from umpire.roster.list_slips import ListSlips

LAYOUTS = {
    "headings": "Crows\n\nLeaders\nAxel: {0}\n\nThe lads\nBo x2: {0}",
    "markdown": "# Crows\n## Heroes\n- **Axel**: {0}\n---\n**Cavalry:**\n1. Bo (x2): {0}",
    "repeats": "Crows\n== Infantry ==\nAxel: {0}\nBo: {0}\n[Reserve]\nBo: {0}",
    "name above": "Crows\n\nAxel\n{0}\n\nTROOPS\n2x Bo\n{0}",
    "no gaps": "Crows\nAxel\n{0}\nBo x2\n{0}",
    "item a line": "Crows\n\nAxel\n{1}\n\nBo x2\n{1}\n",
    "bullets": "Crows\nAxel\n{2}\n### Bo x2\n{2}",
    "battlescribe": "++ Army Roster (Crows) [1,200pts] ++\n\n+ Configuration +\n\nScale: Skirmish\n\n"
    "+ HQ [50pts] +\n\nAxel: {0}\n\n+ Troops +\n\nSpear Band [60pts]\n. 2x Bo: {0}\n\n"
    "++ Total: [1,200pts] ++\n\nCreated with BattleScribe (https://battlescribe.net)",
    "new recruit": "Crows - [200 pts]\n\n# ++ Army Roster ++ [200 pts]\n## Character [50 pts]\nAxel: {0}\n"
    "## Battleline [60 pts]\nSpear Band [60 pts]:\n• 2x Bo: {0}\nCreated with newrecruit.eu v30.1",
    "tournament": "++++++++\n+ FACTION KEYWORD: Crows\n+ TOTAL ARMY POINTS: 200pts\n+\n"
    "+ WARLORD: Char1: Axel\n+ NUMBER OF UNITS: 2\n++++++++\n\nChar1: 1x Axel: {0}\n\n2x Bo: {0}",
}


@every_game
def test_every_layout_gives_the_same_force(game, details):
    items = re.findall(r"(?:\([^()]*\)|[^,])+", details)
    forms = details, "\n".join(it.strip() for it in items), "\n".join(f"  • {it.strip()}" for it in items)
    wanted = [plainly(game, details), plainly(game, details, "Bo x2")]
    for name, layout in LAYOUTS.items():
        try:
            force = forces.read_force(game, layout.format(*forms))
        except ListSlips as refusal:
            pytest.fail(f"{name}: {refusal}")
        assert (force.title, force.characters) == ("Crows", wanted), name


@pytest.mark.parametrize(
    ("key", "text", "line"),
    [
        ("karasudo", "Rin\nV: 3\nA: 3\nW: 3\nAw: 3\nS: 1\nAxe +2", f"Rin: {PLAIN}, Axe +2"),
        ("karasudo", f"Rin: {PLAIN}\nAxe +2, Melee +1", f"Rin: {PLAIN}, Axe +2, Melee +1"),
        ("samurai", "5x Ashigaru", "Ashigaru x5: ashigaru"),
        ("samurai", "5x Taro (50 pts): ashigaru, 5 with bow, 1x axe [2pts]", "Taro x5: ashigaru, bow, axe"),
        ("havoc", f"5x Pike [150pts]: {SHORT['havoc']}", f"Pike x5: {SHORT['havoc']}, 30 points"),
        ("havoc", f"5x Pike [30pts each]: {SHORT['havoc']}", f"Pike x5: {SHORT['havoc']}, 30 points"),
        ("havoc", f"Pike: {SHORT['havoc']} [30pts]", f"Pike: {SHORT['havoc']}, 30 points"),
    ],
)
def test_a_fighter_is_read_whole(key, text, line):
    assert forces.read_force(GAMES[key], text).characters == [forces.read_line(GAMES[key], line)[0]]


@every_game
def test_a_fighter_with_no_details_is_never_dropped(game, details):
    for bullet, name in (("", "Bo x3"), ("", "Bo [20pts]"), ("- ", "Bo")):
        with pytest.raises(ListSlips, match="Line 2: “Bo"):
            forces.read_force(game, f"{bullet}Axel: {details}\n{bullet}{name}\n{bullet}Cy: {details}")


def test_a_heading_may_be_a_word_of_the_games():
    force = forces.read_force(GAMES["samurai"], "My Clan\nSamurai\nTaro: hero\nPeasants:\n- Bo: peasant")
    assert (force.title, [it.name for it in force.characters]) == ("My Clan", ["Taro", "Bo"])


def test_another_kind_of_document_is_refused_whole():
    with pytest.raises(Refusal, match="does not look like a list"):
        forces.read_force(GAMES["havoc"], "It was a dark night, and the rain fell in torrents\n" * 5000)


def test_a_fighter_may_be_named_as_a_weapon_is():
    game = GAMES["karasudo"]
    assert forces.read_force(game, f"Rin: {PLAIN}\nBo: katana").characters[1].name == "Bo"
    with pytest.raises(ListSlips, match=r"^Line 2: Aw is missing"):
        forces.read_force(game, f"Rin: {PLAIN}\nBo: V3 A3 W3 S1")


def test_namesakes_are_numbered_past_the_names_in_use():
    force = forces.read_force(GAMES["samurai"], "Bo: hero\nBo: ninja\nBo 2: peasant\nBo: ninja")
    assert [(it.name, it.copies) for it in force.characters] == [("Bo", 1), ("Bo 3", 2), ("Bo 2", 1)]


def test_an_exported_title_is_taken_letter_for_letter():
    for name in ("Ninja", "100 points", 'a "b": c'):
        assert forces.read_force(GAMES["samurai"], f'Force: "{name}"\r\nBo: hero').title == name


@pytest.mark.parametrize("cell", ["n/a", "#DIV/0!", "three"])
def test_a_bad_cell_is_quoted(cell):
    with pytest.raises(ListSlips, match=f"Line 3: .*“.*{cell}”"):
        forces.read_force(GAMES["karasudo"], f"Name,V,A,W,Aw,S\nRin,3,3,3,3,1\nRen,3,3,{cell},3,1")


def test_a_header_with_no_names_is_the_only_slip_and_can_be_corrected():
    game, text = GAMES["karasudo"], "Who,V,A,W,Aw,S\nRin,3,3,3,3,1"
    with pytest.raises(ListSlips, match="Line 1: The header has no Name column") as refused:
        forces.read_force(game, text)
    found = refused.value.slips
    assert forces.read_force(
        game, list_slips.respelt(text, found, list_slips.suggestions(text, found))
    ).characters


@pytest.mark.parametrize(
    ("key", "old", "typed", "new"),
    [
        ("joyous", "Body 4, Armour 2, Sword, Shield", "Body 6", "Body 6, Armour 2, Sword, Shield"),
        ("joyous", "Body 4, Sword", "Shield", "Body 4, Sword, Shield"),
        ("karasudo", f"{PLAIN}, Axe +2", "V5 Aw4, Axe +3", "V5 A3 W3 Aw4 S1, Axe +3"),
        ("karasudo", f"{PLAIN}, Axe +2", "Agility 5, Melee +1", "V3 A5 W3 Aw3 S1, Axe +2, Melee +1"),
        ("samurai", "hero, axe", "bow", "hero, axe, bow"),
        ("samurai", "hero, axe", "ninja, bow", "ninja, bow"),
        ("havoc", SHORT["havoc"], "mov: 6", SHORT["havoc"].replace("5", "6")),
        ("crusader", SHORT["crusader"], "T&L 7", SHORT["crusader"].replace("6", "7")),
    ],
)
def test_a_change_keeps_the_rest(key, old, typed, new):
    game = GAMES[key]
    assert amending.amend(game, plainly(game, old), typed)[0] == plainly(game, new)
