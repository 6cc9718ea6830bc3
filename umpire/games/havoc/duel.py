"""Exact duels. Wounds only mount, and the thirteenth is always fatal, so the states soon run out.

Whether a blow wounds depends only on the dice declared, and what the Wound does only on those before it.
Each is walked once, and not again for every pair of states.
"""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from umpire.dice.odds import chance_that, chances
from umpire.engine.attacks import Combatant, Duel, Matchup
from umpire.engine.modifiers import BONUS
from umpire.engine.report import Term
from umpire.engine.state import Modifiers, Settings
from umpire.games.havoc import combat
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.state import State
from umpire.games.havoc.wounds import take_damage


class _Stage(NamedTuple):
    """A model at one number of Wounds: its dice, and the chances that it dies of the next and survives it."""

    declared: combat.DeclaredDice
    dies: float
    survives: float


def _stages(who: Combatant[Profile, State], stated: Modifiers, settings: Settings) -> list[_Stage]:
    """List the stages from its present Wounds to the last that it can survive."""
    lasting = {name: n for name, n in stated.items() if name in ("banner", BONUS)}

    def onward(state: State) -> list[_Stage]:
        after = chances(lambda dice: take_damage(dice, "", who.profile, state, {}))
        declared = combat.split_mad(replace(who, name="", state=state), lasting, settings)
        dies = chance_that(after, lambda it: it.out)
        if not (alive := [it for it in after if not it.out]):
            return [_Stage(declared, dies, 0.0)]
        return [_Stage(declared, dies, after[alive[0]]), *onward(alive[0])]

    return onward(who.state)


def _wounding(strikers: list[_Stage], foes: list[_Stage]) -> list[list[float]]:
    """Return the chance that a blow wounds, for each stage of the striker and then of its foe."""

    @cache
    def wounds(attack: tuple[Term, ...], defence: tuple[Term, ...]) -> float:
        striker, foe = (
            strikers[0].declared._replace(attack=attack),
            foes[0].declared._replace(defence=defence),
        )
        return chances(lambda dice: combat.blow(dice, striker, foe, State())[0]).get(combat.Blow.WOUNDED, 0.0)

    return [[wounds(striker.declared.attack, foe.declared.defence) for foe in foes] for striker in strikers]


def duel(matchup: Matchup[Profile, State]) -> Duel:
    """Return the odds of a fight to the death, with any banners and `+n`, an even split and no tokens."""
    settings, (my_stated, their_stated) = dict(matchup.settings), combat.each_side(matchup)
    mine = _stages(matchup.attacker, my_stated, settings)
    theirs = _stages(matchup.target, their_stated, settings)
    dealt, taken = _wounding(mine, theirs), _wounding(theirs, mine)
    reached = [[0.0] * (len(theirs) + 1) for _ in range(len(mine) + 1)]
    reached[0][0] = 1.0
    wins = losses = stalemate = 0.0
    for i, me in enumerate(mine):
        for j, foe in enumerate(theirs):
            deal, take = dealt[i][j], taken[j][i]
            if not (anything := deal + take - deal * take):
                stalemate += reached[i][j]
                continue
            # An Assault in which nobody is wounded is simply fought again.
            share, i_fall, they_fall = reached[i][j] / anything, take * me.dies, deal * foe.dies
            # Declared dice do not change, so Momentum matters only when both blows would kill.
            wins += share * they_fall * (1 - i_fall / 2)
            losses += share * i_fall * (1 - they_fall / 2)
            reached[i][j + 1] += share * (1 - take) * deal * foe.survives
            reached[i + 1][j] += share * take * me.survives * (1 - deal)
            reached[i + 1][j + 1] += share * take * me.survives * deal * foe.survives
    return Duel(wins, losses, stalemate=stalemate)
