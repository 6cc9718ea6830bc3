"""Setting up a whole battle against the bot."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from umpire.board import scenario
from umpire.board.scenario import Scenario
from umpire.engine.game import Game
from umpire.engine.levels import Level
from umpire.errors import Refusal
from umpire.limits import MODELS
from umpire.opponent import matching_force
from umpire.referee.battlefields.generating import expected_models, generate
from umpire.referee.calls import AnyCommand
from umpire.referee.joining import BringBot, Join, Ready
from umpire.roster import costs, surprise
from umpire.roster.forces import Character, size_of
from umpire.roster.recruits import suggested_force


class SoloBattle(NamedTuple):
    field: str
    steps: list[AnyCommand]
    """What the player does to bring on the forces and begin."""
    levels: dict[int, Level]


def surprise_force(game: Game, random: Random) -> list[Character]:
    """Make up a force of the game's usual cost, with few enough models for a short battle."""
    return surprise.force(game, costs.usual_budget(game), random, expected_models(game) + 1).characters


def open_sides(terms: Scenario) -> list[int]:
    """List the sides that a player can take."""
    return [number for number, side in enumerate(terms.sides) if not side.placed_only]


def _bot(side: str, theirs: list[Character], mine: list[Character], level: Level) -> BringBot:
    """Bring the bot on. Its namesakes of the player's models bear its side's name, to tell them apart."""
    taken = {it.name for it in mine}
    named = [replace(it, name=f"{it.name} ({side})") if it.name in taken else it for it in theirs]
    return BringBot(side, named, level)


def on_new_field(
    game: Game, force: list[Character] | None, side: int, level: Level, random: Random
) -> SoloBattle:
    """Set up a battle on a generated field. With no `force`, the player's is made up too."""
    mine = force or surprise_force(game, random)
    if size_of(mine) > MODELS // 2:
        raise Refusal(
            f"That force has {size_of(mine)} models. A battle holds {MODELS}, and Umpire needs half of "
            f"those. Choose a force of {MODELS // 2} or fewer."
        )
    theirs = matching_force.at_level(game, mine, level, random)
    field = generate(game, random, max(size_of(mine), size_of(theirs)))
    sides = scenario.read(field).sides
    steps: list[AnyCommand] = [Join(sides[side].name, mine), _bot(sides[1 - side].name, theirs, mine, level)]
    return SoloBattle(field, [*steps, Ready()], {1 - side: level})


def in_scenario(
    game: Game, field: str, force: list[Character] | None, side: int, level: Level, random: Random
) -> SoloBattle:
    """Set up a written scenario. With no `force`, the player has the scenario's, if it names one.

    The bot's forces grow or shrink with the player's, so that the scenario keeps its balance.
    """
    terms = scenario.read(field)
    own = terms.sides[side]
    usual = suggested_force(game, own) if own.force else None
    mine = force or usual or surprise_force(game, random)
    share = level.share * costs.total(game, mine) / max(1, costs.total(game, usual or mine))
    steps: list[AnyCommand] = [Join(own.name, mine)]
    for other in (terms.sides[number] for number in open_sides(terms) if number != side):
        room = min(len(other.zone), MODELS - size_of(mine))
        if other.force:
            theirs = matching_force.resized(game, suggested_force(game, other), share, room)
        else:
            theirs = matching_force.at_level(game, mine, level, random, room)
        steps.append(_bot(other.name, theirs, mine, level))
    levels = {number: level for number in range(len(terms.sides)) if number != side}
    return SoloBattle(field, [*steps, Ready()], levels)
