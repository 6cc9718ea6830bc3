"""Exact duels. Neither model's blows depend on its own Health, so each Health track is followed alone.

The two meet only in the question of who falls in an earlier round, and initiative settles a tie.
"""

from functools import partial
from math import isclose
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


class _HealthTrack:
    """The target's Health, round by round, given that it is still standing."""

    def __init__(self, matchup: Matchup[Profile, State]) -> None:
        profile, state = matchup.target.profile, matchup.target.state
        # Both use their default weapon, which never slings a shield.
        target = replace(matchup.target, state=replace(state, shield_slung=False))
        weapon = next(iter(matchup.attacker.profile.melee_weapons), "")
        self.regeneration = profile.rating("Regeneration")
        self.lost = [float(lost == state.lost) for lost in range(profile.health)]
        damage = _round_of_damage(replace(matchup, weapon=weapon, target=target), profile.health)
        self.fatal = [sum(damage[profile.health - lost :]) for lost in range(profile.health)]
        self.kernel = damage[: profile.health][::-1]  # Reversed, to convolve with `lost`.
        self.steady = False

    def next_round(self) -> float:
        """Advance a round, and return the chance that the model fell in it."""
        before, width, regained = self.lost, len(self.kernel), self.regeneration
        falls = sum(map(mul, before, self.fatal))
        padded = [0.0] * (width - 1) + before
        after = [sum(map(mul, padded[lost : lost + width], self.kernel)) for lost in range(len(before))]
        if regained:
            after = [sum(after[: regained + 1]), *after[regained + 1 :], *[0.0] * regained][: len(before)]
        if not (standing := sum(after)):
            return 1.0
        self.lost = [chance / standing for chance in after]
        self.steady = all(map(_unchanged, self.lost, before))
        return falls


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
