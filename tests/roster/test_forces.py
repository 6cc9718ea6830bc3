"""Every part of a line or cell is used, or named."""

import re
from types import SimpleNamespace

import pytest

from tests.support.karasudo import PLAIN
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import forces, recruits

KARASUDO = GAMES["karasudo"]
# The least that a player might type, which is tried beside each game's example.
SHORT = {
    "karasudo": f"{PLAIN}, Axe +2",
    "samurai": "hero, bow",
    "joyous": "Body 4, Shield",
    "havoc": "MOV 5, MAD 2, RDF 2, DMG 2, ARM 2",
    "crusader": "8 stands, Levy, T&L 6, Move 4, Armour None",
}
NO_FIGHTERS = SimpleNamespace(find=lambda *asked: None, begun=lambda *asked: [])


def example_details(game):
    """As the game writes them, less any cost."""
    written = forces.read_line(game, game.example)[0].details
    return re.sub(r"\W*\d+ points\)?", "", written)


every_game = pytest.mark.parametrize(
    ("game", "details"),
    [pytest.param(game, example_details(game), id=key) for key, game in GAMES.items()]
    + [pytest.param(GAMES[key], details, id=f"{key}-short") for key, details in SHORT.items()],
)


def plainly(game, details, name="Axel"):
    return forces.read_details(game, name, details)[0]


def every_way_in(game, line):
    return {
        forces.read_line(game, line)[0],
        forces.read_line_or_details(game, line, "Other")[0],
        *forces.read_force(game, line).characters,
        *recruits.recruit(game, line, [], bare_allowed=True),
        recruits.NameResolver(game, [], [], NO_FIGHTERS).one(line, "Attacker").character,
    }


@every_game
def test_markdown_and_labels_are_no_part_of_a_name(game, details):
    marked = [f"{mark}Axel{mark[::-1]}: {{}}" for mark in ("**", "*", "__", "`", "***", "~~", "||", "__**")]
    for form in (
        *marked,
        "**Axel:** {}",
        "**Axel: {}**",
        "```Axel: {}```",
        "> - **Axel**: `{}`",
        "### Axel: {}",
        '"Axel: {}"',
        "Axel - Stats: {}",
        "Axel: Stats: {}",
    ):
        assert every_way_in(game, form.format(details)) == {plainly(game, details)}, form


@every_game
def test_a_cost_beside_the_name_is_its_points(game, details):
    for name in ("Axel [113pts]", "Axel (113 points)", "**Axel** - 113 pts", "[113 pts] Axel"):
        line = f"{name}: {details}"
        assert every_way_in(game, line) == {plainly(game, f"{details}, 113 points")}, name
        assert "points" in str(forces.read_line(game, line))


def test_a_cost_given_twice_must_agree():
    havoc = GAMES["havoc"]
    line = f"Axel [113pts] x2: {SHORT['havoc']}, 113 points"
    assert forces.read_line(havoc, line)[0] == plainly(havoc, f"{SHORT['havoc']}, 113 points", "Axel x2")
    with pytest.raises(Refusal, match="both 113 and 90"):
        forces.read_line(havoc, line.replace("113 points", "90 points"))


@every_game
def test_a_name_may_stand_above_its_details(game, details):
    first, _, rest = details.partition(", ")
    for name in ("Axel", "**Axel**", "# Axel", "Axel:", "Name: Axel"):
        text = f"My force\n{name}\n- **Stats:** {first}\nAbilities: {rest or 'none'}\n\nBo\nStats: {details}"
        assert forces.read_force(game, text).characters == [
            plainly(game, details),
            plainly(game, details, "Bo"),
        ], name


@every_game
def test_nobody_is_called_stats(game, details):
    line = f"Stats: {details}"
    assert forces.read_line_or_details(game, line, "Axel")[0] == plainly(game, details)
    for read in (forces.read_line, forces.read_force):
        with pytest.raises(Refusal, match="no name"):
            read(game, line)


@every_game
def test_a_whole_profile_is_never_a_title_or_more_of_another(game, details):
    names = ["Force", "Kit", "Name"]
    force = forces.read_force(game, "\n".join(f"{name}: {details}" for name in names))
    assert force.characters == [plainly(game, details, name) for name in names]


@every_game
def test_lines_above_a_header_are_read(game, details):
    above = f"sep=;\nPlayer: Ann;\nPrinted 2026-03-04 10:30\nAxel: {details};\n"
    force = forces.read_force(game, f"{above}Name;Profile\nBo;{details}")
    assert force.characters == [plainly(game, details), plainly(game, details, "Bo")]
    assert "Player: Ann" in force.remarks[0]
    with pytest.raises(Refusal, match="Line 1"):
        forces.read_force(game, f"Axel;{details}, {details}\nName;Profile\nBo;{details}")


@pytest.mark.parametrize("key", SHORT)
def test_a_row_above_its_header_is_refused(key):
    row = SHORT[key].replace("Levy", "Lvey")
    with pytest.raises(Refusal, match="Line 1"):
        forces.read_force(GAMES[key], f"Axel;{row}\nName;Profile\nBo;{SHORT[key]}")


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("joyous", "Kagesh - Bdy 5, Sword"),
        ("joyous", "Kagesh Bdy 5"),
        ("joyous", "Kagesh - Sword, Shield, Body 99"),
        ("joyous", "## Kagesh - Body 99"),
        ("karasudo", "Axel Str 3 Dex 3 Con 4"),
        ("karasudo", "Axel 3/3/3/3/1"),
        ("karasudo", f"Total: {PLAIN}"),
        ("havoc", "Ogre MVO 5"),
        ("samurai", "Taro - ashigru"),
        ("crusader", "Fyrd - Lvey, TL 6"),
    ],
)
def test_a_first_line_with_a_slip_is_refused(game, line):
    with pytest.raises(Refusal, match="Line 1"):
        forces.read_force(GAMES[game], f"{line}\nRin: {SHORT[game]}")


@every_game
def test_a_title_is_named(game, details):
    for title, name in {
        "Warband 2": "Warband 2",
        "Crows - 500 points, 6 models": "Crows",
        "Hastings, 14 October 1066": "Hastings, 14 October 1066",
        "Crows [120pts]": "Crows",
        "Army: Crows": "Crows",
    }.items():
        force = forces.read_force(game, f"**{title}**\nAxel: {details}")
        assert (force.title, force.characters) == (name, [plainly(game, details)])
        assert title in force.remarks[0]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_ready_made_force_passes_over_nothing_but_its_title(game):
    for force in forces.ready_made(game):
        assert [remark for remark in force.remarks if remark.startswith("Line")] == force.remarks[:1]


@every_game
def test_an_unknown_column_is_left_out_and_named(game, details):
    text = f"#;No.;Name;XP;Profile;;Level\n1;1;Axel;1,000;{details};painted;2;based\n2;2;Bo;2;{details};;3"
    force = forces.read_force(game, text)
    assert force.characters == [plainly(game, details), plainly(game, details, "Bo")]
    assert all(column in force.remarks[0] for column in ("#", "No.", "XP", "Level", "6", "8"))


def test_a_table_may_be_fenced_and_have_a_line_below_it():
    details = SHORT["karasudo"]
    text = f"```\nQty;**Name**;Profile\n1;**Axel**;{details}\nBo: {details}\n```"
    assert forces.read_force(KARASUDO, text).characters == [
        plainly(KARASUDO, details),
        plainly(KARASUDO, details, "Bo"),
    ]


def test_a_refusal_names_the_column_that_may_have_been_meant():
    with pytest.raises(Refusal, match=r"(?s)V is missing.*left out: Vig"):
        forces.read_force(KARASUDO, "Name,Vig,A,W,Aw,S\nRin,3,3,3,3,1")


def actions(header, *values):
    rows = [
        [{"Name": f"Rin{row}", "#": value}.get(heading, "3") for heading in header.split()]
        for row, value in enumerate(values)
    ]
    force = forces.read_force(KARASUDO, "\n".join(map(",".join, [header.split(), *rows])))
    return [KARASUDO.sheet(character.details).profile.actions for character in force.characters]


def test_a_hash_column_is_actions_or_row_numbers_or_a_question():
    assert actions("# Name V A W Aw S", *"123") == [2, 2, 2]
    assert actions("# Name V A W Aw S", *"147") == [2, 2, 2]
    assert actions("Name V A W Aw S H # K", *"123") == [1, 2, 3]
    assert actions("# Name V A W Aw S H # K", *"313") == [3, 1, 3]
    assert actions("Name V A W Aw S #", *"331") == [3, 3, 1]
    for header, values in (("Name # V A W Aw S", "123"), ("# Name V A W Aw S", "331")):
        with pytest.raises(Refusal, match="number the rows"):
            actions(header, *values)


def test_an_unquoted_list_spills_past_the_last_heading():
    force = forces.read_force(KARASUDO, "Name,V,A,W,Aw,S,Abilities\nRin,3,3,3,3,1,Axe +2,Melee +1")
    assert force.characters == [forces.read_line(KARASUDO, f"Rin: {PLAIN}, Axe +2, Melee +1")[0]]
