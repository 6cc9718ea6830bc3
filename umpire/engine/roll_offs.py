"""A roll-off between sides, with its working."""

from collections.abc import Sequence

from umpire.dice.requests import RollOff
from umpire.dice.sources import ThrownDice
from umpire.engine.report import Term, die_sum, total
from umpire.text.words import listing


def roll_off(
    dice: ThrownDice, sides: int, names: Sequence[str], bonuses: Sequence[list[Term]], what: str
) -> dict[int, int]:
    """Roll a die for each name. Return the last face of each, by its place in `names`, the winner first."""
    request = RollOff(sides, tuple(map(total, bonuses)))
    ranked = dice.roll(request, f"{what} ({listing(names, 'then')})")
    faces, waiting = dict.fromkeys(ranked, 0), [list(range(len(names)))]
    for number, throw in enumerate(dice.throws):
        rollers = waiting.pop()
        if number:
            dice.working.append(f"A tie, so {listing(names[who] for who in rollers)} roll again")
            dice.house.append("a tie is rolled again")
        levels: dict[int, list[int]] = {}
        for who, face in zip(rollers, throw, strict=True):
            faces[who] = face
            levels.setdefault(face + request.bonuses[who], []).append(who)
            dice.working.append(f"{names[who]} {die_sum(face, bonuses[who])}")
        # The highest tie is settled first, so it goes on last.
        waiting += [levels[score] for score in sorted(levels) if len(levels[score]) > 1]
    return faces
