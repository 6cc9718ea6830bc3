"""Bringing models into a battle, each with a name and a map tag of its own."""

from collections.abc import Sequence
from itertools import chain, count

from umpire.board.grid import Square
from umpire.board.scene import SIDE_STYLES, side_styles
from umpire.engine import hiding
from umpire.engine.map import Map
from umpire.engine.model_names import names_for, tag_for
from umpire.engine.play import Play
from umpire.engine.profile_items import near_miss
from umpire.engine.state import NO_ID, Battle, Hidden, Model
from umpire.errors import Refusal
from umpire.limits import MODELS
from umpire.roster.forces import Character, size_of
from umpire.text import lookup
from umpire.text.words import fold, listing, read_name


def side_named(battle: Battle, typed: str) -> int | None:
    if battle.field:
        return battle.sides.index(lookup.find(typed, battle.sides, "side in this scenario"))
    return next(map(battle.sides.index, lookup.exactly(typed, battle.sides)), None)


def _slip_for(battle: Battle, name: str) -> str | None:
    """Return the side that a new name may be a slip for. `Team A` beside `Team B` is no slip."""
    return near_miss(name, battle.sides) if len(name.split()[-1]) > 3 and not name[-1].isdigit() else None


def side_for(play: Play, typed: str) -> int:
    """Return the side of that name. With no scenario, a new name makes a new side."""
    battle = play.battle
    if (known := side_named(battle, typed)) is not None:
        return known
    name = read_name(typed, "side’s name")
    taken = {model.side for model in battle.models}.union(battle.progress.in_wait)
    if meant := _slip_for(battle, name):
        raise Refusal(f"Did you mean {meant}? For a new side, choose a name less like it.")
    side = next(side for side in count() if side not in taken)
    if side >= play.game.most_sides:
        sides = listing(battle.sides, "or")
        raise Refusal(f"A battle of {play.game.title} has {side} sides at most. Join {sides}.")
    battle.sides[side : side + 1] = [name]
    return side


def open_side(battle: Battle, name: str = "") -> str:
    """Return the name of a side that nobody is on, for a player who has not named one."""
    taken = {model.side for model in battle.models if not model.sheet.fixture}
    taken.update(battle.progress.in_wait)
    if battle.field:
        if len(taken) == len(battle.sides):
            raise Refusal("Every side has a player. To share one, name it in /battle join.")
        return next(name for side, name in enumerate(battle.sides) if side not in taken)
    worn = [style for side, style in enumerate(side_styles(battle.sides)) if side in taken]
    hues = [style.hue.capitalize() for style in sorted(SIDE_STYLES, key=worn.__contains__)]
    names = [name] if name else hues
    used = {fold(battle.sides[side]) for side in taken}
    numbered = (f"{names[0][:37]} {n}" for n in count(2))
    return next(it for it in chain(names, numbered) if fold(it) not in used and not _slip_for(battle, it))


def _check_size(size: int) -> None:
    if size > MODELS:
        raise Refusal(f"That would make {size} models, and a battle holds {MODELS}. Bring fewer.")


def add_models(
    play: Play, side: int, player: int, recruits: Sequence[Character], square: Square | None = None
) -> list[Model]:
    """Add a model to the battle for each copy of these characters, and return the models."""
    battle, game = play.battle, play.game
    _check_size(len(battle.models) + size_of(recruits))
    first = len(battle.models)
    for recruit in recruits:
        sheet = game.sheet(recruit.details)
        for name in names_for(battle, side, recruit.name, recruit.copies):
            state = game.fresh(sheet.profile, battle.settings)
            model = Model(battle.enlisted, name, side, player, sheet, state)
            model.fighter, model.marks = recruit.fighter, recruit.marks
            model.secret = hiding.has_secret_statistics(battle, model)
            battle.enlisted += 1
            battle.models.append(model)
            if isinstance(play.ground, Map):
                model.tag, model.square = tag_for(battle, name), square
                if square is None:
                    play.ground.deploy(model)
    play.ground.refresh()
    return battle.models[first:]


def add_hidden(
    play: Play, side: int, player: int, recruit: Character, squares: Sequence[Square] = (), round: int = 0
) -> list[Hidden]:
    """Add a hidden model for each copy of a character or, given a `round`, a reserve that arrives in it.

    Copies take the `squares` in order, and then the nearest free ones. With none, each appears in its
    side's zone. The bot's go to whoever runs their side when they show themselves.
    """
    battle, sheet = play.battle, play.game.sheet(recruit.details)
    _check_size(len(battle.models) + len(battle.hidden) + recruit.copies)
    if recruit.fighter is not None:
        raise Refusal(f"{recruit.name} is a campaign’s fighter, and cannot be hidden.")
    models = [
        Model(NO_ID, recruit.name, side, player, sheet, play.game.fresh(sheet.profile, battle.settings))
        for _ in range(recruit.copies)
    ]
    return hiding.add(play, models, squares, round)
