"""Time zones, squares, campaign tables and exports, as people type and save them."""

import unicodedata

import pytest

from tests.fuzz import samples
from umpire.board.grid import Board
from umpire.campaign import tables, transfer
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import forces
from umpire.text import zones

GAME = GAMES["karasudo"]
TABLES = tables.shipped(GAME)


@pytest.mark.parametrize("typed", ["New York City", "US/Eastern", "us eastern time"])
def test_a_zone_by_its_other_names(typed):
    assert zones.read_zone(typed) == zones.suggest_zones(typed)[0] == "America/New_York"


def test_a_square_may_have_a_space_in_it():
    board = Board(("." * 30,) * 10)
    assert board.square("ab 3") == board.square("AB3") == (27, 2)
    assert board.square("Ox 2") is None


@pytest.mark.parametrize(
    "text",
    [TABLES.replace(" ", "\xa0"), TABLES.replace("misses = 1", 'misses = "1"'), f"```toml\n{TABLES}```\n"],
    ids=["no-break spaces", "quoted number", "fenced"],
)
def test_tables_as_people_save_them(text):
    assert tables.read(GAME, text) == tables.read(GAME, TABLES)


@pytest.mark.parametrize(
    ("new", "why"),
    [
        ('misses = "one"', "at recovery, rows no. 3, misses, there should be a whole number"),
        ("misses = 1000", "must be at most 999"),
        ("mises = 1", "“mises” is not a known entry"),
        ("misses 1", r"line \d+, “.*Laid up.*”, has a slip"),
    ],
)
def test_a_slip_in_the_tables_is_told_in_plain_words(new, why):
    with pytest.raises(Refusal, match=why):
        tables.read(GAME, TABLES.replace("misses = 1", new))


def test_an_export_with_decomposed_accents():
    campaign = samples.campaign(GAME)
    campaign.name = "é" * 40
    text = unicodedata.normalize("NFD", transfer.export(campaign).decode())
    assert transfer.read(f"```json\n{text}\n```").name == campaign.name


def test_a_cell_in_scientific_format():
    [read] = forces.read_force(GAMES["samurai"], "Name,Qty,Class\nBo,1.20E+01,hero").characters
    assert read.copies == 12
