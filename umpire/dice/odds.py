"""Exact odds: the source that walks every branch of a rule."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import Any, Concatenate, TypeVar

from umpire.dice.requests import Request
from umpire.dice.sources import Args, Dice

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
Branches = tuple[tuple[Any, float], ...]


class _BranchingDice(Dice):
    """Dice that take a different branch on each replay of a rule, until all have been taken."""

    def __init__(self) -> None:
        self.forks: list[deque[tuple[Any, float]]] = []
        """For each roll on the way, the branch being taken and then those still to take."""
        self.depth = 0
        self.chance = 1.0
        self.house: set[str] = set()

    def roll(self, request: Request[T], what: str) -> T:
        if self.depth == len(self.forks):
            self.forks.append(deque(_answers(request)))
        answer: T = self._follow()
        return answer

    def step(self, rule: Callable[Concatenate[Dice, Args], T], *args: Args.args, **named: Args.kwargs) -> T:
        if self.depth == len(self.forks):
            branches, house = _outcomes(rule, *args, **named)  # type: ignore[arg-type]
            self.forks.append(deque(branches))
            self.house.update(house)
        outcome: T = self._follow()
        return outcome

    def tell(self, line: Callable[[list[int]], str], *house: str) -> None:
        self.house.update(house)

    def _follow(self) -> Any:
        value, chance = self.forks[self.depth][0]
        self.depth += 1
        self.chance *= chance
        return value

    def next_branch(self) -> bool:
        """Move to the next branch. False if there is none."""
        self.depth, self.chance = 0, 1.0
        while self.forks:
            self.forks[-1].popleft()
            if self.forks[-1]:
                return True
            self.forks.pop()
        return False


def chances(rule: Callable[[Dice], T], house: list[str] | None = None) -> dict[T, float]:
    """Return the chance of each outcome of a rule, and add the house rules of every branch to `house`."""
    walk = _BranchingDice()
    found: dict[T, float] = {}
    while True:
        outcome = rule(walk)
        found[outcome] = found.get(outcome, 0.0) + walk.chance
        if not walk.next_branch():
            break
    if house is not None:
        house += sorted(walk.house)
    return found


@lru_cache(1024)
def _answers(request: Request[Any]) -> Branches:
    return tuple(branch for branch in request.chances().items() if branch[1])


@lru_cache(2048)
def _outcomes(rule: Callable[..., Hashable], *args: Any, **named: Any) -> tuple[Branches, list[str]]:
    house: list[str] = []
    return tuple(chances(lambda dice: rule(dice, *args, **named), house).items()), house


def chance_that(odds: Mapping[T, float], test: Callable[[T], bool]) -> float:
    return sum((chance for outcome, chance in odds.items() if test(outcome)), 0.0)


def merged(odds: Mapping[T, float], by: Callable[[T], U]) -> dict[U, float]:
    """Add up the chances of the outcomes that `by` puts in one group."""
    groups: dict[U, float] = {}
    for outcome, chance in odds.items():
        group = by(outcome)
        groups[group] = groups.get(group, 0.0) + chance
    return groups


def final_states(
    start: T, bout: Callable[[T], Mapping[T, float]], rank: Callable[[T], Any]
) -> dict[T, float]:
    """Return the chance of each ending of a fight. A bout must change nothing or lead to a higher `rank`.

    A state that `bout` cannot leave (it may return no odds at all) is an ending.
    """
    open_states, endings = {start: 1.0}, {}
    while open_states:
        state = min(open_states, key=rank)
        reached = open_states.pop(state)
        onward = {after: chance for after, chance in bout(state).items() if after != state}
        leaving = sum(onward.values())
        if not leaving:
            endings[state] = reached
        for after, chance in onward.items():
            open_states[after] = open_states.get(after, 0.0) + reached * chance / leaving
    return endings
