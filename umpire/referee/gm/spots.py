"""Where the game master puts a model, with a map or without."""

from collections.abc import Iterator

from msgspec import Struct

from umpire.board import grid, paths
from umpire.board.grid import Square
from umpire.engine.actions import Declare
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.state import Battle, Model, square_of
from umpire.errors import Refusal
from umpire.text import lookup
from umpire.text.words import fold, read_name


class Spot(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A square or, with no map, a model to stand beside or a place in words. It may be none of these."""

    square: Square | None = None
    beside: int | None = None
    words: str = ""


def positions(game: Game, battle: Battle) -> list[Declare]:
    """List the positions that count in the rules when there is no map, such as cover."""
    return [action for action in game.actions_in(battle) if isinstance(action, Declare)]


def read(ground: Ground, typed: str | None) -> Spot:
    if not typed or not fold(typed):
        return Spot()
    named = lookup.exactly(typed, ground.battle.models, lambda it: it.name)
    if not isinstance(ground, Map):
        return Spot(beside=named[0].id) if named else Spot(words=read_name(typed, "place"))
    if not named and (square := ground.board.square(typed)):
        return Spot(square)
    other = lookup.find(typed, ground.battle.models, "square or model", lambda it: it.name)
    there = square_of(other)
    touching = (it for it in free_around(ground, there, 2) if paths.touching(ground.board, it, there))
    if not (square := next((it for it in touching if it != there), None)):
        raise Refusal(f"There is no free square beside {other.name}. Name a square, such as C7.")
    return Spot(square)


def free_around(ground: Map, square: Square, most: int) -> Iterator[Square]:
    """Yield the free squares within a walk of this length, the nearest first."""
    barred = [*ground.battle.progress.shut, *(at for at, it in ground.occupants.items() if it.sheet.fixture)]
    reach = paths.reach_from(ground.board, square, barred)
    return (it for it in reach.squares(most) if it not in ground.occupants)


def declared_at(game: Game, battle: Battle, spot: Spot) -> tuple[str, ...]:
    """Return the position that a place in words names, if the game has it."""
    return tuple(it.key for it in positions(game, battle) if fold(spot.words) in (it.key, fold(it.words)))


def put(game: Game, ground: Ground, model: Model, spot: Spot) -> None:
    """Set a model down. It walks nowhere, so it spends nothing and nobody reacts."""
    if isinstance(ground, Map):
        if spot.square:
            ground.check_free(model, spot.square)
            model.square, model.trail = spot.square, ()
    else:
        ground.set_off(model)
        model.declared = declared_at(game, ground.battle, spot)
        if spot.beside is not None and model.present:
            if (other := ground.battle.model(spot.beside)) is model:
                raise Refusal(f"{model.name} cannot be put beside itself. Name another model, or a place.")
            if other.present:
                ground.engage(model, other)
    ground.refresh()


def in_words(game: Game, battle: Battle, model: Model, spot: Spot) -> str:
    """Complete `Axel is placed …`."""
    if model.square:
        return f"on {grid.name(model.square)}"
    if spot.beside is not None:
        return f"beside {battle.model(spot.beside).name}"
    stances = (it.words for it in positions(game, battle) if it.key in model.declared)
    return next(stances, f"at “{spot.words}”" if spot.words else "on the field")
