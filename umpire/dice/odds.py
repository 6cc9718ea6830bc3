"""Exact odds: the source that walks every branch of a rule."""

from collections.abc import Callable, Hashable, Iterator, Mapping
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
        self.taken: list[Any] = []
        """The answer to each roll on the way."""
        self.untaken: list[Iterator[tuple[Any, float]]] = []
        self.reached = [1.0]
        """The chance of coming this way: at the start, and after each roll."""
        self.depth = 0
        self.house: set[str] = set()

    def roll(self, request: Request[T], what: str) -> T:
        depth = self.depth
        self.depth = depth + 1
        answer: T = self.taken[depth] if depth < len(self.taken) else self._fork(_answers(request))
        return answer

    def step(self, rule: Callable[Concatenate[Dice, Args], T], *args: Args.args, **named: Args.kwargs) -> T:
        if self.depth == len(self.taken):
            branches, house = _outcomes(rule, *args, **named)  # type: ignore[arg-type]
            self._fork(branches)
            self.house.update(house)
        outcome: T = self.taken[self.depth]
        self.depth += 1
        return outcome

    def tell(self, line: Callable[[list[int]], str], *house: str) -> None:
        if house:
            self.house.update(house)

    def _fork(self, branches: Branches) -> Any:
        self.untaken.append(rest := iter(branches))
        answer, chance = next(rest)
        self.taken.append(answer)
        self.reached.append(self.reached[-1] * chance)
        return answer

    def next_branch(self) -> bool:
        """Move to the next branch. False if there is none."""
        self.depth = 0
        while self.untaken:
            for answer, chance in self.untaken[-1]:
                self.taken[-1], self.reached[-1] = answer, self.reached[-2] * chance
                return True
            del self.untaken[-1], self.taken[-1], self.reached[-1]
        return False


def chances(rule: Callable[[Dice], T], house: list[str] | None = None) -> dict[T, float]:
    """Return the chance of each outcome of a rule, and add the house rules of every branch to `house`."""
    walk = _BranchingDice()
    found: dict[T, float] = {}
    while True:
        outcome = rule(walk)
        found[outcome] = found.get(outcome, 0.0) + walk.reached[-1]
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
