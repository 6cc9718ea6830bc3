"""What the sides of a battle cost, against its limit and against each other.

A game master's models count towards neither. Fallen models still count, so a side cannot replace its losses.
"""

from collections.abc import Sequence

from umpire.engine.game import Game
from umpire.engine.state import Battle, Model
from umpire.errors import Refusal
from umpire.limits import MODELS
from umpire.roster import costs
from umpire.roster.forces import Character
from umpire.text.words import fold

LOPSIDED = 1.25
"""How many times dearer one side is than another when the lobby says so."""


def known_cost(game: Game, models: Sequence[Model]) -> int:
    """Add up what the models cost without their conditions. A secret model's cost is secret too."""
    return sum(costs.of_sheet(game, it.own_sheet or it.sheet) for it in models if not it.secret)


def _unit(game: Game, models: Sequence[Model]) -> str:
    return costs.unit(game, (it.own_sheet or it.sheet for it in models if not it.secret))


def spent(game: Game, battle: Battle, side: int | None) -> int:
    """Return how much of the limit a side has used. A new side, given as None, has used none."""
    return known_cost(game, [it for it in battle.models if it.side == side and it.player != battle.gm])


def fits(game: Game, battle: Battle, side: int | None, recruits: Sequence[Character]) -> bool:
    return not battle.points or spent(game, battle, side) + costs.total(game, recruits) <= battle.points


def check(game: Game, battle: Battle, side: int, recruits: Sequence[Character]) -> None:
    """Refuse recruits that would take a side over the battle's limit."""
    if fits(game, battle, side, recruits):
        return
    used = spent(game, battle, side)
    over = used + costs.total(game, recruits) - battle.points
    already = f" {battle.sides[side]} has used {used:,} already." if used else ""
    raise Refusal(
        f"That costs {costs.in_words(game, recruits)}, and the limit is {battle.points:,} a side.{already} "
        f"It is {over:,} over, so bring fewer models or cheaper ones."
    )


def over_limit(game: Game, battle: Battle, side: int) -> str:
    """Say how far a side is over the limit, if it is, as a game master's edit or gift can make it."""
    over = spent(game, battle, side) - battle.points if battle.points else 0
    return f"{battle.sides[side]} is {over:,} over the limit." if over > 0 else ""


def for_new_side(game: Game, battle: Battle) -> int:
    """Return what a new side should cost: the limit, or else as much as the dearest side."""
    dearest = max(
        (known_cost(game, battle.fighting_models(side)) for side in battle.sides_fighting()), default=0
    )
    return battle.points or dearest or costs.usual_budget(game)


def room_for_side(battle: Battle, side: str) -> int:
    """Return how many models fit a side's zone, leaving as many for each side that must still join."""
    sides = battle.field.scenario.sides if battle.field else ()
    zone = next((it.zone for it in sides if fold(it.name) == fold(side)), None)
    free = MODELS if zone is None else len(set(zone) - {model.square for model in battle.models})
    to_join = max(1, (len(sides) or 2) - len(battle.sides_fighting()))
    return min(free, (MODELS - len(battle.models)) // to_join)


def side_total(game: Game, models: Sequence[Model]) -> str:
    """Say what one side's models cost, or nothing if they are free."""
    total = known_cost(game, models)
    return f"{total:,} {_unit(game, models)}" if total else ""


def terms(game: Game, battle: Battle) -> str:
    """State the limit. With none, say whether a lobby's sides are lopsided."""
    if battle.points:
        limit = f"Limit: {battle.points:,} points a side{', but for the game master' if battle.gm else ''}."
        sides = () if battle.started else battle.sides_fighting()
        return " ".join([limit, *filter(None, (over_limit(game, battle, it) for it in sides))])
    if battle.started:
        return ""
    totals = sorted((total, it) for it in battle.sides_fighting() if (total := spent(game, battle, it)))
    if not totals or totals[-1][0] < LOPSIDED * totals[0][0]:
        return ""
    (least, weakest), (most, strongest) = totals[0], totals[-1]
    unit = _unit(game, battle.models)
    allowance = " The scenario may allow for that." if battle.field else ""
    return (
        f"The sides are lopsided: {battle.sides[strongest]} has {most:,} {unit}, "
        f"and {battle.sides[weakest]} has {least:,}.{allowance}"
    )
