"""Reading a scenario's own models, its doors and objects, and its events."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from umpire.board.areas import read_area, read_square
from umpire.board.grid import IMPASSABLE, Board, Square, name
from umpire.board.scenario_text import Line, Section, at_line
from umpire.errors import Refusal
from umpire.limits import MODELS, NAME_LENGTH, SCENARIO_EVENTS
from umpire.text.words import clip, fold

MAX_THINGS = 20
MAX_STRENGTH = 100
MAX_NARRATION = 300

_SQUARE = r"[a-z]{1,2}[0-9]{1,2}"
_AREA = rf"{_SQUARE}(?:(?: ?[-–—,] ?| to | and ){_SQUARE}\b)*"
_ROUND = r"(?:(?:at|in|on) )?(?:round|card|turn) ?([0-9]{1,4})"
_THEN = r"[ ,:–—-]+"
_ON_SQUARES = re.compile(rf"(?:(?:on|at|in) )?({_AREA}){_THEN}(.+)", re.I)
_AT_ROUND = re.compile(rf"{_ROUND}{_THEN}(.+)", re.I)
_ON_ENTERING = re.compile(
    rf"(?:(?:on|when) )?(?:([^:]{{1,40}}?) )??enter(?:s|ing)? ({_AREA}){_THEN}(.+)", re.I
)
_STRENGTH = re.compile(r"strength:? ?([0-9]{1,4})|([0-9]{1,4}) blows?", re.I)
_KEY = re.compile(r"(?:needs|opened by|key):? (.+)", re.I)


@dataclass(frozen=True)
class Placed:
    """Models that the scenario brings. The game reads the line, which is a profile or a ready-made name."""

    side: int
    squares: tuple[Square, ...]
    """Empty for a reserve that arrives in its side's zone."""
    line: Line
    round: int
    """When they arrive: 1 if they are there from the start, and 0 if they are hidden."""


@dataclass(frozen=True)
class Thing:
    """A door or an object. It has no profile, and is the same in every game."""

    name: str
    key: str
    square: Square
    door: bool
    side: int | None
    strength: int
    """The blows that break it. With 0, a door cannot be broken and an object takes one."""
    needs: str
    """The name of the object that opens it."""
    line_number: int

    @property
    def key_needed(self) -> str:
        return key_for(self.needs)


@dataclass(frozen=True)
class Narration:
    """What is told once: as a round begins, or when a model of `side`, or of any, enters the squares."""

    text: str
    round: int = 0
    squares: frozenset[Square] = frozenset()
    side: int | None = None


def key_for(typed: str) -> str:
    """Return what a name is known by, so that `the Idol` finds `Idol`."""
    return fold(typed).removeprefix("the ")


def side_called(typed: str, sides: Sequence[str]) -> int:
    for same in (fold, key_for):
        if same(typed) in (names := [same(side) for side in sides]):
            return names.index(same(typed))
    raise Refusal(f"“{clip(typed, NAME_LENGTH)}” is not one of the sides: {', '.join(sides)}.")


def standable(board: Board, text: str) -> tuple[Square, ...]:
    if not (squares := board.unpack(read_area(board, text) & board.standable)):
        raise Refusal("No model can stand on any of those squares. Choose others.")
    return tuple(squares)


def within(lines: list[Line], most: int, what: str) -> None:
    if len(lines) > most:
        extra = sorted(lines, key=lambda line: line.number)[most]
        raise extra.refusal(f"A scenario has at most {most} {what}. Remove some.")


def _round(digits: str, first: int, last: int) -> int:
    if not first <= int(digits) <= last:
        raise Refusal(f"Round {int(digits)} will not do. Give one from {first} to the last, which is {last}.")
    return int(digits)


def read_placed(board: Board, sides: Sequence[Section], rounds: int) -> tuple[Placed, ...]:
    labels = ("model", "hidden", "reserve")
    found = [(at, label, line) for at, it in enumerate(sides) for label in labels for line in it.each(label)]
    within([line for _, _, line in found], MODELS, "models")
    placed = []
    for side, label, line in found:
        with at_line(line) as text:
            round = int(label == "model")
            if label == "reserve":
                if not (due := _AT_ROUND.fullmatch(text)):
                    raise Refusal(
                        "Give a round and who arrives, as in “Reserve: round 3 at A1-A4 Porter x2”."
                    )
                round, text = _round(due[1], 2, rounds), due[2]
            if where := _ON_SQUARES.fullmatch(text):
                placed.append(Placed(side, standable(board, where[1]), Line(line.number, where[2]), round))
            elif label == "reserve":
                placed.append(Placed(side, (), Line(line.number, text), round))
            else:
                example = f"“{label.title()}: H6” and then a profile or a ready-made name"
                raise Refusal(f"Give a square and who is there: {example}.")
    return tuple(placed)


def read_things(board: Board, head: Section, sides: Sequence[Section]) -> tuple[Thing, ...]:
    owners: list[tuple[int | None, Section]] = [(None, head), *enumerate(sides)]
    found = [
        (at, label, line) for at, it in owners for label in ("door", "object") for line in it.each(label)
    ]
    within([line for _, _, line in found], MAX_THINGS, "doors and objects")
    things: dict[str, Thing] = {}
    for side, label, line in sorted(found, key=lambda it: it[2].number):
        with at_line(line):
            thing = _thing(board, line, label, side)
            for other in things.values():
                if other.key == thing.key or other.square == thing.square:
                    what = "name" if other.key == thing.key else "square"
                    raise Refusal(f"{other.name}, on line {other.line_number}, has that {what}. Change one.")
        things[thing.key] = thing
    for thing in things.values():
        if thing.needs and ((key := things.get(thing.key_needed)) is None or key.door):
            why = f"No object is called {clip(thing.needs, NAME_LENGTH)}. Add an “Object:” line for it."
            raise Line(thing.line_number, "").refusal(why)
    return tuple(things.values())


def _thing(board: Board, line: Line, label: str, side: int | None) -> Thing:
    if not (match := _ON_SQUARES.fullmatch(line.text)):
        raise Refusal(f"Give a square and a name, as in “{label.title()}: H4 The old {label}”.")
    square, door = read_square(board, match[1]), label == "door"
    title, *options = (part.strip() for part in re.split(r"[,:](?! ?[0-9]+$)", match[2].rstrip(".")))
    if not (key_for(title) and len(title) <= NAME_LENGTH):
        raise Refusal(f"Give a name of 1 to {NAME_LENGTH} characters.")
    if not door and board.terrain(square) in IMPASSABLE:
        raise Refusal(f"{name(square)} is a {board.terrain(square)}. Choose another square.")
    strength, needs = 0, ""
    for option in options:
        if blows := _STRENGTH.fullmatch(option):
            if not 1 <= (strength := int(blows[1] or blows[2])) <= MAX_STRENGTH:
                raise Refusal(f"Strength is from 1 to {MAX_STRENGTH}.")
        elif door and (key := _KEY.fullmatch(option)):
            needs = key[1]
        else:
            known = "“strength 3”" + " or “needs Iron key”" * door
            raise Refusal(f"“{clip(option, 40)}” is not understood. After the name may come {known}.")
    return Thing(title, key_for(title), square, door, side, strength, needs, line.number)


def read_events(board: Board, lines: list[Line], sides: Sequence[str], rounds: int) -> tuple[Narration, ...]:
    within(lines, SCENARIO_EVENTS, "events")
    events = []
    for line in lines:
        with at_line(line) as text:
            if due := _AT_ROUND.fullmatch(text):
                event = Narration(due[2], _round(due[1], 1, rounds))
            elif entry := _ON_ENTERING.fullmatch(text):
                anyone = fold(entry[1] or "anyone") in ("anyone", "a model", "any model")
                side = None if anyone else side_called(entry[1], sides)
                event = Narration(entry[3], 0, frozenset(standable(board, entry[2])), side)
            else:
                examples = "“Event: round 3: Rain falls.” or “Event: entering C3-D5: A bell rings.”"
                raise Refusal(f"Say when, and then what is told, as in {examples}")
            if len(event.text) > MAX_NARRATION:
                raise Refusal(f"An event tells at most {MAX_NARRATION} characters. Shorten it.")
        events.append(event)
    return tuple(events)
