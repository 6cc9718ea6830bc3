import pytest

from tests.board.boards import board, every_square
from umpire.board.grid import Board, distance, name
from umpire.errors import Refusal

LARGEST = Board(("." * 60,) * 60)


def test_every_name_reads_back():
    assert [name(square) for square in [(0, 0), (25, 6), (26, 0), (59, 59)]] == ["A1", "Z7", "AA1", "BH60"]
    assert all(LARGEST.square(name(square)) == square for square in every_square(LARGEST))


@pytest.mark.parametrize("text", ["C7", " c7 ", "c 7", "C07"])
def test_names_as_typed(text):
    assert LARGEST.square(text) == (2, 6)


@pytest.mark.parametrize("text", ["", "Brad", "Ox 2", "Orc2", "7", "É7"])
def test_other_text_is_no_square(text):
    assert LARGEST.square(text) is None


@pytest.mark.parametrize("text", ["D1", "A3", "A0"])
def test_off_the_map(text):
    with pytest.raises(Refusal, match=f"{text} is off the map, which runs from A1 to C2"):
        board("... ...").square(text)


@pytest.mark.parametrize("rows", [(), ("",), ("." * 61,), (".",) * 61, ("..", "."), ("?",)])
def test_impossible_boards(rows):
    with pytest.raises(Refusal):
        Board(rows)


def test_neighbours_are_one_away_and_on_the_map():
    small = board("... ... ...")
    for square in every_square(small):
        assert set(small.neighbours(square)) == {s for s in every_square(small) if distance(s, square) == 1}
