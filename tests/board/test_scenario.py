import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data import FOLDER
from tests.board.boards import seeded
from umpire.board.areas import area_name
from umpire.board.scenario import Fixture, ScenarioSide, check, read, shipped
from umpire.errors import Refusal

CLEAN = """Name: The Ford
Game: samurai
Rounds: 6
About: Cross it.
Hold: C1-C2
Holder: Blue
Map:
..:#.
...+.
.*~#.
Side: Red
Force: Ashigaru x6
Zone: A1-A3
Goal: 2 in E1-E3
Side: Blue
Zone: D1-E2
Fixture: D2 Gate: door, 30 points
"""


def test_reads_everything():
    ford = read(CLEAN)
    assert (ford.name, ford.game, ford.rounds, ford.about) == ("The Ford", "samurai", 6, "Cross it.")
    assert (ford.board.rows, ford.hold, ford.holder) == (("..:#.", "...+.", ".*~#."), ((2, 0), (2, 1)), 1)
    assert ford.sides == (
        ScenarioSide("Red", "Ashigaru x6", ((0, 0), (0, 1), (0, 2)), ((4, 0), (4, 1), (4, 2)), 2),
        ScenarioSide("Blue", "", ((4, 0), (4, 1)), (), 0),
    )
    assert ford.fixtures == (Fixture(1, (3, 1), "Gate: door, 30 points", 17),)
    assert ford.terms_in("round") == (
        "Victory goes to Red at once with 2 models in E1-E3. "
        "After round 6, it goes to the side with most models in C1-C2, or failing that to Blue."
    )


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n\r\n"),
        ("Name: ", "\ufeff"),
        ("Name: ", "My first scenario\nNAME : "),
        ("Name: ", "# A comment\n// and another\nname:"),
        ("samurai", "Samurai  // by the book"),
        ("Cross it.", "\n  Cross\nit."),
        ("Holder: Blue", "holder: BLUE"),
        ("Map:\n..:#.\n...+.\n.*~#.", "MAP\n  a b c d e\n1 . . : # .\n# the ford\n2 …+.\n03\t.*~#."),
        ("A1-A3", "a3 – a1"),
        ("A1-A3", "A1 to A2, and A3."),
        ("A1-A3", "A1:A2; A2 A3"),
        ("2 in", "2 Models in"),
        ("D2 Gate", "d2, Gate"),
    ],
)
def test_as_people_type_it(clean, typed):
    scenario = read(CLEAN.replace(clean, typed))
    assert replace(scenario, fixtures=(replace(scenario.fixtures[0], line_number=17),)) == read(CLEAN)


@pytest.mark.parametrize(
    ("good", "bad", "line", "cause"),
    [
        ("Name: The Ford", "", 1, "“Name:"),
        ("The Ford", "x" * 41, 1, "40 characters"),
        ("Game: samurai", "Game:", 2, "“Game:"),
        ("Rounds: 6", "Rounds: six", 3, "whole number"),
        ("Rounds: 6", "Rounds: 0", 3, "1 to 100"),
        ("Rounds: 6", "Turns: 6", 3, "“Turns” is not a label"),
        ("Cross it.", "x" * 1001, 4, "1,000"),
        ("Hold: C1-C2", "Rounds: 7", 5, "already given on line 3"),
        ("Hold: C1-C2", "Zone: A1", 5, "belongs to a side"),
        ("Holder: Blue", "Holder: Green", 6, "Red, Blue"),
        ("Map:\n", "Map: ", 7, "line below"),
        ("..:#.\n...+.\n.*~#.\n", "", 7, "drawn below"),
        ("..:#.", "." * 61, 8, "60 by 60"),
        ("...+.", "...+", 9, "4 squares and the first has 5"),
        ("...+.", "..T+.", 9, "“T” in column C"),
        ("...+.", "#.oo.", 9, "“o” in column C"),
        ("...+.", "#oo..", 9, "“o” in column B"),
        ("...+.", "3 ...+.", 9, "numbered 3"),
        ("...+.", "2", 9, "no squares"),
        ("...+.\n", "...+.\n" * 60, 68, "60 by 60"),
        ("Zone: A1-A3", "", 11, "Red needs a line such as “Zone:"),
        ("Force: Ashigaru", "Ashigaru", 12, "with a label"),
        ("A1-A3", "A1-A4", 13, "A4 is off the map"),
        ("A1-A3", "west", 13, "not a square"),
        ("A1-A3", "C3-D3", 13, "can stand"),
        ("2 in", "4 in", 14, "room for 3"),
        ("Side: Blue", "Side: RED", 15, "already a side"),
        ("Side: Blue", "Side:", 15, "Give a name"),
        ("Side: Blue\nZone: D1-E2\n", "", 11, "2 to 6 sides"),
        ("Side: Blue\n", "Side: Blue\n" * 7, 20, "2 to 6 sides"),
        ("D1-E2", "A2-E2", 16, "A2 is also in the zone of Red"),
        ("D2 Gate", "D1 Gate", 17, "D1 is a wall"),
        ("D2 Gate", "Gate", 17, "not a square"),
        ("D2 Gate: door, 30 points", "D2", 17, "a square and a profile"),
        ("points\n", "points\nFixture: D2 Ram: ram", 18, "line 17"),
    ],
)
def test_errors_name_the_line(good, bad, line, cause):
    with pytest.raises(Refusal, match=f"^Line {line}: .*{re.escape(cause)}"):
        read(CLEAN.replace(good, bad))


def test_size_limit():
    with pytest.raises(Refusal, match="64 KB"):
        read(CLEAN + "//" + "é" * 33_000)


@seeded
@given(st.integers(0, len(CLEAN)), st.integers(0, 12), st.text("#:-.,\n 019AZaé²/", max_size=6))
def test_damage_is_refused_or_leaves_a_playable_scenario(at, cut, junk):
    with suppress(Refusal):
        scenario = read(CLEAN[:at] + junk + CLEAN[at + cut :])
        assert all(
            scenario_side.zone and all(s in scenario.board for s in scenario_side.zone)
            for scenario_side in scenario.sides
        )


def test_area_names():
    assert area_name([(0, 0), (0, 1), (1, 0), (1, 1), (4, 4)]) == "A1-B2, E5"
    assert area_name([(n, n) for n in range(5)]) == "the marked squares in A1-E5"


def test_the_example_in_the_docs():
    page = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text("utf-8")
    assert read(page.split("```")[1]).name == "The Postern"


def test_shipped_scenarios_are_filed_under_their_game():
    assert shipped("no such game") == {}
    for path in FOLDER.glob("scenarios/*/*.txt"):
        text = path.read_text("utf-8")
        check(text)
        assert shipped(read(text).game)[read(text).name] == text


@pytest.mark.parametrize(
    ("good", "doubtful", "line"),
    [
        ("Hold: C1", "Hold C1", 5),
        ("Hold: C1", "**Hold:** C1", 5),
        ("Hold: C1", "  Hodl: C1", 5),
        ("Hold: C1-C2\nHolder:", "Holder", 5),
        ("Name: ", "Hold = C1\nName: ", 1),
        ("Name: ", "**Name:** ", 1),
        ("Side: Red\n", "Side: Red\n#..#.\n", 12),
    ],
)
def test_a_new_file_is_never_guessed_at_though_a_stored_one_still_reads(good, doubtful, line):
    text = CLEAN.replace(good, doubtful)
    assert read(text).rounds == 6
    with pytest.raises(Refusal, match=f"^Line {line}: "):
        check(text)
