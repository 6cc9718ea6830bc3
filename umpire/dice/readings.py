"""Says which meaning a `/roll` was given where dice rollers differ, and how to write the other."""

import re
from collections.abc import Iterator
from dataclasses import replace

from umpire.dice.parsing import ROLL_REPEATS, Parsed
from umpire.dice.pools import DIGIT_DICE, Pool, Target, Throw
from umpire.errors import Refusal

_TIMES_OR_EXPLODES = re.compile(r"(\d*d(\d+))x(\d+)")
_TIMES_OR_REPEATS = re.compile(r"(\d+)( ?)x( ?)(?=.*d)(.*)")

_Readings = Iterator[tuple[str, str]]
"""Each reading, after its kind."""


def readings(parsed: Parsed, throws: list[Throw], total: int) -> list[str]:
    """List the readings of a roll, given how it fell the first time. Once a kind."""
    found = dict(_of_whole(parsed, total))
    for throw in throws:
        for kind, reading in _of_pool(parsed, throw):
            found.setdefault(kind, reading if len(throws) == 1 else f"{throw.pool}: {reading}")
    return list(found.values())


def _of_whole(parsed: Parsed, total: int) -> _Readings:
    if target := parsed.target:
        which = f"the total, {total}," if parsed.repeats == 1 else "each total,"
        reading = f"Compared {which} which had to be {target.words}."
        if parsed.beyond_one_die:
            reading += (
                f" No die was counted alone, as a d{parsed.pools[-1].sides} never shows {target.number}."
            )
        elif not parsed.layout.endswith(f"){target}") and any(pool.number > 1 for pool in parsed.pools):
            reading += " To count each die instead, put the target straight after the dice, as in 5d6>=4."
        yield "total", reading
        yield from _strictness(target)
    found = _TIMES_OR_EXPLODES.search(parsed.text)
    if found and 1 < int(found[3]) <= int(found[2]):
        yield "x", f"Read x as times. To explode on {found[3]} instead, write {found[1]}e{found[3]}."
    if (found := _TIMES_OR_REPEATS.match(parsed.text)) and 1 < (times := int(found[1])) <= ROLL_REPEATS:
        if parsed.repeats > 1:
            yield "repeat", f"Rolled it {times} times. To multiply instead, use * in place of x."
        else:
            yield "repeat", f"Multiplied by {times}. To roll {times} times instead, write {times}#{found[4]}."


def _of_pool(parsed: Parsed, throw: Throw) -> _Readings:
    pool, target, only_throw = throw.pool, throw.pool.target, parsed.repeats == 1
    if pool.by_digits:
        die = f"d{pool.sides}"
        yield die, f"Rolled {die} as {DIGIT_DICE[pool.sides]}. For one die, write {die} sided."
    if pool.reroll:
        yield "reroll", _of_reroll(pool, pool.reroll)
    # One die with nothing added to it or multiplying it reads the same either way.
    if target and (pool.number > 1 or pool.trigger or parsed.layout != "{}"):
        reading = f"Counted each die that shows {target.words}."
        if only_throw:
            reading += f" The {'kept dice' if pool.keep else 'dice'} total {throw.sum}."
        yield "count", f"{reading} To compare the total instead, roll {parsed.as_total(pool)}."
    top_face_only = pool.bangs and not (pool.explodes_on or pool.keep)
    if target and top_face_only and pool.least < target.number < pool.sides:
        on = target.inclusive
        other = replace(pool, bangs="" if pool.bangs == "!" else "!!", explodes_on=on, target=None)
        yield "trigger", f"Only {pool.sides}s explode." + _offer(f"To explode on {on.words} instead", other)
    elif pool.trigger and pool.bangs != "!!" and (pool.keep or target):
        reading = "An explosion adds a separate die."
        if pool.keep and only_throw:
            end = "lowest" if pool.lowest else "highest"
            reading += f" Kept the {end} {pool.keep}, of dice that total {sum(throw.faces)}."
        yield "added", reading + _offer("To add explosions to their own dice", replace(pool, bangs="!!"))
    for each in filter(None, (pool.reroll, target, pool.explodes_on)):
        yield from _strictness(each)


def _of_reroll(pool: Pool, faces: Target) -> str:
    shown = f"each die that showed {faces.number if faces.compare == '=' else faces.words}"
    other = replace(pool, once=not pool.once)
    if pool.once:
        return f"Rerolled {shown}, once only." + _offer("To keep rerolling", other)
    return f"Rerolled {shown}, as often as it took." + _offer("To reroll only once", other)


def _offer(purpose: str, other: Pool) -> str:
    """Say how to write the other meaning, unless that would be refused."""
    try:
        other.check()
    except Refusal:
        return ""
    return f" {purpose}, write {other}."


def _strictness(target: Target) -> _Readings:
    if target != (other := target.inclusive):
        yield "strict", f"Read {target} as {target.words}. For {other.words}, write {other}."
