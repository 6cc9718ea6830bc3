"""The lines of a chat game's turn card. It shares a phone's screen with a story, a map and controls."""

from collections.abc import Iterable

from cogs.ui import text
from cogs.ui.cards.card_view import CardView
from umpire.board.scene import side_styles
from umpire.engine import briefing, secret_statistics
from umpire.engine.actions import StandingOrder, TargetKind
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.state import Battle, Model
from umpire.text.words import clip, listing

_MOST_NAMED = 8
_SIDE_ROOM = 500
_MOST_ORDERS = 4


def lines(game: Game, ground: Ground, view: CardView, whose_turn: list[str], pictures: bool) -> list[str]:
    """Return what follows the headline, escaped. `whose_turn` is escaped already."""
    battle = ground.battle
    side = battle.model(battle.choice.model).side if battle.choice else battle.to_act
    told = list(whose_turn)
    if side is not None and not battle.result:
        to_spend = [] if battle.deploying else map(text.escape, game.turn_notes(battle, side))
        told = [text.escape(briefing.aim(game, battle, side)), " · ".join([*whose_turn, *to_spend])]
        if view.focus is not None and view.group is None:
            told.append(_chosen_line(game, ground, battle.model(view.focus)))
        told.append(text.escape(standing_orders(game, ground, side, _MOST_ORDERS)))
    if not battle.result and not (battle.field and pictures):
        sides = sorted({model.side for model in battle.models})
        told += [_side_line(game, ground, number) for number in sides]
    return list(filter(None, told))


def _chosen_line(game: Game, ground: Ground, model: Model) -> str:
    battle = ground.battle
    parts = [", ".join([condition(game, model), *_notes(game, ground, model)])]
    if model.fights and not model.secret:
        parts += [", ".join(game.weapons(ground, model)), *game.details_of(ground, model)]
        if battle.can_act(model) and not battle.deploying:
            parts.append(game.actions_left(model))
        elif _has_acted(battle, model):
            parts.append("done")
    return f"{text.bold(model.name)}: {text.escape(' · '.join(filter(None, parts)))}"


def condition(game: Game, model: Model) -> str:
    return "conceded" if model.conceded else secret_statistics.describe(game, model)


def _notes(game: Game, ground: Ground, model: Model) -> list[str]:
    return (
        [*secret_statistics.notes(model, game.notes_on(ground, model)), *model.declared]
        if model.fights
        else []
    )


def _has_acted(battle: Battle, model: Model) -> bool:
    return model.side == battle.to_act and battle.is_spent(model)


def _side_line(game: Game, ground: Ground, side: int) -> str:
    """Name a side's models, saying only what is unusual about each. A large side ends in a count."""
    battle = ground.battle
    force = [model for model in battle.models if model.side == side]
    present = [model for model in force if model.present]
    hurt = {model.id for model in present if _is_hurt(game, battle, model)}
    if len(present) > _MOST_NAMED:
        present.sort(key=lambda model: model.id not in hurt)
    shown = [(model, _notes(game, ground, model)) for model in present[:_MOST_NAMED]]
    common = []
    if 1 < len(present) <= _MOST_NAMED:
        common = [note for note in shown[0][1] if all(note in notes for _, notes in shown)]
    named: list[str] = []
    for model, own in shown:
        notes = [condition(game, model)] if model.id in hurt else []
        notes += [note for note in own if note not in common] + ["done"] * _has_acted(battle, model)
        name = f"{model.name} [{model.label}]" if model.label else model.name
        if sum(map(len, named)) < _SIDE_ROOM:
            named.append(f"{name} ({clip(', '.join(notes), 100)})" if notes else name)
    more = f" and {len(present) - len(named)} more" if len(present) > len(named) else ""
    lost = listing((model.name for model in force if not model.present), most=4)
    each = f"all: {', '.join(common)}" if common else ""
    about = " · ".join(filter(None, [", ".join(named) + more, each, lost and f"lost: {lost}"]))
    return f"{side_styles(battle.sides)[side].emoji} {text.bold(battle.sides[side])}: {text.escape(about)}"


def _is_hurt(game: Game, battle: Battle, model: Model) -> bool:
    return bool(game.changed_states((model, game.fresh(model.profile, battle.settings))))


def standing_orders(game: Game, ground: Ground, side: int, most: int) -> str:
    """Return a line of the side's standing orders that differ from the default, if it has any."""
    force = ground.battle.fighting_models(side)
    given: dict[str, list[str]] = {}
    for order, model in _in_force(game, ground, [model for model in force if model.standing_orders]):
        given.setdefault(order, []).append(model.name)
    orders = [
        f"{order} ({'all' if len(names) == len(force) > 1 else listing(names, most=3)})"
        for order, names in given.items()
    ]
    if len(orders) > most:
        orders[most - 1 :] = [f"{len(orders) - most + 1} more"]
    return f"Standing orders · {' · '.join(orders)}" if orders else ""


def _in_force(game: Game, ground: Ground, models: list[Model]) -> Iterable[tuple[str, Model]]:
    names = {str(model.id): model.name for model in ground.battle.models if model.fights} if models else {}
    # Those that name a foe come last, as a model gives itself one whenever it closes.
    for action in sorted(game.actions_in(ground.battle), key=lambda it: it.target_kind is TargetKind.FOE):
        for model in (model for model in models if action.key in model.standing_orders):
            if isinstance(action, StandingOrder):
                if (choice := action.current(ground, model)) != action.choices(ground, model)[0]:
                    yield f"{action.label}: {choice}", model
            elif action.target_kind is TargetKind.FOE and (
                foe := names.get(model.standing_orders[action.key])
            ):
                yield f"{action.label} {foe}", model
