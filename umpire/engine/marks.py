"""Changes to a statistic, whether a campaign's injuries and advances or a battle's conditions.

A model's sheet already allows for its marks, so the rules know nothing of them. A mark is named in a sum
if that sum would be different without it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from umpire.engine.state import Sheet
from umpire.engine.statistics import Step
from umpire.errors import Refusal
from umpire.limits import CAMPAIGN_FIGHTERS

if TYPE_CHECKING:
    from umpire.engine.game import Game

_WRITTEN = re.compile(r"\(([+−])(\d+) ([^()]+)\)$")


def change(statistic: str, by: int) -> str:
    return f"{'+' if by >= 0 else '−'}{abs(by)} {statistic}"


def written(name: str, statistic: str, by: int) -> str:
    """Write a mark as `Model.marks` stores it: `Limp (−1 Agility)`."""
    return f"{name} ({change(statistic, by)})"


def change_in(mark: str) -> tuple[str, int]:
    """Return the statistic of a `written` mark, and how far it is moved."""
    found = _WRITTEN.search(mark)
    return (found[3], int(found[2]) * (1 if found[1] == "+" else -1)) if found else ("", 0)


@cache
def steps_of(game: "Game") -> Mapping[str, Step]:
    """Return all that a mark can move: a campaign's statistics, and then those of a made-up figure."""
    more = {name: part.step for name, part in game.figures.statistics.items() if name not in game.statistics}
    return {**game.statistics, **more}


def applied(
    game: "Game", details: str, changes: Iterable[tuple[str, int]], for_players: bool = False
) -> tuple[str, frozenset[str]]:
    """Return the profile with the changes added up and applied, and the statistics that would not move.

    A statistic stops at the edge of the game's range or, if `for_players`, at the players' limit.
    """
    net: Counter[str] = Counter()
    for statistic, by in changes:
        net[statistic] += by
    return _applied(game, details, tuple(net.items()), for_players)


def _if_legal(game: "Game", profile: Any, most_past: int | None) -> Any:
    """Return the profile as it reads back, unless it does not, or passes too many of the players' limits."""
    try:
        read = game.sheet(game.write(profile)).profile
    except Refusal:
        return None
    return read if most_past is None or len(game.past_limits(read)) <= most_past else None


@lru_cache(4 * CAMPAIGN_FIGHTERS)
def _applied(
    game: "Game", details: str, net: tuple[tuple[str, int], ...], for_players: bool
) -> tuple[str, frozenset[str]]:
    profile, stuck = game.sheet(details).profile, set()
    most_past = len(game.past_limits(profile)) if for_players else None
    for statistic, by in net:
        before, step = profile, steps_of(game).get(statistic)
        steps: list[Any] = []
        for _ in range(abs(by)):
            last = steps[-1] if steps else profile
            if not step or (moved := step(last, 1 if by > 0 else -1)) == last:
                break
            steps.append(moved)
        # Reading a profile is the slow part, and the furthest step is usually legal.
        if steps and (furthest := _if_legal(game, steps[-1], most_past)):
            profile = furthest
        else:
            for moved in steps:
                if not (legal := _if_legal(game, moved, most_past)):
                    break
                profile = legal
        if by and profile == before:
            stuck.add(statistic)
    return game.write(profile), frozenset(stuck)


def touching(game: "Game", sheet: Sheet, marks: Sequence[str], differs: Callable[[Sheet], bool]) -> list[str]:
    """Return the marks that count in something. `differs` says whether another sheet would change it."""

    @cache
    def counts(statistic: str, by: int) -> bool:
        without = game.sheet(applied(game, sheet.text, [(statistic, -by)])[0])
        return without.profile != sheet.profile and differs(without)

    return [mark for mark in marks if counts(*change_in(mark))]
