"""Gathering every slip in a profile, so that one reply reports them all."""

from collections.abc import Iterable
from types import TracebackType

from umpire.errors import Refusal

_MOST_SHOWN = 6
_LONG_CURE = 30


class Misread(Refusal):
    """A refusal of a profile, with one slip on each line of its text."""

    def __init__(self, text: str, corrections: Iterable[tuple[str, str]] = ()) -> None:
        super().__init__(text)
        self.corrections = tuple(corrections)
        """Each word as it was typed, and what was probably meant."""


class Slips:
    """Keeps any refusal raised under `with slips:`, until `refuse` reports them together."""

    def __init__(self) -> None:
        self.found: list[Refusal] = []

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        if isinstance(error, Refusal):
            self.add(error)
        return isinstance(error, Refusal)

    def add(self, refusal: Refusal) -> None:
        self.found.append(refusal)

    def refuse(self) -> None:
        """Raise one refusal for all the slips, if there are any. Long advice is given only once."""
        if not self.found:
            return
        lines, advised = [], set()
        for line in dict.fromkeys(line for slip in self.found for line in str(slip).splitlines()):
            slip, _, cure = line.partition(". ")
            lines.append(f"{slip}." if cure in advised and len(cure) > _LONG_CURE else line)
            advised.add(cure)
        if len(lines) > _MOST_SHOWN + 1:
            lines[_MOST_SHOWN:] = ["There are more slips after these."]
        corrections = (pair for it in self.found if isinstance(it, Misread) for pair in it.corrections)
        raise Misread("\n".join(lines), dict.fromkeys(corrections))
