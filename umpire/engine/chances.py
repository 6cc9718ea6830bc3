"""An attack's exact chances in a few numbers, for menus, reports and the bot player."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from umpire.dice.odds import chances
from umpire.engine.attacks import Matchup, Outcome
from umpire.engine.report import AttackChances

if TYPE_CHECKING:
    from umpire.engine.game import Game

known: dict[Matchup, AttackChances] = {}
"""What `attack_chances` has worked out. Callers look here to see whether they need wait for it."""
_MOST_KNOWN = 8192


def attack_chances(game: "Game", matchup: Matchup) -> AttackChances:
    """Return the chances of an attack. Leave the names out of the matchup, so that copies share them."""
    if not (found := known.get(matchup)):
        if len(known) >= _MOST_KNOWN:
            known.clear()
        found = known[matchup] = summed_up(game, matchup, chances(game.build_attack(matchup)))
    return found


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
