from hypothesis import settings
from hypothesis import strategies as st

from umpire.board.grid import Board

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def board(drawing):
    return Board(tuple(drawing.split()))


def every_square(board):
    return [(column, row) for row in range(board.height) for column in range(board.width)]


@st.composite
def cluttered(draw):
    """A board, and a random generator to pick its squares with."""
    luck = draw(st.randoms(use_true_random=True))
    width, height = draw(st.integers(1, 10)), draw(st.integers(1, 10))
    return Board(tuple("".join(luck.choices("......::*%^###+~", k=width)) for _ in range(height))), luck
