"""The sums and rolls that stand alone."""

from umpire.dice.sources import ThrownDice
from umpire.engine.state import Modifiers
from umpire.engine.table_rolls import Number, TableRoll, initiative
from umpire.errors import Refusal
from umpire.games.crusader.combat import losses_line
from umpire.games.crusader.phases import INITIATIVE_DIE
from umpire.games.crusader.state import LEAST_WIDTH_FOR_DEPTH, counted_ranks, is_column
from umpire.text.words import count


def _stands_lost(dice: ThrownDice, stated: Modifiers) -> str:
    wounds, wnd, carried = stated["wounds"], stated["wnd"], stated["carried"]
    if carried >= wnd:
        raise Refusal(f"A unit of Wnd {wnd} carries at most {wnd - 1}. Count the rest as wounds.")
    lost, over = divmod(wounds + carried, wnd)
    dice.tell(lambda _: losses_line(wounds, carried, wnd, lost))
    return f"{lost}, with {count(over, 'wound')} carried over"


def _depth(dice: ThrownDice, stated: Modifiers) -> str:
    stands, width = stated["stands"], stated["wide"]
    if width > stands:
        raise Refusal(f"{count(stands, 'stand')} cannot be {width} wide. Give a smaller width.")
    (whole, back), depth = divmod(stands, width), counted_ranks(stands, width)
    lines = [f"{count(whole, 'full rank')} of {width}" + (f", and {back} behind" if back else "")]
    if width < LEAST_WIDTH_FOR_DEPTH:
        lines.append(f"Under {LEAST_WIDTH_FOR_DEPTH} wide, so depth does not count")
    elif back:
        full = "over half full, so it counts" if depth > whole else "not over half full, so it does not count"
        lines.append(f"The back rank is {full}")
    if column := is_column(stands, width):
        lines.append("Deeper than it is wide, so shaken on contact with an enemy")
    dice.tell(lambda _: "\n".join(lines))
    return f"{depth} deep in melee" + ", in March Column" * column


TABLE_ROLLS = (
    TableRoll(
        "Stands lost",
        "Each time that a unit’s wounds reach its Wnd, it loses a stand",
        _stands_lost,
        (
            Number("wounds", "New wounds", range(1, 501), 1),
            Number("wnd", "Wnd", range(1, 21), 3),
            Number("carried", "Wounds already carried", range(20), 0),
        ),
        has_dice=False,
        reading="odd wounds carry over",
    ),
    TableRoll(
        "Rank depth",
        "The ranks that count in melee, and whether the unit is in March Column",
        _depth,
        (Number("stands", "Stands", range(1, 101), 8), Number("wide", "Stands wide", range(1, 101), 4)),
        has_dice=False,
        reading="a part rank counts towards March Column",
    ),
    initiative("Initiative", INITIATIVE_DIE, "best T&L", 10),
)
