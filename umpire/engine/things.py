"""Doors and objects, by one house rule for every game.

Nobody orders anything: a model that stands by one, and is in no melee, opens it, picks it up or strikes it.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from umpire.board import grid
from umpire.board.grid import Square, Terrain
from umpire.board.scene import SIDE_STYLES, Token
from umpire.board.script_lines import Thing
from umpire.engine import goal_status
from umpire.engine.map import Map
from umpire.engine.play import Play
from umpire.engine.report import Fact
from umpire.engine.state import Battle, Model, square_of
from umpire.errors import Refusal
from umpire.text.words import count, listing

HOUSE_RULE = "doors and objects"


def _update(battle: Battle, **fields: object) -> None:
    battle.progress = replace(battle.progress, **fields)


def _record(play: Play, kind: str, template: str, model: Model | None, **values: object) -> None:
    play.cite_house_rule(HOUSE_RULE)
    play.record_fact(Fact(kind), template, None, model, values)


def _standing_by(ground: Map, square: Square) -> list[Model]:
    near = filter(None, map(ground.occupants.get, goal_status.around(ground.board, square)))
    return [model for model in near if model.fights and not ground.foes_touching(model)]


def forget_door(battle: Battle, square: Square) -> None:
    """Leave this square with no door, shut or open, as when its terrain is changed."""
    progress = battle.progress
    lists = {"shut": progress.shut, "opened": progress.opened, "barred": progress.barred}
    _update(battle, **{name: tuple(it for it in squares if it != square) for name, squares in lists.items()})


def _open(play: Play, square: Square) -> None:
    forget_door(play.battle, square)
    _update(play.battle, opened=(*play.battle.progress.opened, square))
    play.ground.refresh()


def set_door(play: Play, square: Square, shut: bool) -> None:
    """Open the door on this square, or shut it so that no model can open it."""
    ground, battle, name = play.ground, play.battle, grid.name(square)
    if not isinstance(ground, Map) or ground.board.terrain(square) is not Terrain.DOOR:
        raise Refusal(f"{name} is not a door. Choose a square that is.")
    if there := ground.occupants.get(square):
        raise Refusal(f"{there.name} is on {name}.")
    if square in (battle.progress.barred if shut else battle.progress.opened):
        raise Refusal(f"The door on {name} is {'shut' if shut else 'open'} already.")
    if shut:
        forget_door(battle, square)
        _update(battle, shut=(*battle.progress.shut, square), barred=(*battle.progress.barred, square))
        ground.refresh()
    else:
        _open(play, square)
    template = "The door on {square} shuts" if shut else "The door on {square} opens"
    play.record_fact(Fact("door shut" if shut else "door opened"), template, None, None, {"square": name})


def _shut_doors(ground: Map) -> list[Thing]:
    shut = set(ground.shut_doors) - set(ground.battle.progress.barred)
    return [thing for thing in ground.scenario.things if thing.door and thing.square in shut]


def open_doors(play: Play, ground: Map) -> None:
    """Open each door that needs nothing, or whose key has come, for a model that stands by it."""
    for door in _shut_doors(ground):
        able = _standing_by(ground, door.square)
        if door.needs or door.strength:
            able = [it for it in able if it.id == play.battle.progress.carriers.get(door.key_needed)]
        if able:
            _open(play, door.square)
            _record(play, "door opened", "{thing} is opened by {target}", able[0], thing=door.name)


def _portable(ground: Map) -> dict[str, str]:
    """Map the key of everything that could be carried to its name: objects, and models to carry off."""
    battle, scenario = ground.battle, ground.scenario
    bodies = {it.key: goal_status.name_of(battle, it) for it in scenario.goals if it.kind == "carry"}
    return bodies | {it.key: it.name for it in scenario.things if not it.door}


def _takers(ground: Map, key: str) -> set[int]:
    """Return the sides that pick this up. What a goal names is left to those who must carry it."""
    scenario = ground.scenario
    goals = [goal for goal in scenario.goals if goal.key == key]
    if not goals or any(door.key_needed == key for door in scenario.things):
        return set(range(len(scenario.sides)))
    return {goal.side for goal in goals if goal.kind == "carry"}


def carry(play: Play, ground: Map) -> None:
    """Move what is carried, drop what the fallen had, and pick up what lies by a model."""
    battle = play.battle
    for key, name in _portable(ground).items():
        squares, carriers = {**battle.progress.squares}, {**battle.progress.carriers}
        if body := goal_status.named(battle, key):
            squares.setdefault(key, square_of(body))
            if body.present:
                del squares[key]
        if key not in squares:
            carriers.pop(key, None)
        elif key in carriers:
            if holder := goal_status.carrier(battle, key):
                squares[key] = square_of(holder)
            if not (holder and holder.fights):
                del carriers[key]
                where = grid.name(squares[key])
                _record(play, "dropped", "{thing} is dropped on {square}", None, thing=name, square=where)
        if key in squares and key not in carriers:
            takers = _takers(ground, key)
            if taker := next((it for it in _standing_by(ground, squares[key]) if it.side in takers), None):
                carriers[key], squares[key] = taker.id, square_of(taker)
                # Or a quick model could seize a prize and be home before anyone could answer.
                taker.actions = 0
                _record(play, "picked up", "{thing} is picked up by {target}", taker, thing=name)
        _update(battle, squares=squares, carriers=carriers)


def _breakable(ground: Map) -> Iterator[tuple[Thing, Square, set[int]]]:
    """Yield each thing that can be struck, with its square and the sides that would strike it."""
    scenario, progress = ground.scenario, ground.battle.progress
    sides = range(len(scenario.sides))
    for door in _shut_doors(ground):
        guards = {it.side for it in scenario.goals if it.key == door.key and it.kind == "protect"}
        if door.strength:
            yield door, door.square, {*sides} - {door.side} - guards
    for thing in scenario.things:
        if thing.key in progress.squares:
            foes = {
                at for at in sides if any(it.key == thing.key for it in goal_status.to_fell(scenario, at))
            }
            yield thing, progress.squares[thing.key], foes


def strike(play: Play) -> None:
    """Deal a blow for each model that ends the round beside something that it must break."""
    ground, battle = play.ground, play.battle
    if not isinstance(ground, Map) or not ground.scenario.things:
        return
    for thing, square, sides in list(_breakable(ground)):
        if not (models := [it.name for it in _standing_by(ground, square) if it.side in sides]):
            continue
        blows = battle.progress.blows.get(thing.key, 0) + len(models)
        _update(battle, blows=battle.progress.blows | {thing.key: blows})
        if (left := thing.strength - blows) > 0:
            kind, template = "thing struck", "{thing} is struck by {models}: {left} to break it"
        else:
            kind, template = "thing broken", "{thing} is broken by {models}"
            _update(
                battle, squares={key: at for key, at in battle.progress.squares.items() if key != thing.key}
            )
            if thing.door:
                _open(play, square)
        needed = count(max(left, 0), "more blow")
        _record(play, kind, template, None, thing=thing.name, models=listing(models), left=needed)


def tokens(ground: Map) -> tuple[Token, ...]:
    """Return a name plate for each shut door, and for each object that lies where no model stands."""
    progress = ground.battle.progress
    if not (progress.shut or progress.squares):
        return ()
    doors = {it.square: it.name for it in ground.scenario.things if it.door}
    names = {at: doors.get(at, "Door") for at in progress.shut}
    names |= {
        progress.squares[key]: name for key, name in _portable(ground).items() if key in progress.squares
    }
    return tuple(
        Token(square, len(SIDE_STYLES) - 1, _tag(name), name, fixture=True)
        for square, name in names.items()
        if square not in ground.occupants
    )


def _tag(name: str) -> str:
    """Return three letters, where a model's tag has two: `Bel` for Temple bell, `Bac` for Back door."""
    words = [word for word in name.split() if word.lower() != "door"] or [name]
    return "".join(filter(str.isalpha, words[-1]))[:3].capitalize() or "?"


def explained(things: tuple[Thing, ...]) -> str:
    """Tell the players what doors and objects there are, and how to use them."""
    if not things:
        return ""

    def about(thing: Thing) -> str:
        ways = [f"needs {thing.needs}"] * bool(thing.needs)
        ways += [f"breaks after {count(thing.strength, 'blow')}"] * bool(thing.strength)
        return f"{thing.name} ({', '.join([grid.name(thing.square), *ways])})"

    stops = " Picking one up ends the model’s turn." * any(not it.door for it in things)
    blows = " Each model beside one deals one blow a round." * any(it.strength for it in things)
    how = "To open, pick up or break one, stand beside it, out of melee (house rule)."
    return f"On the map: {listing(map(about, things), most=5)}. {how}{stops}{blows}"
