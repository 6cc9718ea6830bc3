"""The missions of a random battle. Both sides have the same task, so it is fair at any size."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from umpire.referee.battlefields.layout import Block, Layout


class Terms(NamedTuple):
    """A mission's part of a scenario file."""

    head: list[str]
    goals: tuple[str, str]
    kept: list[Block]
    """The squares that must be left open, on either side's half."""
    walls: tuple[Block, ...] = ()


class Mission(NamedTuple):
    title: str
    terms: Callable[[Layout], Terms]
    names: tuple[str, ...]
    stories: tuple[str, ...]
    """Second sentences for the scenario's About."""


def _hold(layout: Layout) -> Terms:
    x, reach = layout.middle[0] + layout.spacing.head_start, 1 + max(layout.sizes) // 30
    ground = layout.across(x - 1, x + 1, reach)
    return Terms([f"Hold: {layout.named(ground)}"], ("", ""), [ground])


def _ends(layout: Layout, edge: Block) -> list[Block]:
    """Return where each side must get to, from a block at the left edge."""
    return [layout.opposite(edge), edge.moved(layout.spacing.head_start)]


def _breakthrough(layout: Layout) -> Terms:
    first, second = (ceil(size / 2) for size in layout.sizes)
    reach = layout.zone.bottom - layout.middle[1]
    ends = _ends(layout, layout.across(0, max(first, second) // (2 * reach), reach))
    return Terms([], (f"{first} in {layout.named(ends[0])}", f"{second} in {layout.named(ends[1])}"), ends)


def _shelter(layout: Layout) -> tuple[Block, ...]:
    """Return a short wall in front of where a leader starts, so that the first volley settles nothing."""
    return (layout.across(layout.zone.right + 1, layout.zone.right + 1, 1),) * layout.spacing.shelter


def _leader(layout: Layout) -> Terms:
    return Terms([], ("fell the leader", "fell the leader"), [], _shelter(layout))


def _escort(layout: Layout) -> Terms:
    ends = _ends(layout, layout.across(0, 0, 1))
    first, second = (f"escort the leader to {layout.named(it)}" for it in ends)
    return Terms([], (first, second), ends, _shelter(layout))


def _raid(layout: Layout) -> Terms:
    camp = layout.across(layout.zone.right + 1, layout.zone.right + 1, 0)
    # Up to three squares of a head start put the drum behind its guards. The rest brings the chest forward.
    back = min(3, layout.spacing.head_start)
    chest, drum = camp.moved(layout.spacing.head_start - back), layout.opposite(camp).moved(back)
    objects = [f"Object: {layout.named(chest)} Pay chest", f"Object: {layout.named(drum)} War drum"]
    return Terms(objects, ("carry the War drum", "carry the Pay chest"), [chest, drum])


MISSIONS = {
    "hold": Mission(
        "Hold the ground",
        _hold,
        ("The Stand at {place}", "The Fight for {place}"),
        (
            "Whoever holds the marked ground at nightfall holds the road.",
            "Both sides have sworn to camp here tonight, and there is room for one.",
        ),
    ),
    "breakthrough": Mission(
        "Break through",
        _breakthrough,
        ("Breakout at {place}", "The Road through {place}"),
        (
            "Each side is cut off from home, and the way back is through the other.",
            "Each side has left its camp unguarded, and the first to get past will burn the other’s.",
        ),
    ),
    "leader": Mission(
        "Fell the leader",
        _leader,
        ("The Feud of {place}", "A Reckoning at {place}"),
        (
            "Two leaders have an old score to settle, and it ends when one of them falls.",
            "Neither side will fight on without the leader who pays it.",
        ),
    ),
    "escort": Mission(
        "Escort",
        _escort,
        ("Safe Passage at {place}", "The Envoys of {place}"),
        (
            "Each leader carries a letter that must get through, and orders to stop the other’s.",
            "Two leaders are racing to claim one title, and each needs an escort to arrive alive.",
        ),
    ),
    "raid": Mission(
        "Raid",
        _raid,
        ("The Raid on {place}", "Thieves at {place}"),
        (
            "One side has a pay chest and the other a war drum, and each means to leave with both.",
            "A pay chest and a war drum were stolen last spring, and each side has come for its own.",
        ),
    ),
}
