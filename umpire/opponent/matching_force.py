"""A ready-made force of about the same strength as the opposition."""

from collections import Counter
from itertools import cycle, islice

from msgspec.structs import replace

from umpire.engine.chances import attack_chances
from umpire.engine.game import Game
from umpire.engine.state import Battle
from umpire.limits import MODELS
from umpire.odds.rulings import Question
from umpire.roster.forces import Character, ready_made
from umpire.text.words import fold

_NEAR_ENOUGH = 0.15


def _power(game: Game, details: str, yardstick: Character) -> float:
    """Rate a profile against a yardstick by their odds, since not every game has points.

    Numbers count twice in a fight, as blows dealt and as blows soaked, hence the square root.
    """

    def deals(attacker: Character, target: Character) -> float:
        question = Question(game.key, attacker, target)
        return attack_chances(game, question.matchup(question.battle({}))).deals + 0.01

    model = Character("Model", details)
    return float((deals(model, yardstick) / deals(yardstick, model)) ** 0.5)


def against(game: Game, battle: Battle, side: str) -> list[Character]:
    """Choose characters for this side that match its enemies."""
    foes = [m for m in battle.models if m.fights and fold(battle.sides[m.side]) != fold(side)]
    fielded = {model.sheet.text for model in foes}
    # The force that the opposition has borrowed least from.
    force = min(ready_made(game), key=lambda f: len({c.details for c in f.characters} & fielded)).characters
    ranks = [character for character in force for _ in range(character.copies)]
    powers = {details: _power(game, details, ranks[0]) for details in {*fielded, *(c.details for c in force)}}
    wanted = sum(powers[model.sheet.text] for model in foes)
    if not foes or abs(sum(powers[c.details] for c in ranks) - wanted) <= _NEAR_ENOUGH * wanted:
        return force
    chosen, chosen_power = Counter[Character](), 0.0
    for character in islice(cycle(ranks), 4 * MODELS):
        room = chosen.total() + len(battle.models) < MODELS
        if room and chosen_power + powers[character.details] / 2 <= wanted:
            chosen[character] += 1
            chosen_power += powers[character.details]
    weakest = min(force, key=lambda character: powers[character.details])
    return [replace(character, copies=copies) for character, copies in (chosen or {weakest: 1}).items()]
