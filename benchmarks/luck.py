"""Whether luck that the report calls one battle in N comes that often, over 1,000 seeded battles.

A quarter are on a map. Each side of each battle is one claim. A row's peer is the share that was claimed.
"""

from benchmarks.rig import Scope
from benchmarks.timing import Row
from tests.support import arena, logged
from umpire.engine.after_action import luck, timeline

BATTLES = 1000
_FIRST_SEED = 1000
"""The way of counting ties was chosen on the seeds below 200."""
_ERRORS = 3
"""How many standard errors a share may be from its claim."""


def tallies(game, seeds) -> list[luck.Tally]:
    found = []
    for seed in seeds:
        field = None if seed % 4 else arena.level_field(game)
        battle, events = logged.fight(game, field, arena.suggested(game, field), seed)
        line = timeline.of(game, battle, events)
        found += [side.wounds for side in luck.by_side(line.facts, line.cast, battle.result.winner).values()]
    return found


def rows(what: str, found: list[luck.Tally], claims=(3, 5, 9, 20, 100)) -> list[Row]:
    made = []
    for one_in in claims:
        slack = _ERRORS * ((one_in - 1) / len(found)) ** 0.5
        for how, shares in ("lucky", [1 - it.rank for it in found]), ("unlucky", [it.rank for it in found]):
            seen = sum(share <= 1 / one_in for share in shares) / len(found)
            title = f"{what}: as {how} as one in {one_in}"
            made.append(Row(title, 100 * seen, 100 / one_in, round(1 + slack, 2), round(1 - slack, 2), "%"))
    return made


def wounds(what: str, found: list[luck.Tally]) -> Row:
    did, expected = sum(it.did for it in found), sum(it.expected for it in found)
    slack = _ERRORS * sum((it.did - it.expected) ** 2 for it in found) ** 0.5 / expected
    return Row(
        f"{what}: done, and expected", did, expected, round(1 + slack, 3), round(1 - slack, 3), "wounds"
    )


async def measure(scope: Scope) -> list[Row]:
    each = scope.count(BATTLES // len(scope.games))
    by_game = {game.key: tallies(game, range(_FIRST_SEED, _FIRST_SEED + each)) for game in scope.games}
    every = [it for found in by_game.values() for it in found]
    made = rows("all", every)
    for key, found in by_game.items():
        made += [wounds(key, found), *rows(key, found, [9])]
    return made
