"""Fitting a story into a few lines, without ever losing a kill or the result."""

from collections.abc import Callable

from umpire.engine.state import Battle, Model
from umpire.engine.turn_story import Headline, Rank
from umpire.text.words import count, listing

Cost = Callable[[Headline], int]
"""The room that a line takes up where it is shown."""


def shorten(
    battle: Battle, lines: list[Headline], most: int, room: int, cost: Cost, asked: int = 0
) -> list[Headline]:
    """Keep at most `most` lines within `room`, dropping the least important and the oldest first.

    Kills and the result are always kept, so the story overruns where there is no room even for a count of
    each side's losses. One line of step `asked` comes next, or a tap might seem to have done nothing.
    """
    lines = _with_kills_fitted(battle, lines, most, room, cost)
    answers = (number for number, line in enumerate(lines) if line.step == asked)
    answer = max(answers, key=lambda number: (lines[number].rank, number), default=None)

    def importance(number: int) -> tuple[bool, bool, Rank, int]:
        rank = lines[number].rank
        return rank >= Rank.KILL, number == answer, rank, number

    kept: list[int] = []
    for number in sorted(range(len(lines)), key=importance, reverse=True):
        line = lines[number]
        if line.rank >= Rank.KILL or (len(kept) < most and cost(line) <= room):
            kept.append(number)
            room -= cost(line)
    return [lines[number] for number in sorted(kept)]


def _with_kills_fitted(
    battle: Battle, lines: list[Headline], most: int, room: int, cost: Cost
) -> list[Headline]:
    """Have the earlier kills share lines, or failing that all of them, and then end long lists in a count."""

    def fits(told: list[Headline]) -> bool:
        return sum(cost(line) for line in told if line.rank >= Rank.KILL) <= room

    kills = [number for number, line in enumerate(lines) if line.fallen]
    fallen = [model for line in lines for model in line.fallen]
    # A line is left for the result, if there is one, and one for anything else.
    most -= len({line.rank is Rank.RESULT for line in lines if not line.fallen})
    if len(kills) <= most and fits(lines):
        return lines
    names, alone = max(2, len(fallen)), most - len({model.side for model in fallen})
    if 0 < alone < len(kills):
        told = _by_side(battle, lines[: kills[-alone]], names) + lines[kills[-alone] :]
        if fits(told):
            return told
    while not fits(told := _by_side(battle, lines, names)) and names > 1:
        names = names * 4 // 5
    return told


def _by_side(battle: Battle, lines: list[Headline], most_names: int) -> list[Headline]:
    """Put each side's losses on one line, where the last of them was."""
    losses: dict[int, list[Model]] = {}
    last = {}
    for number, line in enumerate(lines):
        for model in line.fallen:
            losses.setdefault(model.side, []).append(model)
            last[model.side] = number
    merged = []
    for number, line in enumerate(lines):
        if not line.fallen:
            merged.append(line)
        for side in dict.fromkeys(model.side for model in line.fallen):
            if last[side] == number:
                fallen = tuple(losses[side])
                if fallen == line.fallen and most_names > 1:
                    merged.append(line)
                    continue
                names = listing((model.name for model in fallen), most=most_names)
                lost = names if most_names > 1 else count(len(fallen), "model")
                merged.append(Headline(f"💀 {battle.sides[side]} lost {lost}", Rank.KILL, line.step, fallen))
    return merged
