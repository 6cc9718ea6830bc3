from heapq import heappop, heappush
from itertools import pairwise

from hypothesis import given

from tests.board.boards import board, cluttered, every_square, seeded
from umpire.board.paths import reach_from, touching


def step_cost(board, a, b, blocked):
    def solid(square):
        return board.terrain(square) == "wall" or (board.terrain(square) == "door" and square in blocked)

    squeezed = a[0] != b[0] and a[1] != b[1] and solid((a[0], b[1])) and solid((b[0], a[1]))
    if squeezed or b in blocked or board.terrain(b) in ("wall", "hazard"):
        return None
    return 2 if board.terrain(b) == "rough" else 1


def dijkstra(board, start, blocked):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, square = heappop(queue)
        if square not in costs:
            costs[square] = cost
            for other in board.neighbours(square):
                if step := step_cost(board, square, other, blocked):
                    heappush(queue, (cost + step, other))
    return costs


@seeded
@given(cluttered())
def test_agrees_with_dijkstra_whatever_is_asked_first(case):
    board, luck = case
    squares = every_square(board)
    luck.shuffle(squares)
    start, blocked = squares[0], set(luck.choices(squares, k=4))
    costs = dijkstra(board, start, blocked)
    reach = reach_from(board, start, blocked)

    goals, budget = luck.choices(squares, k=3), luck.randrange(6)
    nearest = reach.nearest(goals)
    assert nearest in [*goals, None]
    assert costs.get(nearest) == min((costs[goal] for goal in goals if goal in costs), default=None)

    within = reach.squares(budget)
    assert sorted(within) == sorted(square for square in costs if costs[square] <= budget)
    assert within == sorted(within, key=costs.get)

    for square in squares:
        assert reach.cost(square) == costs.get(square)
        path = reach.path(square)
        if square in costs:
            assert (path[0], path[-1]) == (start, square)
            assert all(touching(board, a, b) for a, b in pairwise(path))
            assert sum(step_cost(board, a, b, blocked) for a, b in pairwise(path)) == costs[square]
        else:
            assert path == []


def test_ways_and_ties_are_straight():
    reach = reach_from(board("..... " * 5), (0, 2), [])
    assert reach.path((4, 2)) == [(column, 2) for column in range(5)]
    assert reach.nearest([(3, 1), (3, 3), (3, 2)]) == (3, 2)


def test_off_the_map_is_out_of_reach():
    reach = reach_from(board(".. .."), (0, 0), [(9, 9)])
    assert [reach.cost(square) for square in [(-1, 1), (2, 0), (3, 0), (0, 2)]] == [None] * 4
    assert reach.squares(-1) == []


def test_touching():
    assert touching(board(".# .."), (0, 0), (1, 1))
    assert not touching(board(".# #."), (0, 0), (1, 1))
    assert not touching(board("..."), (0, 0), (2, 0))
    assert not touching(board("..."), (0, 0), (0, 0))
