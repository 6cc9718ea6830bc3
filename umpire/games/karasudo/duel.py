"""Exact duels. Neither model's blows depend on its own Health, so each Health track is followed alone.

The two meet only in the question of who falls in an earlier round, and initiative settles a tie.
"""

from functools import partial
from itertools import accumulate, pairwise
from math import isclose, isqrt
from operator import mul

from msgspec.structs import replace

from umpire.dice.odds import chances, merged
from umpire.dice.requests import RollOff
from umpire.engine.attacks import Duel, Matchup
from umpire.games.karasudo import combat
from umpire.games.karasudo.phases import initiative_bonus
from umpire.games.karasudo.profile import Profile
from umpire.games.karasudo.state import State

_NEGLIGIBLE = 1e-17
_unchanged = partial(isclose, rel_tol=1e-13, abs_tol=1e-300)


def _added(totals: list[float], damage: list[float], health: int) -> list[float]:
    """Return the chance of each total below `health`, once more damage is added to the totals so far."""
    backwards, width = damage[::-1], len(damage)
    padded = [0.0] * (width - 1) + totals
    sums = range(min(health, len(padded)))
    return [sum(map(mul, padded[total : total + width], backwards)) for total in sums]


class _HealthTrack:
    """The target's Health, round by round, given that it is still standing."""

    def __init__(self, matchup: Matchup[Profile, State]) -> None:
        profile, state = matchup.target.profile, matchup.target.state
        # Both use their default weapon, which never slings a shield.
        target = replace(matchup.target, state=replace(state, shield_slung=False))
        weapon = next(iter(matchup.attacker.profile.melee_weapons), "")
        self.regeneration, self.health = profile.rating("Regeneration"), profile.health
        self.left = profile.health - state.lost
        self.lost = [0.0] * state.lost + [1.0]
        self.damage = _round_of_damage(replace(matchup, weapon=weapon, target=target), profile.health)
        self.hurt = sum(self.damage[1:])
        """The chance that a round does any damage."""
        self.fatal = [sum(self.damage[profile.health - lost :]) for lost in range(profile.health)]
        self.steady, self.falls = False, 0.0

    def next_round(self) -> float:
        """Advance a round, and return the chance that the model fell in it."""
        if self.steady:
            return self.falls
        before, regained = self.lost, self.regeneration
        self.falls = float(sum(map(mul, before, self.fatal)))
        after = _added(before, self.damage, self.health)
        if regained:
            after = [sum(after[: regained + 1]), *after[regained + 1 :]]
        if not (standing := sum(after)):
            return 1.0
        self.lost = [chance / standing for chance in after]
        self.steady = len(after) == len(before) and all(map(_unchanged, self.lost, before))
        return self.falls

    def standing(self) -> list[float]:
        """Return the chance that it outlasts 0, 1, 2… of the rounds that damage it, if it never heals."""
        if not self.hurt:
            return [1.0, 1.0]
        damage = [0.0, *(chance / self.hurt for chance in self.damage[1:])]
        # Any number of rounds is so many strides and a few more, which takes far fewer sums.
        few = [[1.0]]
        for _ in range(isqrt(self.left)):
            few.append(_added(few[-1], damage, self.left))
        stride = few.pop()
        at_most = [list(accumulate(totals + [0.0] * (self.left - len(totals))))[::-1] for totals in few]
        found, strides = list[float](), [1.0]
        while True:
            for spare in at_most:
                found.append(sum(map(mul, strides, spare)))
                if found[-1] < _NEGLIGIBLE:
                    return found
            strides = _added(strides, stride, self.left)


def _round_of_damage(matchup: Matchup[Profile, State], most: int) -> list[float]:
    """Return the chance of each total of damage, up to `most`, when every Action is an attack."""
    blow = merged(chances(combat.build_attack(matchup)), combat.damage_of)
    totals = {0: 1.0}
    for _ in range(matchup.attacker.profile.actions):
        so_far, totals = totals, {}
        for done, chance in so_far.items():
            for damage, blow_chance in blow.items():
                total = min(most, done + damage)
                totals[total] = totals.get(total, 0.0) + chance * blow_chance
    return [totals.get(total, 0.0) for total in range(max(totals) + 1)]


def duel(matchup: Matchup[Profile, State]) -> Duel:
    lasting = tuple(item for item in matchup.modifiers if item[0] in ("+", "target +", "unarmed"))
    theirs = _HealthTrack(replace(matchup, modifiers=lasting))
    mine = _HealthTrack(replace(matchup, attacker=matchup.target, target=matchup.attacker, modifiers=()))
    initiative = tuple(initiative_bonus(who.profile)[0] for who in (matchup.attacker, matchup.target))
    first = RollOff(10, initiative).chances()[0, 1]
    heals = mine.regeneration or theirs.regeneration
    return _round_by_round(mine, theirs, first) if heals else _race(mine, theirs, first)


def _race(mine: _HealthTrack, theirs: _HealthTrack, first: float) -> Duel:
    """Count only the rounds that do damage. There are at most as many as Health, however rare they are."""
    if not (anything := mine.hurt + theirs.hurt - mine.hurt * theirs.hurt):
        return Duel(0.0, 0.0, stalemate=1.0)
    both = mine.hurt * theirs.hurt / anything
    only_me, only_them = mine.hurt * (1 - theirs.hurt) / anything, theirs.hurt * (1 - mine.hurt) / anything
    they_stand = theirs.standing()
    they_fall = [before - after for before, after in pairwise(they_stand)]
    wins = losses = 0.0
    # Each row is for one number of rounds that hurt me, and has a place for each number that hurt them.
    arriving = [1.0] + [0.0] * (len(they_fall) - 1)
    for i_stand, i_last in pairwise(mine.standing()):
        here = 0.0
        row = [here := here * only_them + chance for chance in arriving]
        standing, falling = sum(map(mul, row, they_stand)), sum(map(mul, row, they_fall))
        i_fall = i_stand - i_last
        wins += falling * (only_them * i_stand + both * (i_last + i_fall * first))
        losses += i_fall * (only_me * standing + both * (standing - falling * first))
        arriving = [only_me * same + both * fewer for fewer, same in pairwise([0.0, *row])]
    return Duel(max(0.0, wins), max(0.0, losses))


def _round_by_round(mine: _HealthTrack, theirs: _HealthTrack, first: float) -> Duel:
    wins = losses = 0.0
    both_stand = 1.0
    while both_stand > _NEGLIGIBLE:
        i_fall, they_fall = mine.next_round(), theirs.next_round()
        win = they_fall * (1 - i_fall * (1 - first))
        loss = i_fall * (1 - they_fall * first)
        if mine.steady and theirs.steady:
            # Every later round is like this one, so the rest is a geometric series.
            if not win + loss:
                return Duel(wins, losses, stalemate=both_stand)
            return Duel(wins + both_stand * win / (win + loss), losses + both_stand * loss / (win + loss))
        wins, losses = wins + both_stand * win, losses + both_stand * loss
        both_stand *= (1 - i_fall) * (1 - they_fall)
    return Duel(wins, losses)
