"""Giving a model a name and a map tag that no other in its battle has."""

import re
from itertools import count, islice

from umpire.engine.state import Battle
from umpire.limits import MODELS
from umpire.text.words import fold


def names_for(battle: Battle, side: int, name: str, copies: int, numbered: bool = False) -> list[str]:
    """Name a character's models. Copies are numbered, and namesakes on other sides are told apart by side."""
    alone = copies == 1 and not numbered

    def with_side(of: int) -> str:
        return f"{name} ({battle.sides[of]})"

    used = {fold(model.name) for model in battle.models}
    namesakes = [m for m in battle.models if fold(m.name) in (fold(name), fold(with_side(m.side)))]
    if alone and not namesakes:
        return [name]
    bare = [m for m in namesakes if fold(m.name) == fold(name)]
    new_names = (fold(with_side(of)) for of in (side, *(m.side for m in bare)))
    if alone and all(m.side != side for m in namesakes) and used.isdisjoint(new_names):
        for namesake in bare:
            namesake.name += f" ({battle.sides[namesake.side]})"
        return [with_side(side)]
    names = (f"{name} {number}" for number in count(2 if namesakes else 1))
    return list(islice((name for name in names if fold(name) not in used), copies))


def tag_for(battle: Battle, name: str) -> str:
    """Choose a map tag: `Ax` for Axel and `A3` for Ashigaru 3, or the nearest that is free.

    Players see `Model.label`, which is made from it.
    """
    letters = re.sub(r"[^A-Za-zÀ-ſΑ-ωА-я]", "", name) or "M"
    initial, number = letters[0].upper()[0], re.search(r" (\d{1,2})$", name)
    wanted = [initial + number[1], initial + letters[1:2] + number[1]] if number else []
    wanted += [initial + letter.lower() for letter in letters[1:]] or [initial]
    used = {model.tag for model in battle.models}
    wanted += map(str, range(1, MODELS + 2))
    return next(tag for tag in wanted if len(tag) <= 3 and tag not in used)
