"""Reading and wording a side's goals that name a model or a thing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from umpire.board.areas import area_name
from umpire.board.grid import Board, Square
from umpire.board.scenario_text import Line, at_line
from umpire.board.script_lines import Thing, key_for, side_called, standable
from umpire.errors import Refusal
from umpire.limits import NAME_LENGTH

MAX_GOALS = 4
"""For each side, so that a card can say them all."""

Kind = Literal["fell", "protect", "carry", "escort"]
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("fell", "kill", "slay", "defeat", "destroy", "break", "open"), "fell"),
    **dict.fromkeys(("protect", "defend", "guard"), "protect"),
    **dict.fromkeys(("carry off", "carry", "steal"), "carry"),
    "escort": "escort",
}
_NAMED = re.compile(rf"({'|'.join(_KINDS)})\b:? ?(.*)", re.I)
_TO = re.compile(r"(.+?)(?: off)? (?:to|into) ([a-z]{1,2}[0-9].*)", re.I)
_LEADER = re.compile(r"(?:(?:the|their|our|your|its) )?(enemy )?leader(?: of (.+))?", re.I)


@dataclass(frozen=True)
class Goal:
    side: int
    kind: Kind
    name: str
    """As the scenario has it: `the Oni`, `the leader of Raiders`."""
    key: str
    squares: tuple[Square, ...]
    """Where it is to be carried or escorted."""
    thing: Thing | None
    leader_of: int | None
    line_number: int

    @property
    def fate(self) -> str:
        """What completes `if the Oni …`, for its being felled."""
        return "falls" if not self.thing else "is opened" if self.thing.door else "is destroyed"


def is_named(line: Line) -> bool:
    """Say whether a Goal line names something, and is not just squares."""
    return bool(_NAMED.fullmatch(line.text))


def read_goal(
    board: Board,
    line: Line,
    side: int,
    sides: Sequence[str],
    zone: tuple[Square, ...],
    things: Sequence[Thing],
) -> Goal:
    with at_line(line) as text:
        match = _NAMED.fullmatch(text.rstrip("."))
        assert match, "the line `is_named`"
        kind, title = _KINDS.get(match[1].lower(), "fell"), match[2]
        squares: tuple[Square, ...] = ()
        if kind in ("carry", "escort") and (to := _TO.fullmatch(title)):
            title, squares = to[1], standable(board, to[2])
        elif kind == "carry":
            squares = zone
        elif kind == "escort":
            raise Refusal("Say where to, as in “Goal: escort the leader to N1-N8”.")
        if not 0 < len(title) <= 2 * NAME_LENGTH:
            raise Refusal(f"Name a model, a door or an object, as in “Goal: {kind} the leader”.")
        key, leader_of = key_for(title), None
        thing = next((it for it in things if it.key == key), None)
        if not thing and (leader := _LEADER.fullmatch(title)):
            leader_of = _whose_leader(leader, kind, side, sides)
            title, key = f"the leader of {sides[leader_of]}", f"leader:{leader_of}"
        if thing and (kind == "escort" or (kind == "carry" and thing.door)):
            raise Refusal(f"{thing.name} cannot be {'escorted' if kind == 'escort' else 'carried'}.")
        goal = Goal(side, kind, title, key, squares, thing, leader_of, line.number)
        if leader_of is not None:
            check_side(goal, leader_of)
    return goal


def _whose_leader(leader: re.Match[str], kind: Kind, side: int, sides: Sequence[str]) -> int:
    if leader[2]:
        return side_called(leader[2], sides)
    if kind in ("protect", "escort") and not leader[1]:
        return side
    if len(sides) > 2:
        raise Refusal(f"Say whose leader, as in “the leader of {sides[side - 1]}”.")
    return 1 - side


def check_side(goal: Goal, owner: int) -> None:
    """Refuse a goal that makes no sense for a model of the side `owner`."""
    if goal.kind in ("fell", "carry") and owner == goal.side:
        raise Refusal(f"A side cannot {goal.kind} its own model. Use “protect” or “escort”.")
    if goal.kind == "escort" and owner != goal.side:
        raise Refusal("A side escorts only its own model. For an enemy, use “carry”.")


def lost_by_fall(goal: Goal, goals: Sequence[Goal]) -> bool:
    """Say whether its side loses when what it names falls. Not so a model that must then be carried off."""
    carried = not goal.thing and any(it.kind == "carry" and it.key == goal.key for it in goals)
    return goal.kind in ("protect", "escort") and not carried


def terms(goals: Sequence[Goal], sides: Sequence[str]) -> list[str]:
    """Say in a sentence each how these goals win and lose the battle."""
    told = []
    for goal in goals:
        wins, where = f"Victory goes to {sides[goal.side]} at once", area_name(goal.squares)
        if goal.kind == "fell":
            told.append(f"{wins} if {goal.name} {goal.fate}.")
        elif goal.kind == "carry":
            how = "carrying" if goal.thing else "felling and then carrying"
            told.append(f"{wins} by {how} {goal.name} to {where}.")
        elif goal.kind == "escort":
            told.append(f"{wins} if {goal.name} reaches {where}.")
        said = any(it.key == goal.key and it.kind in ("fell", "carry") for it in goals)
        if goal.kind in ("protect", "escort") and not said:
            told.append(f"It is defeat for {sides[goal.side]} if {goal.name} {goal.fate}.")
    return told
