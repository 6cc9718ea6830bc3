"""Pausing a long job on a worker thread, so that the event loop has the interpreter to itself meanwhile."""

from collections.abc import Iterable
from time import perf_counter, sleep
from typing import TypeVar

T = TypeVar("T")

_BURST = 0.003
"""Seconds of work between pauses. A shorter job never pauses."""
_REST = 2
"""How many times as long as the work a pause is."""
_LONGEST = 0.1


class Pauses:
    """Call it often. On a busy host, the loop falls behind if it must share the interpreter for long."""

    def __init__(self) -> None:
        self.since = perf_counter()

    def __call__(self) -> None:
        if (worked := perf_counter() - self.since) > _BURST:
            sleep(min(_REST * worked, _LONGEST))
            self.since = perf_counter()

    def read(self, items: Iterable[T]) -> list[T]:
        found = []
        for item in items:
            found.append(item)
            self()
        return found
