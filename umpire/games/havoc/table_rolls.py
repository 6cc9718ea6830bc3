"""The rolls that stand alone."""

from umpire.dice.sources import ThrownDice
from umpire.engine.state import Modifiers
from umpire.engine.table_rolls import Number, TableRoll, initiative
from umpire.games.havoc.phases import MOMENTUM_DIE
from umpire.games.havoc.wounds import death_roll
from umpire.text.words import count


def _death(dice: ThrownDice, stated: Modifiers) -> str:
    if death_roll(dice, "the model", stated["wounds"], stated["augment"]):
        return "the model is eliminated"
    return f"the model survives, with {count(stated['wounds'], 'Wound')}"


TABLE_ROLLS = (
    TableRoll(
        "Death roll",
        "A d6 for each Wound, and each 6 adds a die. 13 or more eliminates the model",
        _death,
        (
            Number("wounds", "Wounds, with the new one", range(1, 201), 1),
            Number("augment", "Dice from Augmentation", range(101), 0),
        ),
        reading="a 6 on an added die adds another",
    ),
    initiative("Initiative (Momentum)", MOMENTUM_DIE),
)
