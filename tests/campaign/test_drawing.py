"""Pairing by standing."""

from collections import Counter
from random import Random

import pytest

from umpire.campaign.matchmaking import match


def fewest_repeats(seats, met):
    """Try every way to pair them."""
    if not seats:
        return 0
    first, *rest = seats
    return min(
        met[frozenset((first, other))] ** 2 + fewest_repeats([it for it in rest if it != other], met)
        for other in rest
    )


def test_neighbours_meet_and_the_last_meets_the_bot():
    assert match([4, 2, 0, 1, 3], Counter()) == [(4, 2), (0, 1), (3, None)]


@pytest.mark.parametrize("players", range(1, 9))
def test_no_rematch_or_second_game_with_the_bot_while_one_can_be_avoided(players):
    random, met, ranked = Random(players), Counter(), list(range(players))
    seats = [*ranked, *[None] * (players % 2)]
    for _ in range(10):
        random.shuffle(ranked)
        pairs = [frozenset(pair) for pair in match(ranked, met)]
        assert Counter(seat for pair in pairs for seat in pair) == Counter(seats)
        assert sum(met[pair] ** 2 for pair in pairs) == fewest_repeats(seats, met)
        met.update(pairs)


def test_a_hundred_members_never_meet_twice_in_ten_rounds():
    met = Counter()
    for _ in range(10):
        met.update(map(frozenset, match(range(100), met)))
    assert len(met) == 500
