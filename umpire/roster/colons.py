"""Fighters written without a colon: `Mori – hero`, `Kenji (katana)`, `4 Samurai with bows`."""

import re

from umpire.engine.equipment import is_armour, is_weapon
from umpire.engine.game import Game
from umpire.roster import pasting, titles

_COUNT_FIRST = re.compile(r"(\d{1,3}) (?=([^\W\d]{2,}))")
_DASHED = re.compile(r"([^,]+?) [-–—] (.+)")
_BRACKETED = re.compile(r"([^,]+?) \(([^()]+)\)")
_COST_LAST = re.compile(r"([^\[]+\)) (?:[-–—] |\[)?(\d{1,9} ?(?:points|pts))\]?", re.I)
_DESCRIBED = re.compile(r"([^,]+?) (?:armed )?((?:with|w/|on) .+)")


def supplied(game: Game, line: str) -> str | None:
    """Return a line as `Name: details`, if it has no colon and is plainly a fighter."""
    if ":" in line:
        return None
    if (costed := _COST_LAST.fullmatch(line)) and (fighter := supplied(game, costed[1])):
        return f"{fighter} [{costed[2]}]"
    first = _COUNT_FIRST.match(line)
    # `8 stands (4 wide)` and `3 wounds` are details.
    if first and (pasting.is_rated(game, first[2]) or titles.reads(game, line)):
        return None
    counted = f"{first[1]}x {line[first.end() :]}" if first else line
    for shape in _DASHED, _BRACKETED, *[_DESCRIBED] * pasting.has_copies(counted):
        if not (parts := shape.fullmatch(counted)):
            continue
        details = parts[2].removeprefix("with ").removeprefix("w/ ")
        # Troops may be named after their weapon: `Yari x5 – ashigaru`.
        if _is_name(game, parts[1]) or (
            pasting.has_copies(parts[1]) and titles.is_whole_profile(game, details)
        ):
            # With a count, or a list after a dash, it is taken even with a slip, which is then reported.
            is_sure = pasting.has_copies(parts[1]) or (shape is _DASHED and "," in details)
            if re.search(r"[^\W\d]", titles.without_tallies(details)) and (
                is_sure or titles.reads(game, details)
            ):
                return f"{parts[1]}: {details}"
    if counted != line and titles.is_whole_profile(game, word := _uncounted(counted)):
        return f"{counted}: {word}"
    return None


def _uncounted(name: str) -> str:
    name = pasting.without_cost(name)
    return (found[1] or found[4]) if (found := pasting.COPIES.fullmatch(name)) else name


def _is_name(game: Game, head: str) -> bool:
    """Say whether words may be a name, and are no heading, statistic or piece of kit."""
    name = _uncounted(head)
    if titles.is_whole_profile(game, name):
        return name.replace(" ", "").isalpha() and (name != head or not titles.is_section(name))
    if "+" in name or titles.holds_statistics(game, name) or game.cell(name.rstrip("0123456789 "), "1"):
        return False
    return not (is_weapon(name) or is_armour(name) or (name == head and titles.is_section(name)))
