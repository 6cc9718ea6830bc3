"""The layout of a scenario file: labelled lines, sides and a drawn map, each with its line number."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rapidfuzz.distance import OSA

from umpire.board.grid import LEGEND, MAX_SIZE, Board, column_name
from umpire.errors import Refusal
from umpire.text.words import clip, tidy

_LABELS = ("name", "game", "rounds", "about", "hold", "holder", "map")
_SIDE_LABELS = ("force", "zone", "goal", "fixture")
_ALL_LABELS = (*_LABELS, "side", *_SIDE_LABELS)
_SCRIPT_LABELS = ("model", "hidden", "reserve", "door", "object", "event")
_REPEATED = ("goal", "fixture", *_SCRIPT_LABELS)
_COMMENT = re.compile(r"(?<!\S)//.*|^\s*#.*")
# On the map # is a wall, unless a space and a word follow.
_MAP_COMMENT = re.compile(r"(?<!\S)//.*|^\s*#+\s+[^\W\d_]{2}.*")
_LABELLED = re.compile(r"([A-Za-z][A-Za-z ]*):(.*)")
# Such as `Hold C3`, `**Rounds:** 6` or `Holder = Red`.
_MISLABELLED = re.compile(
    rf"\W*(?:(?:{'|'.join(_ALL_LABELS)})[*_ ]*[:=]|(?:rounds|hold|zone|goal|fixture)\W+[a-z]{{0,2}}\d"
    rf"|holder\b|(?:{'|'.join(_SCRIPT_LABELS)})\W+(?:[a-z]{{1,2}}\d|round ?\d|entering ))",
    re.I,
)
_COLUMNS = "".join(column_name(column) for column in range(2 * MAX_SIZE))


@dataclass(frozen=True)
class Line:
    number: int
    text: str

    def refusal(self, why: str) -> Refusal:
        return Refusal(f"Line {self.number}: {why}")


@contextmanager
def at_line(line: Line) -> Iterator[str]:
    """Yield the line's text, and put its number on any refusal."""
    try:
        yield line.text
    except Refusal as refusal:
        raise line.refusal(str(refusal)) from None


@dataclass
class Section:
    """The labelled lines of the scenario as a whole, or of one side."""

    heading: Line
    lines: dict[str, Line] = field(default_factory=dict)
    repeated: dict[str, list[Line]] = field(default_factory=dict)

    def add(self, label: str, line: Line) -> None:
        if label in _REPEATED:
            self.repeated.setdefault(label, []).append(line)
        elif self.lines.setdefault(label, line) is not line:
            raise Refusal(f"{label.title()} is already given on line {self.lines[label].number}. Keep one.")

    def each(self, label: str) -> list[Line]:
        return self.repeated.get(label, [])

    def optional(self, label: str) -> Line:
        return self.lines.get(label, Line(self.heading.number, ""))

    def required(self, label: str, example: str) -> Line:
        line = self.optional(label)
        if not line.text:
            raise line.refusal(f"{self.heading.text} needs a line such as “{label.title()}: {example}”.")
        return line


class ScenarioText:
    def __init__(self, text: str) -> None:
        self.head = Section(Line(1, "The scenario"))
        self.sides: list[Section] = []
        self.title: Line | None = None  # a first line with no label
        self.doubts: list[Refusal] = []
        """Warnings about lines that were read, but perhaps not as they were meant."""
        self._drawing: list[Line] = []
        self._last_label = ""
        for number, raw in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
            comment = _MAP_COMMENT if self._last_label == "map" else _COMMENT
            line = Line(number, tidy(comment.sub("", raw)))
            if line.text:
                with at_line(line):
                    self._add_line(line, indented=raw[0].isspace())
            elif self._drawing and set(cells := "".join(raw.split())) <= set(LEGEND) and set(cells) - {"#"}:
                why = "This looks like a row of the map. Move it up to the others, or remove it."
                self.doubts.append(line.refusal(why))

    def _doubt_label(self, line: Line, label: str, taken_for: str) -> None:
        if _MISLABELLED.match(line.text) or any(OSA.distance(label, known) == 1 for known in _ALL_LABELS):
            advice = "Begin it with a plain label and a colon, as in “Hold: C3”, or reword it."
            doubt = line.refusal(f"“{clip(line.text, 40)}” would be read as {taken_for}. {advice}")
            self.doubts.append(doubt)

    def _add_line(self, line: Line, indented: bool) -> None:
        match = _LABELLED.fullmatch(line.text)
        label = match[1].strip().lower() if match else ""
        # An indented line of About may begin with one of the script's labels, and stays part of About.
        in_about = self._last_label == "about" and indented
        if match and (label in _ALL_LABELS or (label in _SCRIPT_LABELS and not in_about)):
            self._add_labelled(label, Line(line.number, match[2].strip()))
        elif line.text.lower() == "map":
            self._add_labelled("map", Line(line.number, ""))
        elif self._last_label == "about" and (indented or not match):
            self._doubt_label(line, label, "more of About")
            about = self.head.lines["about"]
            self.head.lines["about"] = Line(about.number, f"{about.text} {line.text}".strip())
        elif match:
            known = ", ".join(known.title() for known in (*_ALL_LABELS, *_SCRIPT_LABELS))
            raise Refusal(f"“{match[1][:40]}” is not a label. The labels are {known}.")
        elif self._last_label == "map":
            self._drawing.append(line)
        elif not self._last_label:
            self._last_label = "title"
            self.title = line
            self._doubt_label(line, label, "a title")
        else:
            raise Refusal("Start this line with a label such as “Zone:”, or with // for a comment.")

    def _add_labelled(self, label: str, line: Line) -> None:
        self._last_label = label
        if label == "side":
            self.sides.append(Section(line))
        elif label == "map" and line.text:
            raise Refusal("Start the map on the line below “Map:”.")
        elif label in _LABELS or label == "event" or (label in ("door", "object") and not self.sides):
            self.head.add(label, line)
            if label == "name" and self.sides:
                why = "Name names the scenario, and not a side. Move it above the first Side."
                self.doubts.append(line.refusal(why))
        elif self.sides:
            self.sides[-1].add(label, line)
        else:
            raise Refusal(f"{label.title()} belongs to a side. Put a line such as “Side: Raiders” above it.")

    def board(self) -> Board:
        rows: list[str] = []
        for line in self._drawing:
            with at_line(line) as text:
                # Normalising undoes a phone's habit of turning three dots into an ellipsis.
                cells = unicodedata.normalize("NFKC", text).replace(" ", "")
                if not _COLUMNS.startswith(cells.upper()):
                    rows.append(_row(cells, rows))
        if not rows:
            why = "The scenario needs a line “Map:”, with the map drawn below it."
            raise self.head.optional("map").refusal(why)
        return Board(tuple(rows))


def _row(text: str, above: list[str]) -> str:
    cells = text.lstrip("0123456789")
    number = text.removesuffix(cells)
    if number and number.lstrip("0") != str(len(above) + 1):
        raise Refusal(f"This is row {len(above) + 1} of the map, but it is numbered {number[:9]}.")
    for column, cell in enumerate(cells[:MAX_SIZE]):
        if cell not in LEGEND:
            legend = ", ".join(f"{symbol} for {terrain}" for symbol, terrain in LEGEND.items())
            raise Refusal(f"“{cell}” in column {column_name(column)} is not terrain. Use {legend}.")
    if len(cells) > MAX_SIZE or len(above) == MAX_SIZE:
        raise Refusal(f"A map is at most {MAX_SIZE} by {MAX_SIZE} squares. Make it smaller.")
    if not cells:
        raise Refusal("This row has no squares. Draw them after its number.")
    if above and len(cells) != len(above[0]):
        raise Refusal(
            f"This row has {len(cells)} squares and the first has {len(above[0])}. Make them equal."
        )
    return cells
