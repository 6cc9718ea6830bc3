"""Working out the next round's pairings and scenario. It changes nothing, so it can run on a worker."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

from umpire.campaign import pairings
from umpire.campaign.ledger import Ledger
from umpire.campaign.pairings import Players, Seat
from umpire.limits import MODELS
from umpire.referee.battlefields.generating import generate

_NEAREST = 8
"""How many opponents are first tried for each player. Matching over every pair is several times slower."""
_REPEAT = 10**7
"""The cost of a rematch, which outweighs all the gaps in standing put together."""


class Draw(NamedTuple):
    players: list[Players]
    scenario: str


def draw(ledger: Ledger, seed: int) -> Draw:
    """Pair everyone who can be paired. Players who are level are put in a random order."""
    random, seated = Random(seed), pairings.can_be_paired(ledger.campaign)
    records = [it for it in ledger.standings() if it.member in seated]
    random.shuffle(records)
    ranked = [it.member for it in sorted(records, key=lambda it: it.rank)]
    sizes = Counter(it.owner for it in ledger.kept if it.serving and it.owner in seated)
    models = min(max(sizes.values(), default=0), MODELS // 2)
    return Draw(match(ranked, pairings.meetings(ledger.campaign)), generate(ledger.game, random, models))


def match(ranked: Sequence[int], met: Counter[frozenset[Seat]]) -> list[Players]:
    """Pair near neighbours in the ranking, with as few rematches as can be.

    The bot is one more player, at the bottom, so a second game against it is a rematch.
    """
    seats: list[Seat] = [*ranked, *[None] * (len(ranked) % 2)]
    places = range(len(seats))

    def repeats(one: int, other: int) -> int:
        return met[frozenset((seats[one], seats[other]))]

    def best(edges: Sequence[tuple[int, int]]) -> list[list[int]]:
        # Importing it takes a good part of a second, and most servers never pair a round.
        import networkx

        graph = networkx.Graph()
        graph.add_weighted_edges_from((a, b, _REPEAT * repeats(a, b) ** 2 + (a - b) ** 2) for a, b in edges)
        return sorted(map(sorted, networkx.min_weight_matching(graph)))

    unmet = ([b for b in places[a + 1 :] if not repeats(a, b)] for a in places)
    pairs = best([(a, b) for a, below in enumerate(unmet) for b in islice(below, _NEAREST)])
    if 2 * len(pairs) < len(seats):
        pairs = best(list(combinations(places, 2)))
    return [(ranked[a], seats[b]) for a, b in pairs]
