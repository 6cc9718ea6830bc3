"""Exact duels. Between melees nothing changes but Star dice, and those only dwindle."""

from functools import cache

from msgspec.structs import replace

from umpire.dice.odds import chances, final_states, merged
from umpire.engine.attacks import Duel, Matchup, Outcome
from umpire.games.joyous import combat
from umpire.games.joyous.profile import Profile
from umpire.games.joyous.state import State

Pair = tuple[State, State]

_FALLEN = State(out=True)
_MIRRORED = {"+": "target +", "target +": "+"}


def _after(outcome: Outcome[State]) -> Pair:
    """Return the two states, with every way of putting a figure out merged into one."""
    if outcome.attacker.out:
        return _FALLEN, State()
    return (State(), _FALLEN) if outcome.target.out else (outcome.attacker, outcome.target)


def _melee(matchup: Matchup[Profile, State], pair: Pair) -> dict[Pair, float]:
    if _FALLEN in pair:
        return {pair: 1.0}
    attacker, target = replace(matchup.attacker, state=pair[0]), replace(matchup.target, state=pair[1])
    return merged(chances(combat.build_attack(replace(matchup, attacker=attacker, target=target))), _after)


def duel(matchup: Matchup[Profile, State]) -> Duel:
    lasting = tuple(item for item in matchup.modifiers if item[0] in _MIRRORED)
    mirrored = tuple((_MIRRORED[name], dice) for name, dice in lasting)
    attack = replace(matchup, modifiers=lasting)
    answer = replace(matchup, attacker=matchup.target, target=matchup.attacker, modifiers=mirrored)
    answered = cache(lambda pair: _melee(answer, pair))

    def bout(pair: Pair) -> dict[Pair, float]:
        """Return the chance of each pair of states after both have started one melee."""
        found: dict[Pair, float] = {}
        for between, chance in _melee(attack, pair).items():
            for (theirs, mine), share in answered(between[::-1]).items():
                found[mine, theirs] = found.get((mine, theirs), 0.0) + chance * share
        return found

    def rank(pair: Pair) -> tuple[bool, int]:
        return _FALLEN in pair, -sum(state.star_dice for state in pair)

    endings = final_states((matchup.attacker.state, matchup.target.state), bout, rank)
    return Duel(endings[State(), _FALLEN], endings[_FALLEN, State()])
