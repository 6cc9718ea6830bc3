"""A seeded mutation fuzzer. An input that is accepted, or refused in a new place, breeds more."""

import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from tests.fuzz import mutation
from umpire.errors import Refusal

_LONGEST_PARENT = 8000
_MOST_PARENTS = 300


@dataclass
class Reader:
    name: str
    check: Callable[[str], object]
    seeds: Sequence[str]
    """Good inputs."""
    longest: int
    """The most that a command lets through."""
    slow: float = 0.05
    """Seconds of processor time."""
    spoil: Callable = mutation.spoil_text


@dataclass(frozen=True)
class Case:
    reader: str
    text: str
    seconds: float

    def __str__(self):
        return (
            f"{self.reader}, {self.seconds * 1000:.0f} ms, {len(self.text):,} long: {ascii(self.text)[:300]}"
        )


class Fuzzer:
    def __init__(self, readers, seed, timed=False):
        self.random, self.timed = Random(seed), timed
        self.broods = [_Brood(reader, list(reader.seeds)) for reader in readers]
        self.runs = self.accepted = 0
        self.slowest = Case("", "", 0)
        self.findings = {}
        """The shortest case of each kind."""

    def step(self):
        brood = self.broods[self.runs % len(self.broods)]
        reader, random = brood.reader, self.random
        parent = random.choice(random.choice((reader.seeds, brood.parents)))
        text = reader.spoil(random, parent, brood.words, reader.longest)
        self.runs += 1
        started, ending, fault = time.process_time(), "", None
        try:
            reader.check(text)
            self.accepted += 1
        except Refusal as refusal:
            ending = _place(refusal)
        except Exception as error:
            ending = fault = f"{type(error).__name__} at {_place(error)}"
        case = Case(reader.name, text, time.process_time() - started)
        self.slowest = max(self.slowest, case, key=lambda case: case.seconds)
        if self.timed and case.seconds > reader.slow:
            fault = fault or f"{reader.name} is slow"
        if fault and len(text) <= len(self.findings.get(fault, case).text):
            self.findings[fault] = case
        if not fault:
            brood.breed(random, text, ending)


@dataclass
class _Brood:
    reader: Reader
    parents: list[str]
    endings: set[str] = field(default_factory=set)

    def __post_init__(self):
        self.words = sorted({word for seed in self.reader.seeds for word in mutation.pieces(seed)})

    def breed(self, random, text, ending):
        if len(text) <= _LONGEST_PARENT and ending not in self.endings:
            self.endings |= {ending} - {""}
            self.parents.append(text)
            if len(self.parents) > _MOST_PARENTS:
                self.parents.pop(random.randrange(_MOST_PARENTS))


def _place(error):
    """The innermost line of ours."""
    frames = [
        (Path(frame.f_code.co_filename), line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    ours = [
        (path, line) for path, line in frames if "site-packages" not in path.parts and "umpire" in path.parts
    ]
    path, line = (ours or frames)[-1]
    return f"{path.parent.name}/{path.name}:{line}"
