import pytest
from hypothesis import given

from tests.board.boards import board, cluttered, every_square, seeded
from umpire.board.grid import Board
from umpire.board.paths import reach_from
from umpire.board.sight import in_sight


@seeded
@given(cluttered())
def test_the_same_from_both_ends_and_in_a_mirror(case):
    board, luck = case
    squares = every_square(board)
    a, doors = luck.choice(squares), luck.choices(squares, k=20)
    mirror = Board(tuple(map("".join, zip(*board.rows, strict=True))))
    for b in squares:
        seen = in_sight(board, a, b, doors)
        assert seen == in_sight(board, b, a, doors)
        assert seen == in_sight(mirror, a[::-1], b[::-1], [door[::-1] for door in doors])


@seeded
@given(cluttered())
def test_sight_never_leaks_through_a_wall(case):
    board, luck = case
    walls = Board(tuple("".join(cell if cell == "#" else "." for cell in row) for row in board.rows))
    a = luck.choice(every_square(walls))
    reach = reach_from(walls, a, [])
    for b in walls.unpack(walls.standable):
        assert reach.cost(b) is not None or not in_sight(walls, a, b)


@pytest.mark.parametrize(
    ("drawing", "seen"),
    [
        (".:*%^~.", True),
        (".#.", False),
        (".+.", False),
        ("..+", True),
        (".# ..", True),
        (".# #.", False),
        (".# +.", False),
        (".#. ...", False),
        ("..# #..", True),
        ("^#..", True),
        ("^.#.", False),
        ("^+..", False),
        ("^#..#^", True),
    ],
)
def test_from_corner_to_corner(drawing, seen):
    ground = board(drawing)
    assert in_sight(ground, (0, 0), (ground.width - 1, ground.height - 1)) is seen


def test_through_an_open_door():
    assert in_sight(board(".+."), (0, 0), (2, 0), [(1, 0)])
