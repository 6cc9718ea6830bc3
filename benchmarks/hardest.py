"""Searches for the `/odds` questions that take a game longest, knowing nothing of the game."""

import re
from contextlib import suppress
from time import process_time

from msgspec.structs import replace

from tests.support.loopback.table import troops
from umpire.engine import parse_order
from umpire.engine.ground import Ground
from umpire.errors import Refusal
from umpire.odds.forecast import forecast
from umpire.odds.rulings import Question
from umpire.roster import forces
from umpire.roster.forces import Character

_NUMBERS = re.compile(r"(\d+)")
_HIGHEST = 1000
_SECONDS_TO_SEARCH = 3


def _changed(game, character: Character, place: int, values) -> Character:
    """With one of its numbers set to the first of these values that is legal."""
    parts = _NUMBERS.split(character.details)
    for value in values:
        with suppress(Refusal):
            details = "".join([*parts[: 2 * place + 1], str(value), *parts[2 * place + 2 :]])
            return forces.read_details(game, character.name, details)[0]
    return character


def _places(character: Character) -> range:
    return range(len(_NUMBERS.findall(character.details)))


def _at_the_limits(game, character: Character) -> Character:
    for place in reversed(_places(character)):
        character = _changed(game, character, place, [*range(_HIGHEST, 100, -100), *range(100, 0, -1)])
    return replace(character, copies=1)


def questions(game, most: int) -> list[Question]:
    """The slowest first.

    It starts from each ready-made character against its twin, with every number as high as it may go. Such
    a pair may be unable to hurt each other, so each number is then tried at its lowest, and each modifier.
    """
    seconds: dict[Question, float] = {}

    def attempt(question: Question) -> Question:
        with suppress(Refusal):
            if question not in seconds and sum(seconds.values()) < _SECONDS_TO_SEARCH:
                matchup, start = question.matchup(question.battle({})), process_time()
                forecast(game, matchup)
                seconds[question] = process_time() - start
        return max(seconds, key=seconds.get, default=question)

    for character in [*troops(game, 0), *troops(game, 1)]:
        giant = _at_the_limits(game, character)
        twins = Question(game.key, giant, giant)
        battle = twins.battle({})
        for weapon in (None, *parse_order.weapons(game, Ground(battle), battle.models[0])):
            worst = attempt(replace(twins, weapon=weapon))
    for place in _places(worst.attacker):
        lowered = _changed(game, worst.attacker, place, range(10))
        worst = attempt(replace(worst, attacker=lowered, target=lowered))
    for modifier in game.modifiers:
        stated = modifier.spelled(modifier.numbers[-1]) if modifier.numbers else modifier.name
        if len(both := ", ".join(filter(None, [worst.modifiers, stated]))) <= 200:
            worst = attempt(replace(worst, modifiers=both))
    return sorted(seconds, key=seconds.get, reverse=True)[:most]
