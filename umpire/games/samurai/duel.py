"""Exact duels. Wounds change nobody's dice, so one melee's odds serve for every bout."""

from msgspec.structs import replace

from umpire.dice.odds import chances, final_states, merged
from umpire.engine.attacks import Duel
from umpire.games.samurai import combat
from umpire.games.samurai.rolls import wound_limit
from umpire.games.samurai.state import Combatant, Matchup, State

Pair = tuple[int, int]


def _left(figure: Combatant, state: State) -> int:
    """Count the wounds that it would still take to put the figure out."""
    return 0 if state.out else wound_limit(figure.profile, state) - state.wounds


def duel(matchup: Matchup) -> Duel | None:
    mine, theirs = matchup.attacker, matchup.target
    if theirs.profile.door:
        return None
    start = _left(mine, mine.state), _left(theirs, theirs.state)
    melee = chances(combat.build_attack(replace(matchup, action="attack", weapon="", modifiers=())))
    losses = merged(melee, lambda o: (start[0] - _left(mine, o.attacker), start[1] - _left(theirs, o.target)))

    def bout(left: Pair) -> dict[Pair, float]:
        if not all(left):
            return {}
        return merged(losses, lambda lost: (max(0, left[0] - lost[0]), max(0, left[1] - lost[1])))

    ends = final_states(start, bout, lambda left: -sum(left))
    standing = merged(ends, lambda left: (left[0] > 0, left[1] > 0))
    endings = (True, False), (False, True), (False, False), (True, True)
    return Duel(*(standing.get(ending, 0.0) for ending in endings))
