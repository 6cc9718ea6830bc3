"""An attack's exact chances in a few numbers, for menus, reports and the bot player."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from umpire.dice.odds import chances
from umpire.engine.attacks import Attack, Combatant, Matchup, Outcome
from umpire.engine.report import AttackChances
from umpire.engine.state import C, P

if TYPE_CHECKING:
    from umpire.engine.game import Game

known: dict[Matchup, AttackChances] = {}
"""What `attack_chances` has worked out. Callers look here to see whether they need wait for it."""
_MOST_KNOWN = 8192


def attack_chances(game: "Game", matchup: Matchup, attack: Attack | None = None) -> AttackChances:
    """Return the chances of an attack. Leave the names out of the matchup, so that copies share them.

    `attack` is the rule of one that the game's `build_attack` does not make.
    """
    if not (found := known.get(matchup)):
        if len(known) >= _MOST_KNOWN:
            known.clear()
        odds = chances(attack or game.build_attack(matchup))
        found = known[matchup] = summed_up(game, matchup, odds)._replace(
            wounds=_by_wounds(game, matchup.target, ((it.target, p) for it, p in odds.items())),
            wounds_back=_by_wounds(game, matchup.attacker, ((it.attacker, p) for it, p in odds.items())),
        )
    return found


def wounds_taken(game: "Game[P, C]", who: Combatant[P, C], after: C) -> int:
    return 0 if after == who.state else max(0, game.wounds_between(who.profile, who.state, after))


def _by_wounds(
    game: "Game[P, C]", who: Combatant[P, C], ends: Iterable[tuple[C, float]]
) -> tuple[float, ...]:
    """Return the chance of each number of wounds, from none up. They are rounded, to keep the log small."""
    by_state: dict[C, float] = defaultdict(float)
    for state, chance in ends:
        by_state[state] += chance
    found: dict[int, float] = defaultdict(float)
    for state, chance in by_state.items():
        found[wounds_taken(game, who, state)] += chance
    return tuple(round(found[wounds], 7) for wounds in range(max(found) + 1))


def summed_up(game: "Game", matchup: Matchup, odds: Mapping[Outcome, float]) -> AttackChances:
    mine, theirs = matchup.attacker, matchup.target
    strength = game.strength(theirs.profile, theirs.state)
    my_stamina, their_stamina = (game.stamina(one.profile, one.state) for one in (mine, theirs))
    hurts = fells = deals = risks = suffers = 0.0
    for outcome, chance in odds.items():
        if outcome.target != theirs.state:
            hurts += chance * (game.strength(theirs.profile, outcome.target) < strength)
            deals += chance * (their_stamina - game.stamina(theirs.profile, outcome.target))
            fells += chance * outcome.target.out
        if outcome.attacker != mine.state:
            suffers += chance * (my_stamina - game.stamina(mine.profile, outcome.attacker))
            risks += chance * outcome.attacker.out
    return AttackChances(hurts, fells, deals, risks, suffers)
