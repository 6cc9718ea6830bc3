"""Changing a battle's ground, and shutting and opening its doors."""

from umpire.board import grid, redrawing
from umpire.board.areas import area_name
from umpire.board.grid import IMPASSABLE, Square, Terrain
from umpire.engine import hiding, things
from umpire.engine.map import Map
from umpire.engine.play import Play, ground_of
from umpire.engine.state import Battlefield, Model
from umpire.errors import Refusal
from umpire.referee.command import Command
from umpire.referee.joining import clear_ready
from umpire.referee.rights import Rights

NO_MAP = "This battle has no map. To put a model in cover, use /gm place with to:cover."
_MOST_DOORS = 10


class ChangeTerrain(Command, frozen=True, tag="ChangeTerrain"):
    squares: tuple[Square, ...]
    terrain: Terrain

    def apply(self, play: Play, rights: Rights) -> None:
        rights.require_game_master("change the ground")
        ground, where = _map_of(play), area_name(self.squares)
        if not (changed := [it for it in self.squares if ground.board.terrain(it) is not self.terrain]):
            raise Refusal(f"The ground at {where} is {self.terrain} already.")
        if self.terrain in IMPASSABLE:
            _require_empty(ground, set(changed))
        _redraw(play, changed, self.terrain)
        play.record("terrain", squares=where, terrain=self.terrain.value)
        rights.note_referee()
        clear_ready(play.battle)


class SetDoor(Command, frozen=True, tag="SetDoor"):
    """Shutting or opening the doors on some squares, which become doors if need be, or a door's model."""

    squares: tuple[Square, ...]
    shut: bool
    model: int | None = None

    def apply(self, play: Play, rights: Rights) -> None:
        rights.require_game_master("shut or open a door")
        if len(self.squares) > _MOST_DOORS:
            raise Refusal(f"Shut or open at most {_MOST_DOORS} doors at a time.")
        if self.model is not None:
            self._set_fixture(play, play.battle.model(self.model))
        for square in self.squares:
            if door := next(
                (it for it in play.battle.models if it.sheet.fixture and it.square == square), None
            ):
                self._set_fixture(play, door)
                continue
            if self.shut:
                _require_empty(_map_of(play), {square})
            if _map_of(play).board.terrain(square) is not Terrain.DOOR:
                _redraw(play, [square], Terrain.DOOR)
            things.set_door(play, square, self.shut)
        rights.note_referee()
        clear_ready(play.battle)

    def _set_fixture(self, play: Play, door: Model) -> None:
        """Open or shut a door that is a model, and so is open while it is out.

        It keeps its damage, unless that had broken it.
        """
        state = "shut" if self.shut else "open"
        if door.present == self.shut:
            raise Refusal(f"{door.name} is {state} already.")
        if self.shut and door.square:
            _require_empty(_map_of(play), {door.square})
        door.change_state(out=not self.shut)
        if self.shut and (door.state.on_fire or play.game.strength(door.profile, door.state) <= 0):
            door.state = play.game.fresh(door.profile, play.battle.settings)
        play.ground.refresh()
        play.record("gm door", door=door.name, state=state)


def _map_of(play: Play) -> Map:
    if not isinstance(play.ground, Map):
        raise Refusal(NO_MAP)
    return play.ground


def _require_empty(ground: Map, squares: set[Square]) -> None:
    """Refuse to bar squares that hold something. It names hidden models, so only for the game master."""
    held = dict.fromkeys(ground.battle.progress.squares.values(), "An object")
    held |= {it.model.square: hiding.name_of(it) for it in ground.lurking() if it.model.square}
    held |= {at: model.name for at, model in ground.occupants.items()}
    if square := min(squares & held.keys(), default=None):
        raise Refusal(f"{held[square]} is on {grid.name(square)}. Move it first, or choose other squares.")


def _redraw(play: Play, squares: list[Square], terrain: Terrain) -> None:
    """Change these squares in the battle's scenario. Sight, paths and pictures all go by its board."""
    battle = play.battle
    assert battle.field
    try:
        battle.field = Battlefield(redrawing.with_terrain(battle.field.text, squares, terrain))
    except Refusal as slip:
        raise Refusal(f"The scenario needs that ground, for a zone, a goal or a fixture. {slip}") from None
    for square in squares:
        things.forget_door(battle, square)
    play.ground = ground_of(play.game, battle)
