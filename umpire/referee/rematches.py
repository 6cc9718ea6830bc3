"""Fighting a finished battle again: who must agree, and the forces as they joined it."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import groupby

from msgspec.structs import replace

from umpire.engine.game import Game
from umpire.engine.levels import Level
from umpire.engine.state import BOT, ERASED_PLAYER, Battle, Model
from umpire.referee import applying
from umpire.referee.calls import Call
from umpire.referee.joining import BringBot, Join, Ready
from umpire.referee.rights import Member
from umpire.roster.forces import Character
from umpire.roster.recruits import as_character


def people(battle: Battle) -> set[int]:
    """Return those who would be in a rematch, and so must agree to it."""
    players = {model.player for model in battle.models if not model.sheet.fixture}
    return (players | {battle.gm or BOT}) - {BOT}


def has_fighters(battle: Battle) -> bool:
    """Tell whether a campaign's fighters are in the battle, though its result may have been counted."""
    return any(model.fighter is not None for model in battle.models)


def is_possible(battle: Battle) -> bool:
    """Tell whether a battle can be fought again. A campaign's cannot, as it has changed its fighters."""
    if not battle.result or not battle.started or battle.campaign is not None:
        return False
    if has_fighters(battle):
        return False
    return bool(found := people(battle)) and ERASED_PLAYER not in found


def swapped_seats(battle: Battle) -> dict[int, int]:
    """Return who would run each side after a swap. It is empty unless two players have a side each."""
    sides = battle.field.scenario.sides if battle.field else ()
    fixed = {number for number, side in enumerate(sides) if side.placed_only}
    seats = {(it.side, it.player) for it in battle.models if not it.sheet.fixture and it.side not in fixed}
    if battle.gm or len(seats) != 2:
        return {}
    (side, player), (other_side, other) = seats
    return {side: other, other_side: player} if side != other_side and player != other else {}


def levels(battle: Battle, swap: bool) -> dict[int, Level]:
    """Return the bot's level on each side of the rematch."""
    sides = list(swapped_seats(battle)) if swap else []
    opposite = dict(zip(sides, reversed(sides), strict=True))
    return {opposite.get(side, side): level for side, level in battle.levels.items()}


def calls(game: Game, battle: Battle, swap: bool, agreed: Mapping[int, Member], host: Member) -> list[Call]:
    """List the calls that bring everyone's forces on again, and begin a chat game.

    A game master's models may be secret or have come in waves, so they place theirs afresh before it begins.
    """
    seats, level = swapped_seats(battle) if swap else {}, levels(battle, swap)
    forces: dict[tuple[int, int], list[Model]] = {}
    for model in _brought(game, battle, host):
        forces.setdefault((model.side, seats.get(model.side, model.player)), []).append(model)
    made = []
    # The bot comes last, as it is never let into a battle that has no person.
    for side, player in sorted(forces, key=lambda seat: (seat[1] == BOT, seat[0])):
        name, force = battle.sides[side], _characters(battle, forces[side, player])
        if player == BOT:
            made.append(Call(host, BringBot(name, force, level.get(side))))
        else:
            made.append(Call(agreed[player], Join(name, force)))
    if not battle.at_table and not battle.gm:
        playing = {player for _, player in forces} - {BOT}
        made += [Call(agreed[it], Ready()) for it in sorted(playing, key=lambda it: it == host.id)]
    return made


def _brought(game: Game, battle: Battle, host: Member) -> list[Model]:
    """List the models that players brought, leaving out the game master's and the scenario's own."""

    def everyone(of: Battle) -> list[Model]:
        return [*of.models, *(hidden.model for hidden in of.hidden)]

    def kind(model: Model) -> tuple[int, str]:
        # By name, since a profile may have been corrected.
        return model.side, re.sub(r" \d+$", "", model.name.removesuffix(f" ({battle.sides[model.side]})"))

    empty = applying.new_battle(
        game, battle.mode, host, None, battle.field.text if battle.field else None, {}
    )
    given, brought = Counter(map(kind, everyone(empty))), []
    for model in reversed(everyone(battle)):
        if given[kind(model)]:
            given[kind(model)] -= 1
        elif model.player != battle.gm and not model.secret and model in battle.models:
            brought.append(model)
    return brought[::-1]


def _characters(battle: Battle, models: list[Model]) -> list[Character]:
    """Turn models back into characters, without the numbers and sides that told namesakes apart."""
    named = [
        replace(as_character(it), name=it.name.removesuffix(f" ({battle.sides[it.side]})")) for it in models
    ]
    force = []
    for kind, run in groupby(named, lambda it: replace(it, name=re.sub(r" \d+$", "", it.name))):
        first, *copies = run
        force.append(replace(kind, copies=1 + len(copies)) if copies else first)
    return force
