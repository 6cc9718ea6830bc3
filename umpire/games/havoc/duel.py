"""Exact duels. Wounds only mount, and the thirteenth is always fatal, so the states soon run out."""

from msgspec.structs import replace

from umpire.battle.state import Modifiers
from umpire.dice.odds import chance_that, chances, downhill
from umpire.games.attacks import Duel, Figure, Matchup
from umpire.games.havoc import combat
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.state import State

Pair = tuple[State, State]


def _blow_odds(striker: combat.Fighter, foe: combat.Fighter, state: State) -> dict[State, float]:
    return chances(lambda dice: combat.blow(dice, striker, foe, state)[1])


def duel(matchup: Matchup[Profile, State]) -> Duel:
    """Banners stay. Every choice is the default, so the split is even and no token is spent."""
    settings, (mine, theirs) = dict(matchup.settings), combat.each_side(matchup)

    def declared(figure: Figure[Profile, State], state: State, stated: Modifiers) -> combat.Fighter:
        banner = {"banner": 1} if "banner" in stated else {}
        return combat.declare(replace(figure, name="", state=state), banner, settings)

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
    ends = downhill(start, assault, lambda pair: sum(state.wounds + state.out for state in pair))

    def ending(i_fall: bool, they_fall: bool) -> float:
        return chance_that(ends, lambda pair: (pair[0].out, pair[1].out) == (i_fall, they_fall))

    by_momentum = ending(True, True) / 2
    wins, losses = ending(False, True) + by_momentum, ending(True, False) + by_momentum
    return Duel(wins, losses, stalemate=ending(False, False))
