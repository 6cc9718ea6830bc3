"""Scenarios: a map, where each side starts and how the battle is won. See docs/scenarios.md."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from data import FOLDER
from umpire.board import goals, script_lines
from umpire.board.areas import area_name, read_area, read_square
from umpire.board.goals import Goal
from umpire.board.grid import IMPASSABLE, Board, Square, Terrain, name
from umpire.board.scenario_text import Line, ScenarioText, Section, at_line
from umpire.board.scene import SIDE_STYLES
from umpire.board.script_lines import Narration, Placed, Thing
from umpire.errors import Refusal
from umpire.limits import NAME_LENGTH
from umpire.text.words import count, fold

MAX_BYTES = 64 * 1024
MAX_ABOUT = 1000
MAX_ROUNDS = 100

_GOAL = re.compile(r"(?:([0-9]{1,4}) (?:models? )?(?:in|on|at) )?(.*)", re.IGNORECASE)
_FIXTURE = re.compile(r"([^ ,:]+)[ ,:–—-]+(.+)")


@dataclass(frozen=True)
class ScenarioSide:
    """One side of a scenario. It wins at once with goal_count models in its goal, if it has one."""

    name: str
    force: str
    zone: tuple[Square, ...]
    goal: tuple[Square, ...]
    goal_count: int
    placed_only: bool = False
    """Whether it needs no player: the game master or the bot runs the models that the scenario gives it."""


@dataclass(frozen=True)
class Fixture:
    """Something that starts on the map, such as a gate. The game reads its profile line."""

    side: int
    square: Square
    line: str
    line_number: int


@dataclass(frozen=True)
class Scenario:
    name: str
    game: str
    about: str
    rounds: int
    board: Board
    sides: tuple[ScenarioSide, ...]
    hold: tuple[Square, ...]
    """The squares to hold: whoever has most models on them at the round limit wins."""
    holder: int | None
    """The side that wins at the limit otherwise. None: the side with more of its force left."""
    fixtures: tuple[Fixture, ...]
    placed: tuple[Placed, ...] = ()
    things: tuple[Thing, ...] = ()
    events: tuple[Narration, ...] = ()
    goals: tuple[Goal, ...] = ()
    """Those that name a model or a thing. A goal of squares alone is in its side."""

    @property
    def marked(self) -> tuple[Square, ...]:
        """The squares that a map marks: those to hold, and those to reach."""
        areas = (self.hold, *(side.goal for side in self.sides), *(goal.squares for goal in self.goals))
        return tuple(square for area in areas for square in area)

    @property
    def has_script(self) -> bool:
        """Whether it has models, things, events or named goals of its own."""
        return bool(self.placed or self.things or self.events or self.goals)

    def terms_in(self, round_word: str) -> str:
        """Say how the battle is won, short of destroying the enemy."""
        terms = [
            f"Victory goes to {side.name} at once with {count(side.goal_count, 'model')} "
            f"in {area_name(side.goal)}."
            for side in self.sides
            if side.goal
        ]
        terms += goals.terms(self.goals, [side.name for side in self.sides])
        winner = "the side with more of its force left"
        if self.holder is not None:
            winner = self.sides[self.holder].name
        if self.hold:
            winner = f"the side with most models in {area_name(self.hold)}, or failing that to {winner}"
        terms.append(f"After {round_word} {self.rounds}, {'it' if terms else 'victory'} goes to {winner}.")
        return " ".join(terms)


# Every reply on a map needs its scenario, which takes 250 µs to read.
@lru_cache(maxsize=64)
def read(text: str) -> Scenario:
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise Refusal(f"A scenario is at most {MAX_BYTES // 1024} KB. Shorten it.")
    file = ScenarioText(text)
    head = file.head
    title = head.lines.get("name") or file.title or head.required("name", "The Ford")
    game = head.required("game", "the name of its game").text.lower()
    rounds = _rounds(head.required("rounds", "8"))
    about = head.optional("about")
    if len(about.text) > MAX_ABOUT:
        raise about.refusal(f"About is at most {MAX_ABOUT:,} characters. Shorten it.")
    board = file.board()
    fixtures = _fixtures(board, file.sides)
    placed = script_lines.read_placed(board, file.sides, rounds)
    things = script_lines.read_things(board, head, file.sides)
    sides = _sides(board, file, _taken(fixtures, placed, things))
    named = _named_goals(board, file, sides, things)
    events = script_lines.read_events(board, head.each("event"), [side.name for side in sides], rounds)
    hold = _area(board, head.optional("hold"), board.standable)
    holder = _holder(head.optional("holder"), sides)
    if holder is None and len(guards := {goal.side for goal in named if goal.kind == "protect"}) == 1:
        holder = guards.pop()
    script = placed, things, events, named
    return Scenario(_name(title), game, about.text, rounds, board, sides, hold, holder, fixtures, *script)


def check(text: str) -> None:
    """Refuse a new file with a doubtful line. `read` allows one, so that stored battles still open."""
    scenario = read(text)
    for door in scenario.things:
        if door.door and scenario.board.terrain(door.square) is not Terrain.DOOR:
            raise Line(door.line_number, "").refusal(f"{name(door.square)} is no door. Draw + there.")
    taken = {door.square: door.name for door in scenario.things if door.door}
    for placed in scenario.placed:
        if len(placed.squares) == 1 and (placed.round or 1) == 1:
            if there := taken.get(square := placed.squares[0]):
                raise placed.line.refusal(f"{name(square)} is taken by {there}. Choose another square.")
            taken[square] = "another line’s model"
    if doubts := ScenarioText(text).doubts:
        raise doubts[0]


@cache
def shipped(game_key: str) -> Mapping[str, str]:
    """Return the text of each of a game's own scenarios, by name."""
    texts = [path.read_text("utf-8") for path in sorted((FOLDER / "scenarios" / game_key).glob("*.txt"))]
    return {read(text).name: text for text in texts}


def _name(line: Line) -> str:
    if not 0 < len(line.text) <= NAME_LENGTH:
        raise line.refusal(f"Give a name of 1 to {NAME_LENGTH} characters.")
    return line.text


def _rounds(line: Line) -> int:
    if not (re.fullmatch("[0-9]{1,3}", line.text) and 1 <= int(line.text) <= MAX_ROUNDS):
        raise line.refusal(f"Rounds is a whole number from 1 to {MAX_ROUNDS}.")
    return int(line.text)


def _area(board: Board, line: Line, allowed: int) -> tuple[Square, ...]:
    with at_line(line) as text:
        squares = board.unpack(read_area(board, text) & allowed)
        if text and not squares:
            raise Refusal("No model can stand on any of those squares. Choose others.")
    return tuple(squares)


def _fixtures(board: Board, sides: list[Section]) -> tuple[Fixture, ...]:
    fixtures: dict[Square, Fixture] = {}
    for side, section in enumerate(sides):
        for line in section.each("fixture"):
            with at_line(line) as text:
                if not (match := _FIXTURE.fullmatch(text)):
                    raise Refusal("Give a square and a profile, as in “Fixture: H6 Gate: door, 30 points”.")
                square = read_square(board, match[1])
                if board.terrain(square) in IMPASSABLE:
                    raise Refusal(f"{name(square)} is a {board.terrain(square)}. Choose another square.")
                if square in fixtures:
                    earlier = fixtures[square].line_number
                    raise Refusal(f"{name(square)} already has the fixture on line {earlier}. Move one.")
            fixtures[square] = Fixture(side, square, match[2], line.number)
    return tuple(fixtures.values())


def _taken(
    fixtures: tuple[Fixture, ...], placed: tuple[Placed, ...], things: tuple[Thing, ...]
) -> set[Square]:
    """Return the squares of what is in plain sight from the start. Refuse two lines that want one square."""
    lines = {fixture.square: fixture.line_number for fixture in fixtures}
    wanted: list[tuple[int, tuple[Square, ...]]] = [
        (it.line_number, (it.square,)) for it in things if it.door
    ]
    wanted += [(it.line.number, it.squares) for it in placed if it.round == 1]
    for number, squares in wanted:
        for square in squares:
            if lines.setdefault(square, number) != number:
                why = f"{name(square)} is taken by line {lines[square]}. Move one."
                raise Line(number, "").refusal(why)
    return set(lines)


def _named_goals(
    board: Board, file: ScenarioText, sides: tuple[ScenarioSide, ...], things: tuple[Thing, ...]
) -> tuple[Goal, ...]:
    names, found = [side.name for side in sides], []
    for at, section in enumerate(file.sides):
        lines = list(filter(goals.is_named, section.each("goal")))
        script_lines.within(lines, goals.MAX_GOALS, "such goals for a side")
        found += [goals.read_goal(board, line, at, names, sides[at].zone, things) for line in lines]
    return tuple(found)


def _sides(board: Board, file: ScenarioText, taken: set[Square]) -> tuple[ScenarioSide, ...]:
    most = len(SIDE_STYLES)
    if not 2 <= len(file.sides) <= most:
        line = file.sides[: most + 1][-1].heading if file.sides else file.head.heading
        raise line.refusal(f"A scenario has 2 to {most} sides, each opened by a line like “Side: Raiders”.")
    free = board.standable & ~board.ground[Terrain.DOOR] & ~board.pack(taken)
    sides: list[ScenarioSide] = []
    for section in file.sides:
        side_name = _name(section.heading)
        zone_line = section.required("zone", "A1-C12")
        zone = _area(board, zone_line, free)
        for other in sides:
            if fold(other.name) == fold(side_name):
                raise section.heading.refusal(f"There is already a side called {other.name}. Rename one.")
            if shared := set(zone) & set(other.zone):
                square = name(min(shared))
                raise zone_line.refusal(f"{square} is also in the zone of {other.name}. Keep zones apart.")
        force = section.optional("force")
        placed_only = force.text.lower() == "none" and bool(section.each("model"))
        suggested = "" if placed_only else force.text
        sides.append(ScenarioSide(side_name, suggested, zone, *_goal(board, section), placed_only))
    return tuple(sides)


def _goal(board: Board, section: Section) -> tuple[tuple[Square, ...], int]:
    line, *more = [it for it in section.each("goal") if not goals.is_named(it)] or [Line(0, "")]
    if more:
        raise more[0].refusal(f"Goal is already given on line {line.number}. Keep one.")
    match = _GOAL.fullmatch(line.text)
    if not (line.text and match):
        return (), 0
    goal, needed = _area(board, Line(line.number, match[2]), board.standable), int(match[1] or 1)
    if not 1 <= needed <= len(goal):
        advice = "Ask for at least one model and no more than fit."
        raise line.refusal(f"That goal has room for {len(goal)}. {advice}")
    return goal, needed


def _holder(line: Line, sides: tuple[ScenarioSide, ...]) -> int | None:
    text, names = line.text, [fold(side.name) for side in sides]
    if text and (len(text) > NAME_LENGTH or fold(text) not in names):
        raise line.refusal(f"The holder is one of the sides: {', '.join(side.name for side in sides)}.")
    return names.index(fold(text)) if text else None
