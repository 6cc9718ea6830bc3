"""Reading, rolling and writing out a `/roll`, beside d20, with caches cold."""

from functools import partial

import d20

from benchmarks.timing import Row, alternate, timed
from umpire.dice.notation import roll
from umpire.dice.sources import roll_die

# Ours, then the same roll as d20 spells it. It cannot count successes, so there it keeps them.
ROLLS = {
    "1d20": "1d20",
    "2d6+3": "2d6+3",
    "4d6kh3": "4d6kh3",
    "3d6!": "3d6e6",
    "10d6>=4": "10d6k>3",
    "4d6r1": "4d6rr1",
    "2d6ro<3": "2d6ro<3",
    "10d6 3+ reroll 1s": "10d6ro1k>2",
    "d10+3>=8": "d10+3>=8",
    "1d20+6 dex save": "1d20+6 dex save",
    "2d6 morale test for the knights": "2d6 morale test for the knights",
    "(2d6+6)*5-1d4": "(2d6+6)*5-1d4",
    "1000d6": "1000d6",
}


async def compare(ours: str, theirs: str) -> list[Row]:
    roller = d20.Roller()
    their_roll = partial(roller.roll, theirs, allow_comments=" " in theirs)
    jobs = {
        "total": (lambda: roll(ours, roll_die).total, lambda: their_roll().total),
        "with every die": (lambda: roll(ours, roll_die).detail(4000), lambda: str(their_roll())),
    }
    rows = []
    for what, (our_job, their_job) in jobs.items():
        medians = await alternate(timed(our_job), timed(their_job, roller._parse_cache.clear), size=20)
        rows.append(Row(f"{ours}, {what}", *medians, at_most=1 / 3))
    return rows


async def measure() -> list[Row]:
    return [row for ours, theirs in ROLLS.items() for row in await compare(ours, theirs)]
