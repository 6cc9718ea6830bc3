"""Taps, messages and requests to Discord in whole battles by chat, beside release f521fb5."""

import asyncio
import subprocess
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from benchmarks.counted import CountedBattle, Setting, Tally, scenarios, started
from benchmarks.rig import Scope
from benchmarks.tappers import AtRandom, WithOrders, WithPlans
from benchmarks.timing import Row
from tests.support.loopback.fake import ROOT

PEER = "f521fb5"
GATE = "The Castle Gate"
SEEDS, RANDOM_TAPS = 8, 60
OPPONENTS = {"two people": {False}, "against the bot": {True}, "together": {False, True}}


class Played(NamedTuple):
    """One release's battles."""

    purposeful: list[Tally]
    random: list[Tally]


def _unpack_peer(folder: Path) -> bool:
    """Return False if there is no git, or no such commit."""
    archive = folder / "peer.tar"
    try:
        subprocess.run(["git", "archive", "-o", archive, PEER], cwd=ROOT, check=True, capture_output=True)
    except (FileNotFoundError, subprocess.CalledProcessError):
        return False
    subprocess.run(["tar", "-xf", archive], cwd=folder, check=True)
    return True


async def _play(checkout: Path, tapper, grounds: list[tuple[str, str | None]], scope: Scope) -> Played:
    played = Played([], [])
    async with started(checkout) as release:
        for ground, against_bot in product(grounds, (False, True)):
            for seed in range(scope.count(SEEDS)):
                setting = Setting(*ground, against_bot, seed)
                played.purposeful.append(await CountedBattle(release, setting).play(tapper()))
            battle = CountedBattle(release, setting := Setting(*ground, against_bot, 0))
            at_random = AtRandom(repr(setting))
            played.random.append(await battle.play_at_random(at_random, scope.count(RANDOM_TAPS)))
    return played


def _row(what: str, figure, both: list[list[Tally]], unit: str = "", **target) -> Row:
    return Row(what, *map(figure, both), unit=unit, **target)


def _where(both: list[list[Tally]], **wanted: set) -> list[list[Tally]]:
    """Keep the battles whose setting has one of the wanted values in each of those fields."""
    return [
        [it for it in tallies if all(getattr(it.setting, name) in values for name, values in wanted.items())]
        for tallies in both
    ]


def _taps_a_battle(tallies: list[Tally]) -> float:
    return median(tally.taps.total() for tally in tallies)


def _wins(tallies: list[Tally]) -> float:
    return 100 * mean(tally.won for tally in tallies)


def _taps_a_turn(tallies: list[Tally]) -> float:
    return median(taps for tally in tallies for taps in tally.turns.values())


def _requests(tallies: list[Tally]) -> float:
    return mean(tally.requests.total() for tally in tallies)


def _purposeful(both: list[list[Tally]], scope: Scope):
    gate = _where(both, scenario={GATE}, against_bot={True})
    if gate[0]:
        yield _row(f"{GATE}, attacking the bot: median taps", _taps_a_battle, gate, limit=45)
        yield _row("  most taps", lambda tallies: max(it.taps.total() for it in tallies), gate)
        yield _row("  won by the attacker", _wins, gate, "%")
        gate = _where(both, scenario={GATE}, against_bot={False})
        yield _row(
            f"{GATE}, attacking a person: median taps",
            lambda tallies: median(tally.first_sides_taps for tally in tallies),
            gate,
            limit=45,
        )
        yield _row("  won by the attacker", _wins, gate, "%")
    for game, (name, opponents) in product(scope.games, OPPONENTS.items()):
        battles = _where(both, game={game.key}, against_bot=opponents)
        yield _row(f"median taps a turn, {game.key}, {name}", _taps_a_turn, battles, limit=4)
    for game, (name, opponents) in product(scope.games, OPPONENTS.items()):
        battles = _where(both, game={game.key}, against_bot=opponents)
        yield _row(f"requests a battle, {game.key}, {name}", _requests, battles, at_most=0.5)
    for name, opponents in OPPONENTS.items() if len(scope.games) > 1 else ():
        battles = _where(both, against_bot=opponents)
        yield _row(f"requests a battle, all games, {name}", _requests, battles, at_most=0.25)


def _random(both: list[list[Tally]]):
    def a_tap(count):
        return lambda tallies: sum(map(count, tallies)) / sum(tally.taps.total() for tally in tallies)

    posted, by_channel = a_tap(lambda it: it.posted), a_tap(lambda it: it.requests["channel requests"])
    yield _row("at random: new public messages a tap", posted, both, limit=0.3)
    yield _row("at random: channel requests a tap", by_channel, both, limit=0.15)
    yield _row(
        "at random: median lines of text and card",
        lambda tallies: median(lines for tally in tallies for lines in tally.lines),
        both,
        limit=12,
    )


def _shares(counters: list[Counter]) -> str:
    total = sum(counters, Counter())
    return ", ".join(f"{kind} {number / len(counters):.1f}" for kind, number in total.most_common())


def _print_where_they_go(both: list[list[Tally]], grounds: list[tuple[str, str | None]]) -> None:
    print("The mean battle, from the opening command to the result:")
    for game, scenario in grounds:
        print(f"{game}, {scenario or 'no map'}")
        for name, tallies in zip(
            ("ours", "peer"), _where(both, game={game}, scenario={scenario}), strict=True
        ):
            turns = mean(len(tally.turns) for tally in tallies)
            print(f"  {name}: {turns:.1f} turns. Taps: {_shares([tally.taps for tally in tallies])}")
            print(f"        Requests: {_shares([tally.requests for tally in tallies])}")
    print()


async def measure(scope: Scope) -> list[Row]:
    with tempfile.TemporaryDirectory(prefix="umpire-peer-") as folder:
        peer = Path(folder)
        if not _unpack_peer(peer):
            print(
                f"Nothing was measured: git cannot find {PEER} here. It needs a clone with the whole history."
            )
            print("In a shallow clone, run `git fetch --unshallow`.\n")
            return [Row(f"releases missing from the history ({PEER})", 1, 0, unit="", limit=0)]
        grounds = [
            (game.key, scenario)
            for game in scope.games
            for scenario in (*sorted(scenarios(ROOT, game.key) & scenarios(peer, game.key)), None)
        ]
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(_play(checkout, tapper, grounds, scope))
                for checkout, tapper in ((ROOT, WithPlans), (peer, WithOrders))
            ]
    purposeful, random = map(list, zip(*(task.result() for task in tasks), strict=True))
    _print_where_they_go(purposeful, grounds)
    return [*_purposeful(purposeful, scope), *_random(random)]
