"""What an action did, as typed facts, and the plain text in which they were told. The log keeps both."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct, field

from umpire.board.grid import Square
from umpire.board.look import Glyph
from umpire.engine.progress import Progress
from umpire.engine.state import BOT

# Players' text is stripped of control characters, so nobody can forge one of these.
MENTION = re.compile("\x02([0-9]+)\x03")


def mention(user: int) -> str:
    """Return a placeholder for a member, who is named only when the text is shown."""
    return f"\x02{user}\x03"


def with_names(text: str, names: Mapping[int, str]) -> str:
    def name(found: re.Match[str]) -> str:
        return names.get(int(found[1]), "a former player") if int(found[1]) != BOT else "Umpire"

    return MENTION.sub(name, text)


class AttackChances(NamedTuple):
    """An attack's exact odds, summed up."""

    hurts: float
    """The chance that the target is the worse for it."""
    fells: float
    deals: float
    """The share of the target's full stamina that it takes, on average."""
    risks: float
    """The chance that the attacker is put out."""
    suffers: float
    wounds: tuple[float, ...] = ()
    """The chance that it does no wound, one, two and so on. Empty in older logs."""
    wounds_back: tuple[float, ...] = ()
    """The same for the attacker's own wounds."""


class Change(NamedTuple):
    """A change to a model's condition, with its strength before and after: 1 is unhurt and 0 is out."""

    model: int
    before: float
    after: float


class Fact(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One thing that happened. Models are given by id, and members by `mention`."""

    kind: str
    """A stable tag, such as `attack` or `move`. It is also the key of the fact's template."""
    actor: int | None = None
    target: int | None = None
    values: dict[str, int | str] = {}
    dice: list[int] = []
    moves: dict[int, list[Square]] = {}
    """The squares that each model passed through, the first being where it stood."""
    contact: list[int] = []
    """The enemies that the actor's move brought it up to."""
    changes: list[Change] = []
    """To the actor and the target."""
    chances: AttackChances | None = None
    by_default: bool = False
    """Nobody made this choice, so its default stood."""
    conditions: dict[int, str] = {}
    """Each condition that an attack has changed, in the game's words."""
    wounds: tuple[int, int] = (0, 0)
    """Where there are `chances`, the wounds that the target took, and those that the actor took."""


class Piece(NamedTuple):
    """A model at one moment, with as much as a replay shows of it."""

    id: int
    name: str
    side: int
    tag: str
    fixture: bool
    glyph: Glyph | None
    square: Square | None
    strength: float
    conceded: bool


class Earlier(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """How things stood before a step, wherever its facts do not say. Hidden models are never in it."""

    round: int | None = None
    squares: dict[int, Square] = {}
    strengths: dict[int, float] = {}
    came: list[int] = []
    """The models that the step brought into sight."""
    left: list[Piece] = []
    """Those that it removed or hid, or that conceded."""
    rows: dict[int, str] = {}
    """The rows of the board that it changed."""
    progress: Progress | None = None
    resized: bool = False
    """It laid out a map of another size, as forces joined. Nothing else is then kept."""


class ReportEntry(Struct, array_like=True, forbid_unknown_fields=True):
    """A line of a report: its facts, and the words that `wording` gave them."""

    verdict: str
    working: list[str]
    """The sums that a player would check."""
    actor: str = ""
    """Whose doing it was, where the verdict does not say."""
    minor: bool = False
    """A move or the like: the first thing to leave out of a summary."""
    facts: list[Fact] = []
    """Several where models share a line. None in a log from before facts were kept."""

    @property
    def alone(self) -> str:
        """The verdict with its actor, for a reader who did not give the order."""
        return f"{self.actor} ▸ {self.verdict}" if self.actor else self.verdict


class Report(Struct, omit_defaults=True, forbid_unknown_fields=True):
    entries: list[ReportEntry] = field(default_factory=list, name="passages")
    """The action itself, and then whatever followed from it."""
    small_print: list[str] = []
    house: list[str] = []
    """The house rules that the result rests on."""
    faces: list[int] = []
    narration: str = ""
    full: "Report | None" = None
    """The same with its secret statistics, for the game master and for when the battle is over."""
    earlier: Earlier | None = None
    """None in older logs, and where no rule was played."""


class Event(Struct):
    """One step of a battle's log."""

    step: int
    user: int
    at: int
    kind: str
    report: Report


ROLL = "Roll"
"""The kind of event for a `/roll`. It changes nothing, and is never undone. It is stored: never change it."""


def facts_of(events: Iterable[Event]) -> list[Fact]:
    return [fact for event in events for entry in event.report.entries for fact in entry.facts]


Term = tuple[int, str]


def terms(parts: Iterable[Term]) -> str:
    """Write out modifiers, as in ` + 3 Agility − 2 armour`, leaving out any that is worth nothing."""
    return "".join(f" {'+' if n > 0 else '−'} {abs(n)} {why}".rstrip() for n, why in parts if n)


def total(parts: Iterable[Term]) -> int:
    return sum(n for n, _ in parts)


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def summed(parts: Sequence[Term]) -> str:
    """Write a sum such as `3 Body + 2 Headlong = 5`, or the first term if it is alone."""
    (first, what), rest = parts[0], terms(parts[1:])
    return f"{signed(first)} {what}".rstrip() + (f"{rest} = {signed(total(parts))}" if rest else "")


def die_sum(face: int, parts: Iterable[Term]) -> str:
    """Write out `🎲7 + 3 Agility = 10`, or the bare die when nothing is added."""
    return "🎲" + summed([(face, ""), *parts])


def pool(faces: Iterable[int], counts: Callable[[int], bool] = lambda _: True) -> str:
    """Write out dice. A face that does not count is in brackets, as in /roll: `🎲1 2 [6]`."""
    return _marked((face, counts(face)) for face in faces)


def _marked(dice: Iterable[tuple[int, bool]]) -> str:
    return "🎲" + " ".join(str(face) if counts else f"[{face}]" for face, counts in dice)


def pool_sum(faces: Sequence[int], thrown: int, keep: int, rule: str) -> str:
    """Write out the sum of the `keep` highest: `🎲6 [2], 6s add 🎲3, best two = 9`.

    Faces after the first `thrown` were added by 6s. `rule` names what is kept, where there are three or more.
    """
    kept = set(sorted(range(len(faces)), key=lambda at: -faces[at])[:keep])
    dice = [(face, at in kept) for at, face in enumerate(faces)]
    added = f", 6s add {_marked(dice[thrown:])}" if dice[thrown:] else ""
    named = f", {rule}" if added or len(faces) > 2 else ""
    score = f" = {sum(faces[at] for at in kept)}" if len(faces) > 1 else ""
    return f"{_marked(dice[:thrown])}{added}{named}{score}"


def wielding(weapon: str | None) -> str:
    """Write `with Axe` or `unarmed` for a verdict. That is a template, so a player's braces are doubled."""
    return "with " + weapon.replace("{", "{{").replace("}", "}}") if weapon else "unarmed"


def marks_line(name: str, marks: Iterable[str]) -> str:
    return f"Counted for {name}: {'; '.join(marks)}"
