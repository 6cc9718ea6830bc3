"""What the bot brings when it takes a seat in a campaign."""

from random import Random
from typing import NamedTuple

from umpire.campaign import budget, tables
from umpire.campaign.ledger import Ledger
from umpire.campaign.state import Campaign
from umpire.engine.game import Game
from umpire.engine.levels import Level
from umpire.limits import MODELS
from umpire.opponent import matching_force
from umpire.roster import costs
from umpire.roster.forces import Character, ready_made

_ROUNDS_A_LEVEL = 2
_LEAST_ROOM = 16
_NEAR_ENOUGH = 0.9


class Opposition(NamedTuple):
    points: int
    level: Level


def is_solo(campaign: Campaign) -> bool:
    return sum(member.playing for member in campaign.members) == 1


def facing(ledger: Ledger, member: int) -> Opposition:
    """Return a match for the member's fit fighters or, in a solo campaign, more with every round."""
    campaign, force = ledger.campaign, ledger.force(member)
    if not is_solo(campaign):
        return Opposition(budget.strength(ledger, (it for it in force if it.fit)), Level.NORMAL)
    # Only the rounds that they had to themselves count, so the last player left in a club starts gently.
    earlier = campaign.rounds[:-1]
    rounds = sum(all(it.members == [member] for it in past.pairings) for past in earlier)
    rules, levels = tables.read(ledger.game, campaign.tables).solo, list(Level)
    base = campaign.season.points or budget.strength(ledger, force)
    level = levels[min(rounds // _ROUNDS_A_LEVEL, len(levels) - 1)]
    return Opposition(base * (rules.start + rules.rise * rounds) // 100, level)


def force(game: Game, points: int, enemies: int, random: Random) -> list[Character]:
    """Make up a force for these points. If it falls well short, a resized ready-made one may come nearer."""
    room = min(MODELS - enemies, max(_LEAST_ROOM, 2 * enemies))
    forces = [matching_force.fresh(game, points, random, room)]
    if costs.total(game, forces[0]) < _NEAR_ENOUGH * points:
        for stock in ready_made(game):
            fighting = [it for it in stock.characters if not game.sheet(it.details).fixture]
            forces.append(matching_force.resized(game, fighting, points / costs.total(game, fighting), room))
    return min(forces, key=lambda it: abs(costs.total(game, it) - points))
