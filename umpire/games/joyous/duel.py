"""Exact duels. Between melees nothing changes but Star dice, and those only dwindle.

Star dice have no say in who wins a melee, and only the loser's are rolled. So a melee's odds are needed
for each number of them, and not for each pair of numbers.
"""

from typing import NamedTuple

from msgspec.structs import replace

from umpire.dice.odds import chances
from umpire.engine.attacks import Combatant, Duel, Matchup
from umpire.games.joyous import combat
from umpire.games.joyous.profile import Profile
from umpire.games.joyous.state import State

_MIRRORED = {"+": "target +", "target +": "+"}


class _Harm(NamedTuple):
    """What one melee may do to a figure: put it out, or leave it with each smaller number of Star dice."""

    out: float
    left: list[float]
    chance: float
    """That it does either."""


def _harm(before: State, ends: list[tuple[State, float]]) -> _Harm:
    out, left = 0.0, [0.0] * before.star_dice
    for after, chance in ends:
        if after.out:
            out += chance
        elif after.star_dice < before.star_dice:
            left[after.star_dice] += chance
    return _Harm(out, left, out + sum(left))


def _with(who: Combatant[Profile, State], star_dice: int) -> Combatant[Profile, State]:
    return replace(who, name="", state=replace(who.state, star_dice=min(star_dice, who.state.star_dice)))


def _harms(matchup: Matchup[Profile, State]) -> tuple[list[_Harm], list[_Harm]]:
    """Return the harm to the attacker and to the target, by the Star dice that each has."""
    mine, theirs = list[_Harm](), list[_Harm]()
    for star_dice in range(max(matchup.attacker.state.star_dice, matchup.target.state.star_dice) + 1):
        me, foe = _with(matchup.attacker, star_dice), _with(matchup.target, star_dice)
        odds = chances(combat.build_attack(replace(matchup, attacker=me, target=foe))).items()
        mine.append(_harm(me.state, [(outcome.attacker, chance) for outcome, chance in odds]))
        theirs.append(_harm(foe.state, [(outcome.target, chance) for outcome, chance in odds]))
    return mine, theirs


def duel(matchup: Matchup[Profile, State]) -> Duel:
    """Return the odds when the two take turns to start a melee, the attacker first."""
    lasting = tuple(item for item in matchup.modifiers if item[0] in _MIRRORED)
    mirrored = tuple((_MIRRORED[name], dice) for name, dice in lasting)
    answer = replace(matchup, attacker=matchup.target, target=matchup.attacker, modifiers=mirrored)
    turns = _harms(replace(matchup, modifiers=lasting)), _harms(answer)[::-1]
    my_dice, their_dice = matchup.attacker.state.star_dice, matchup.target.state.star_dice
    # The chance of first coming to each pair of Star dice, by who starts the next melee.
    reached = [[[0.0] * (their_dice + 1) for _ in range(my_dice + 1)] for _ in turns]
    reached[0][my_dice][their_dice] = 1.0
    wins = losses = 0.0
    for mine in range(my_dice, -1, -1):
        for theirs in range(their_dice, -1, -1):
            harms = [(to_me[mine], to_them[theirs]) for to_me, to_them in turns]
            changes = [me.chance + foe.chance for me, foe in harms]
            either = changes[0] + changes[1] - changes[0] * changes[1]
            for turn, (me, foe) in enumerate(harms):
                # A melee that changes nothing hands the same pair to the other figure: a geometric series.
                other = reached[1 - turn]
                fought = (
                    reached[turn][mine][theirs] + other[mine][theirs] * (1 - changes[1 - turn])
                ) / either
                wins, losses = wins + fought * foe.out, losses + fought * me.out
                for left, chance in enumerate(me.left):
                    other[left][theirs] += fought * chance
                for left, chance in enumerate(foe.left):
                    other[mine][left] += fought * chance
    return Duel(wins, losses)
