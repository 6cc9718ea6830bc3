"""Exact duels. Wounds change nobody's dice, so one melee's odds serve for every bout."""

from msgspec.structs import replace

from umpire.dice.odds import chances, merged
from umpire.engine.attacks import Duel
from umpire.engine.modifiers import BONUS
from umpire.games.samurai import combat
from umpire.games.samurai.rolls import wound_limit
from umpire.games.samurai.state import Combatant, Matchup, State


def _left(figure: Combatant, state: State) -> int:
    """Count the wounds that it would still take to put the figure out."""
    return 0 if state.out else wound_limit(figure.profile, state) - state.wounds


def duel(matchup: Matchup) -> Duel | None:
    mine, theirs = matchup.attacker, matchup.target
    if theirs.profile.door:
        return None
    start = _left(mine, mine.state), _left(theirs, theirs.state)
    lasting = tuple(it for it in matchup.modifiers if it[0].endswith(BONUS))
    melee = chances(combat.build_attack(replace(matchup, action="attack", weapon="", modifiers=lasting)))
    losses = merged(melee, lambda o: (start[0] - _left(mine, o.attacker), start[1] - _left(theirs, o.target)))

    # A melee in which nobody is wounded is simply fought again.
    losses.pop((0, 0), None)
    if not (anything := sum(losses.values())):
        return Duel(0.0, 0.0, stalemate=1.0)
    reached = [[0.0] * (start[1] + 1) for _ in range(start[0] + 1)]
    reached[-1][-1] = 1.0
    for me in range(start[0], 0, -1):
        for foe in range(start[1], 0, -1):
            share = reached[me][foe] / anything
            for (taken, dealt), chance in losses.items():
                reached[me - taken if taken < me else 0][foe - dealt if dealt < foe else 0] += share * chance
    return Duel(sum(row[0] for row in reached[1:]), sum(reached[0][1:]), reached[0][0])
