"""A force written out: what its sheet says of each profile, and the file that exports it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.limits import PROFILE_LENGTH
from umpire.roster import costs
from umpire.roster.forces import Character, Force, exported_line, size_of
from umpire.text.words import count

_UNREADABLE = "needs correcting"
# A sheet gives the whole cost beside the name. That in a line may be for one stand, or before a trait.
_COST_AT_END = re.compile(r"[ ,–]+\(?\d+ points?\)?$")


class SheetEntry(NamedTuple):
    heading: str
    cost: str
    details: str


def size(characters: Sequence[Character]) -> str:
    return count(size_of(characters), "model")


def size_and_cost(game: Game, characters: Sequence[Character]) -> str:
    """Return `3 models, 58 points`."""
    models = size(characters)
    try:
        return f"{models}, {costs.in_words(game, characters)}" if costs.total(game, characters) else models
    except Refusal:
        return f"{models}, {_UNREADABLE}"


def entries(game: Game, characters: Sequence[Character]) -> list[SheetEntry]:
    return [
        SheetEntry(
            f"{it.name} ×{it.copies}" if it.copies > 1 else it.name,
            _cost(game, it),
            _COST_AT_END.sub("", it.details),
        )
        for it in characters
    ]


def _cost(game: Game, character: Character) -> str:
    try:
        one = costs.in_words(game, [Character(character.name, character.details)])
    except Refusal:
        return _UNREADABLE
    return f"{one} each" if character.copies > 1 else one


def export(game: Game, force: Force) -> bytes:
    """Write a file that imports as the same force: its name, its profiles and how many of each."""
    lines = [f'Force: "{force.title}"', ""]
    for it in force.characters:
        name = f"{it.name} x{it.copies}" if it.copies > 1 else it.name
        line = exported_line(game, Character(name, it.details))
        # A name in quotes is measured without its count.
        lines.append(line if len(line) <= PROFILE_LENGTH else f'"{name}": {it.details}')
    return "".join(f"{line}\n" for line in lines).encode("utf-8-sig")
