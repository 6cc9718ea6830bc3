"""What an action has to say for itself. All of it is plain text, and the log keeps it as it is."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct, field

from umpire.engine.state import BOT

# Players' text is stripped of control characters, so nobody can forge one of these.
MENTION = re.compile("\x02([0-9]+)\x03")


def mention(user: int) -> str:
    """Stands for a member, who is named only when the text is shown."""
    return f"\x02{user}\x03"


def with_names(text: str, names: Mapping[int, str]) -> str:
    def name(found: re.Match[str]) -> str:
        return names.get(int(found[1]), "a former player") if int(found[1]) != BOT else "Umpire"

    return MENTION.sub(name, text)


class ReportEntry(Struct, array_like=True, forbid_unknown_fields=True):
    verdict: str
    working: list[str]
    """The sums that a player would check."""
    actor: str = ""
    """Whose doing it was, where the verdict does not say."""
    minor: bool = False
    """A move or the like: the first thing to leave out of a summary."""

    @property
    def alone(self) -> str:
        """The verdict, for a reader who did not give the order."""
        return f"{self.actor} ▸ {self.verdict}" if self.actor else self.verdict


class Report(Struct, omit_defaults=True, forbid_unknown_fields=True):
    entries: list[ReportEntry] = field(default_factory=list, name="passages")
    """The action itself, and then whatever followed from it."""
    small_print: list[str] = []
    house: list[str] = []
    """The house rules that the result rests on."""
    faces: list[int] = []
    narration: str = ""


class Event(Struct):
    step: int
    user: int
    at: int
    kind: str
    report: Report


Term = tuple[int, str]


def terms(parts: Iterable[Term]) -> str:
    """` + 3 Agility − 2 armour`. A term worth nothing is left out."""
    return "".join(f" {'+' if n > 0 else '−'} {abs(n)} {why}".rstrip() for n, why in parts if n)


def total(parts: Iterable[Term]) -> int:
    return sum(n for n, _ in parts)


def die_sum(face: int, parts: Iterable[Term]) -> str:
    """`🎲7 + 3 Agility = 10`, or the bare die when nothing is added."""
    parts = list(parts)
    added = terms(parts)
    return f"🎲{face}{added} = {face + total(parts)}".replace("= -", "= −") if added else f"🎲{face}"


def pool(faces: Iterable[int]) -> str:
    return "🎲" + " ".join(map(str, faces))


def marks_line(name: str, marks: Iterable[str]) -> str:
    return f"Counted for {name}: {'; '.join(marks)}"
