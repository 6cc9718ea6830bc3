"""Exact duels. Wounds only mount, and the thirteenth is always fatal, so the states soon run out."""

from msgspec.structs import replace

from umpire.dice.odds import chance_that, chances, final_states
from umpire.engine.attacks import Combatant, Duel, Matchup
from umpire.engine.state import Modifiers
from umpire.games.havoc import combat
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.state import State

Pair = tuple[State, State]


def _blow_odds(striker: combat.DeclaredDice, foe: combat.DeclaredDice, state: State) -> dict[State, float]:
    return chances(lambda dice: combat.blow(dice, striker, foe, state)[1])


def duel(matchup: Matchup[Profile, State]) -> Duel:
    """Return the odds of a fight to the death, with any banners, an even split and no tokens."""
    settings, (mine, theirs) = dict(matchup.settings), combat.each_side(matchup)

    def declared(who: Combatant[Profile, State], state: State, stated: Modifiers) -> combat.DeclaredDice:
        banner = {"banner": 1} if "banner" in stated else {}
        return combat.split_mad(replace(who, name="", state=state), banner, settings)

    def assault(pair: Pair) -> dict[Pair, float]:
        if pair[0].out or pair[1].out:
            return {}
        me, foe = declared(matchup.attacker, pair[0], mine), declared(matchup.target, pair[1], theirs)
        dealt, after = _blow_odds(me, foe, pair[1]), dict[Pair, float]()
        # Declared dice do not change, so Momentum matters only when both blows would kill.
        for my_state, my_chance in _blow_odds(foe, me, pair[0]).items():
            for their_state, their_chance in dealt.items():
                after[my_state, their_state] = my_chance * their_chance
        return after

    start = matchup.attacker.state, matchup.target.state
    ends = final_states(start, assault, lambda pair: sum(state.wounds + state.out for state in pair))

    def ending(i_fall: bool, they_fall: bool) -> float:
        return chance_that(ends, lambda pair: (pair[0].out, pair[1].out) == (i_fall, they_fall))

    by_momentum = ending(True, True) / 2
    wins, losses = ending(False, True) + by_momentum, ending(True, False) + by_momentum
    return Duel(wins, losses, stalemate=ending(False, False))
