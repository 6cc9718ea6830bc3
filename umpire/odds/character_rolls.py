"""A `/roll` that uses a character's present statistics."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from umpire.dice import named, notation
from umpire.dice.notation import Rolled
from umpire.engine import marks
from umpire.engine.game import Game
from umpire.engine.report import marks_line, signed
from umpire.engine.state import ModelState, Sheet
from umpire.engine.statistics import Score
from umpire.errors import Refusal
from umpire.text.words import listing


class CharacterRoll(NamedTuple):
    rolled: Rolled
    statistics: list[str]
    """The statistics that it used."""
    working: list[str]
    """What each of them is, and the marks that count in them."""


def roll(
    game: Game,
    name: str,
    sheet: Sheet,
    state: ModelState,
    its_marks: Sequence[str],
    typed: str,
    face: Callable[[int], int],
) -> CharacterRoll:
    scores = game.scores(sheet.profile, state)
    by_name: dict[str, Score] = {}
    for score in scores:
        for word in (score.name, *score.aliases):
            by_name.setdefault(word, score)
    dice, words = named.with_numbers(typed, {word: score.value for word, score in by_name.items()})
    try:
        rolled = notation.roll(dice, face)
    except Refusal as refusal:
        known = listing((score.name for score in scores), "or", most=30)
        raise Refusal(f"{refusal} For {name}, a roll can name {known}.") from None
    used = list(dict.fromkeys(by_name[word] for word in words))
    counted = marks.touching(
        game, sheet, its_marks, lambda other: not set(used) <= set(game.scores(other.profile, state))
    )
    working = [f"{name} has {listing(f'{it.name} {signed(it.value)}' for it in used)}"] if used else []
    working += [marks_line(name, counted)] if counted else []
    return CharacterRoll(rolled, [it.name for it in used], working)
