"""Puts a character's numbers into a `/roll` that names them: `d10+Agility>=8`, `(MAD)d6`, `Body d6<=3`."""

import re
from collections.abc import Mapping

from umpire.text.words import fold, plain

_DICE = r" ?d[\d%]"


def with_numbers(typed: str, numbers: Mapping[str, int]) -> tuple[str, list[str]]:
    """Return the roll with each name replaced by its number, and the names that were used.

    A name counts only where a number could stand, so the `k` of `4d6k3` and the words of a note stay.
    """
    known = {fold(name): name for name in reversed(list(numbers))}
    names = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    whole = rf"(?:{names})(?:(?={_DICE})|(?![\w&']))"
    place = re.compile(
        rf"(?P<before>^(?:\d+ ?# ?|\d+x )?|[-+*(<>=≥≤] ?)"
        rf"(?:\((?P<pool>{names})\)(?={_DICE})|(?P<name>{whole}))",
        re.I,
    )
    used: list[str] = []

    def number(found: re.Match[str]) -> str:
        name, before = known[fold(found["pool"] or found["name"])], found["before"]
        used.append(name)
        if (value := numbers[name]) >= 0:
            return f"{before}{value}"
        opposite = {"+": "-", "-": "+"}.get(before.strip())
        return f"{opposite}{-value}" if opposite else f"{before}({value})"

    # A # after a sign is a statistic, and after the first number it repeats. Any other begins a note.
    text = plain(typed)
    notes = (it.start() for it in re.finditer("#", text))
    end = next((at for at in notes if not re.search(r"^\d* ?$|[-+*(<>=] ?$", text[:at])), len(text))
    return place.sub(number, text[:end]) + text[end:], list(dict.fromkeys(used))
