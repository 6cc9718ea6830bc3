"""Hidden models and reserves: putting them out of sight, and when they show themselves.

They are kept apart from the battle's models, and are given an id, a name and a tag only as they appear.
So nothing that draws or plays a battle can know of them.
"""

from bisect import insort
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from umpire.board import grid, paths
from umpire.board.grid import Square
from umpire.engine.map import Map
from umpire.engine.model_names import names_for, tag_for
from umpire.engine.play import Play
from umpire.engine.report import Fact
from umpire.engine.settings import MONSTERS
from umpire.engine.state import BOT, NO_ID, Battle, Hidden, Model, Player, SecretStep
from umpire.errors import Refusal
from umpire.limits import MODELS
from umpire.text import lookup
from umpire.text.words import listing


def has_secret_statistics(battle: Battle, model: Model) -> bool:
    """Say whether a model that is joining is one whose statistics only the game master may see."""
    secret = battle.settings.get(MONSTERS.name) == "secret"
    return secret and model.player == battle.gm and not model.sheet.fixture


def tag_of(hidden: Hidden) -> str:
    return f"{hidden.key}?"


def name_of(hidden: Hidden) -> str:
    """Return the name that the game master knows it by: `Bandit (2?)`."""
    return f"{hidden.model.name} ({tag_of(hidden)})"


def whereabouts(hidden: Hidden) -> str:
    """Return `hidden on C4`, or `arrives in round 3`."""
    where = f" on {grid.name(hidden.model.square)}" if hidden.model.square else ""
    return f"arrives in round {hidden.round}{where}" if hidden.round else f"hidden{where}"


def by_key(battle: Battle, key: int) -> Hidden:
    if found := next((it for it in battle.hidden if it.key == key), None):
        return found
    raise Refusal("That model is no longer hidden.")


def find(battle: Battle, typed: str) -> Hidden:
    """Return the hidden model with this name or tag. Its refusals name others, so only for a game master."""
    if not battle.hidden:
        raise Refusal("No model is hidden in this battle.")
    named = {name_of(it): it for it in battle.hidden}
    tagged = (it for it in battle.hidden if str(it.key) == typed.strip(" ?"))
    return next(tagged, None) or named[lookup.find(typed, list(named), "hidden model")]


def add(play: Play, models: Sequence[Model], squares: Sequence[Square], round: int) -> list[Hidden]:
    """Put these models, which are not in the battle, among the hidden ones."""
    battle, ground = play.battle, play.ground
    if models[0].sheet.fixture:
        raise Refusal(f"{models[0].name} stands still and never acts, so it cannot be hidden.")
    used = (it.key for some in (battle.hidden, *(step.after for step in battle.secret_steps)) for it in some)
    first, added = max(used, default=0) + 1, []
    for number, model in enumerate(models):
        hidden = Hidden(first + number, model, round, len(models) > 1, dealt=model.id != NO_ID)
        if squares and isinstance(ground, Map):
            spare = number >= len(squares)
            _put(ground, hidden, _room_near(ground, squares[-1]) if spare else squares[number])
        battle.hidden.append(hidden)
        added.append(hidden)
    _note(battle, listing((f"{name_of(it)}: {whereabouts(it)}" for it in added), most=12), [], added)
    return added


def hide(play: Play, model: Model, square: Square | None = None) -> Hidden:
    """Take a model out of the players' sight. They are told that it has gone, but not where to."""
    battle = play.battle
    if model.fighter is not None or model.player not in (battle.gm, BOT):
        raise Refusal(f"{model.name} is a player’s model. Only yours and Umpire’s can be hidden.")
    if not model.present:
        raise Refusal(f"{model.name} is out of the battle, so it cannot be hidden.")
    if battle.started and not battle.friends(model) and model.fights:
        raise Refusal(f"{model.name} is the last of its side in sight, so it would show itself at once.")
    play.record_fact(Fact("hide"), "{target} slips out of sight", None, model, {})
    play.ground.disengage(model)
    battle.models = [it for it in battle.models if it is not model]
    battle.last, model.trail, model.plan = None, (), None
    play.ground.refresh()
    square = square or model.square
    return add(play, [model], [square] if square else [], 0)[0]


def change(play: Play, hidden: Hidden, square: Square | None = None, **fields: object) -> Hidden:
    """Move a hidden model, or give it these values for fields of `Model`, such as a corrected sheet."""
    battle = play.battle
    changed = replace(hidden, model=replace(hidden.model, **fields))
    battle.hidden.remove(hidden)
    if square and isinstance(play.ground, Map):
        _put(play.ground, changed, square)
    insort(battle.hidden, changed, key=lambda it: it.key)
    what = whereabouts(changed) if square else play.game.line("now", changed.model.sheet.text)
    _note(battle, f"{name_of(changed)}: {what}", [hidden], [changed])
    return changed


def remove(play: Play, hidden: Hidden) -> None:
    """Take a hidden model out of the battle, unseen."""
    play.battle.hidden.remove(hidden)
    _note(play.battle, f"{name_of(hidden)} is removed", [hidden], [])


def _note(battle: Battle, text: str, before: list[Hidden], after: list[Hidden]) -> None:
    before, after = ([replace(it, model=replace(it.model)) for it in part] for part in (before, after))
    battle.secret_steps.append(SecretStep(text, before, after))


def _put(ground: Map, hidden: Hidden, square: Square) -> None:
    ground.check_free(hidden.model, square)
    if not hidden.round and (
        other := next((it for it in ground.lurking() if it.model.square == square), None)
    ):
        raise Refusal(f"{name_of(other)} is hidden on {grid.name(square)}. Choose another square.")
    hidden.model.square = square
    hidden.beside = _enemy_squares(ground, hidden.model)


def _enemy_squares(ground: Map, model: Model) -> tuple[Square, ...]:
    return tuple(foe.square for foe in ground.foes_touching(model) if foe.square)


def _room_near(ground: Map, square: Square) -> Square:
    """Return the nearest square that no model is on, hidden or not. One with no wall between comes first."""
    taken: Collection[Square | None] = {*ground.occupants, *(it.model.square for it in ground.lurking())}
    board = ground.board
    if square not in taken and board.pack([square]) & board.standable:
        return square
    free = [it for it in board.unpack(board.standable) if it not in taken]
    if not free:
        raise Refusal("The map has no free square left.")
    walked = paths.reach_from(board, square, ()).nearest(free)
    return walked or min(free, key=lambda it: grid.distance(it, square))


def reveal(play: Play, hidden: Hidden, told: bool = True) -> Model:
    """Bring a hidden model or a reserve into the battle and, if it is to be `told`, record that."""
    battle, ground, model = play.battle, play.ground, hidden.model
    if len(battle.models) >= MODELS:
        raise Refusal(f"A battle holds {MODELS} models. Remove one first.")
    battle.hidden.remove(hidden)
    if model.id == NO_ID:
        model.id, battle.enlisted = battle.enlisted, battle.enlisted + 1
        model.player = runner(battle, model)
        battle.progress = battle.progress.with_arrival(hidden.key, model.id)
        model.secret = has_secret_statistics(battle, model)
    if not hidden.dealt:
        model.actions = max((it.actions for it in battle.fighting_models(model.side)), default=0)
    model.name = names_for(battle, model.side, model.name, 1, hidden.numbered)[0]
    if isinstance(ground, Map):
        if not model.tag or any(it.tag == model.tag for it in battle.models):
            model.tag = tag_for(battle, model.name)
        zone = ground.scenario.sides[model.side].zone
        if not model.square and any(it not in ground.occupants for it in zone):
            ground.deploy(model)
            ground.refresh()
        model.square = _room_near(ground, model.square or zone[0])
    insort(battle.models, model, key=lambda it: it.id)
    battle.players.setdefault(model.player, Player(ready=model.player == BOT))
    ground.refresh()
    if not told:
        return model
    kind, verb = ("arrive", "arrives") if hidden.round else ("reveal", "comes out of hiding")
    values: dict[str, object] = {"side": battle.sides[model.side]}
    values["where"] = f" on {grid.name(model.square)}" if model.square else ""
    whose = "" if model.name.endswith(f"({values['side']})") else " of {side}"
    play.record_fact(Fact(kind), f"{{target}}{whose} {verb}{{where}}", None, model, values)
    return model


def runner(battle: Battle, model: Model) -> int:
    """Return who runs a model as it appears. A scenario's goes to whoever runs its side."""
    if model.player != BOT:
        return model.player
    players = [it.player for it in battle.models if it.side == model.side and not it.sheet.fixture]
    if battle.gm is not None and (battle.gm in players or not players):
        return battle.gm
    return BOT if BOT in players or not players else players[0]


def unseen_sides(battle: Battle) -> set[int]:
    """Return the sides that have hidden models, and none that the players have seen."""
    sides = {it.model.side for it in battle.hidden}
    return sides and sides - {model.side for model in battle.models if not model.sheet.fixture}


def lie_in_wait(play: Play, side: int) -> None:
    """Tell the players that a side is in the battle, though they can see none of it."""
    battle = play.battle
    battle.progress = replace(battle.progress, in_wait=(*battle.progress.in_wait, side))
    values: dict[str, object] = {"side": battle.sides[side]}
    play.record_fact(Fact("in wait"), "Somewhere out of sight: {side}", None, None, values)


def show_those_due(play: Play) -> None:
    """Show each model that an enemy has come next to, whose round has come, or whose side has no other."""
    battle, ground = play.battle, play.ground
    if battle.progress.in_wait:
        still = unseen_sides(battle).intersection(battle.progress.in_wait)
        battle.progress = replace(battle.progress, in_wait=tuple(sorted(still)))
    if not battle.hidden or not battle.started or battle.deploying or battle.result:
        return
    fighting = set(battle.sides_fighting())
    given_up = {model.side for model in battle.models if model.conceded} - fighting
    for hidden in [it for it in battle.hidden if it.model.side not in given_up]:
        due = hidden.found or hidden.model.side not in fighting or 0 < hidden.round <= battle.round
        if not due and not hidden.round and hidden.model.square and isinstance(ground, Map):
            due = _is_found(ground, hidden)
        if due and len(battle.models) < MODELS:
            reveal(play, hidden)


def _is_found(ground: Map, hidden: Hidden) -> bool:
    """Say whether an enemy has come next to a hidden model. It makes way for a friend, unseen."""
    model = hidden.model
    if model.square and (there := ground.occupants.get(model.square)):
        if there.side != model.side:
            return True
        model.square = _room_near(ground, model.square)
        hidden.beside = _enemy_squares(ground, model)
    before, hidden.beside = hidden.beside, _enemy_squares(ground, model)
    return not set(hidden.beside) <= set(before)
