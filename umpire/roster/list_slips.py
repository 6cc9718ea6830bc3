"""The slips of a list, each tied to its lines, and correcting them in the text."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from umpire.engine.profile_slips import Misread
from umpire.errors import Refusal
from umpire.text.words import listing


class Slip(Struct, frozen=True, forbid_unknown_fields=True):
    first: int
    last: int
    """The numbers of the lines that hold it. A fighter or a row can take several."""
    why: str
    """What is wrong, a line for each fault."""
    suggestions: tuple[tuple[str, str], ...] = ()
    """Each misspelt word, with the word that the reader proposes for it."""

    def text(self, lines: Sequence[str]) -> str:
        return "\n".join(lines[self.first - 1 : self.last])


def suggested_by(refusal: Refusal) -> tuple[tuple[str, str], ...]:
    return refusal.corrections if isinstance(refusal, Misread) else ()


class ListSlips(Refusal):
    """Every slip of a list. A fault that several lines share is told once."""

    def __init__(self, slips: Sequence[Slip], remarks: Sequence[str] = ()) -> None:
        self.slips = list(slips)
        places: dict[str, dict[str, None]] = {}
        for slip in slips:
            for fault in slip.why.splitlines():
                places.setdefault(fault, {})[str(slip.first)] = None
        told = [f"Line{'s' * (len(at) > 1)} {listing(at, most=30)}: {fault}" for fault, at in places.items()]
        super().__init__("\n".join([*told, *remarks]))


def rewritten(text: str, new: Mapping[Slip, str]) -> str:
    """Put new text in place of these slips' lines. Other lines keep their numbers where they can."""
    lines = text.splitlines()
    for slip in sorted(new, key=lambda slip: -slip.first):
        put = new[slip].splitlines()
        lines[slip.first - 1 : slip.last] = put + [""] * (slip.last - slip.first + 1 - len(put))
    return "\n".join(lines)


def _respelt(entry: str, word: str, meant: str) -> str:
    """Replace a word, sparing a name before the colon that happens to hold it."""
    pattern = re.compile(rf"(?<![^\W\d]){re.escape(word)}(?![^\W\d])", re.I)
    start = entry.find(":") + 1
    if not pattern.search(entry, start):
        start = 0
    return entry[:start] + pattern.sub(lambda _: meant, entry[start:])


def suggestions(text: str, slips: Iterable[Slip]) -> list[tuple[str, str]]:
    """List the different respellings that can be made in the text as it was typed."""
    lines = text.splitlines()
    pairs = (
        pair
        for slip in slips
        for pair in slip.suggestions
        if _respelt(slip.text(lines), *pair) != slip.text(lines)
    )
    return list(dict.fromkeys(pairs))


def respelt(text: str, slips: Iterable[Slip], pairs: Iterable[tuple[str, str]]) -> str:
    """Make these respellings, on the lines that they were proposed for."""
    lines, wanted, new = text.splitlines(), set(pairs), {}
    for slip in slips:
        entry = slip.text(lines)
        for pair in slip.suggestions:
            entry = _respelt(entry, *pair) if pair in wanted else entry
        new[slip] = entry
    return rewritten(text, new)
