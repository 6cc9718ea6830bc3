"""What an action has to say for itself. All of it is plain text, and the log keeps it as it is."""

import re
from collections.abc import Iterable

from msgspec import Struct

# Players' text is stripped of control characters, so nobody can forge one of these.
MENTION = re.compile("\x02([0-9]+)\x03")


def mention(user: int) -> str:
    """Stands for a member, who is named only when the text is shown."""
    return f"\x02{user}\x03"


class Report(Struct, omit_defaults=True):
    verdict: str = ""
    working: list[str] = []
    """The sums that a player would check, and whatever followed."""
    small_print: list[str] = []
    house: list[str] = []
    """The house rules that the result rests on."""
    faces: list[int] = []
    narration: str = ""

    def say(self, line: str) -> None:
        """The first thing said is the verdict."""
        if self.verdict:
            self.working.append(line)
        else:
            self.verdict = line

    def rests_on(self, house_rule: str) -> None:
        if house_rule and house_rule not in self.house:
            self.house.append(house_rule)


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
