"""The blow on which a battle turned."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from umpire.engine.after_action.timeline import Timeline
from umpire.engine.report import Change, Fact, Piece

_LEVEL = 1e-9
_BEHIND = 0.1
"""The share of its force by which a winner must have trailed, to have come from behind."""


class TurningPoint(NamedTuple):
    fact: Fact
    change: Change
    """What it did to its victim."""
    step: int
    round: int
    kept_lead: bool
    """Whether the winner had more of its force left than any other side from then on."""
    comeback: bool
    """Whether the winner had been behind."""


def find(
    timeline: Timeline, troops: list[Piece], winner: int | None, goals: Collection[int]
) -> TurningPoint | None:
    """Return the first felling with which the winner led for good, or failing that the first wound.

    In a draw, or where the winner did not lead at the end, it is the blow that cost a loser the most.
    The fall of one of the `goals`, the models that a mission names, costs more than any other.
    """
    sides, sizes = {it.id: it.side for it in troops}, Counter(it.side for it in troops)
    lost = dict.fromkeys(sizes, 0.0)
    blows: list[TurningPoint] = []
    lead_from, behind, round = 0, False, timeline.steps[0].round
    for step in timeline.steps:
        for fact in step.facts:
            if fact.kind == "round":
                round = int(fact.values.get("round", round))
            if not (changes := [it for it in fact.changes if it.model in sides]):
                continue
            for change in changes:
                side = sides[change.model]
                lost[side] += (change.before - change.after) / sizes[side]
                if side != winner and change.after < change.before:
                    blows.append(TurningPoint(fact, change, step.number, round, False, behind))
            others = min((loss for side, loss in lost.items() if side != winner), default=0)
            lead = others - lost[winner] if winner in lost else 0
            behind |= lead < -_BEHIND
            if lead <= _LEVEL:
                lead_from = len(blows)
        round = step.round
    if leading := blows[lead_from:]:
        return next((it for it in leading if it.change.after <= 0), leading[0])._replace(kept_lead=True)

    def cost(blow: TurningPoint) -> tuple[bool, bool, float]:
        model, before, after = blow.change
        return after <= 0, model in goals, (before - after) / sizes[sides[model]]

    return max(reversed(blows), key=cost, default=None)
