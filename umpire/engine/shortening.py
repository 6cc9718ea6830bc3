"""Fitting a story into a few lines, without ever losing a kill or the result."""

from collections.abc import Callable

from umpire.engine.state import Battle, Model
from umpire.engine.story import Headline, Rank
from umpire.text.words import listing

Cost = Callable[[Headline], int]
"""The room that a line takes up where it is shown."""


def shorten(battle: Battle, lines: list[Headline], most: int, room: int, cost: Cost) -> list[Headline]:
    """Keep at most `most` lines within `room`, dropping the least important and the oldest first.

    Kills share a line for each side sooner than be dropped, and the longest lists end in a count. So the
    story overruns only where there is no room for a count of each side's losses and the result.
    """
    vital = [line for line in lines if line.rank >= Rank.KILL]
    # One line is left for anything else, or a tap might seem to have done nothing.
    if len(vital) + (len(vital) < len(lines)) > most or sum(map(cost, vital)) > room:
        names = sum(len(line.fallen) for line in vital)
        while names > 1 and sum(map(cost, _by_side(battle, vital, names))) > room:
            names = names * 4 // 5
        lines = _by_side(battle, lines, names)
    newest = max(range(len(lines)), key=lambda number: (lines[number].step, number), default=0)

    def importance(number: int) -> tuple[bool, bool, Rank, int]:
        rank = lines[number].rank
        return rank >= Rank.KILL, number == newest, rank, number

    kept: list[int] = []
    for number in sorted(range(len(lines)), key=importance, reverse=True):
        line = lines[number]
        if line.rank >= Rank.KILL or (len(kept) < most and cost(line) <= room):
            kept.append(number)
            room -= cost(line)
    return [lines[number] for number in sorted(kept)]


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
                lost = names if most_names > 1 or len(fallen) == 1 else f"{len(fallen)} models"
                merged.append(Headline(f"💀 {battle.sides[side]} lost {lost}", Rank.KILL, line.step, fallen))
    return merged
