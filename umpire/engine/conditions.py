"""What a model's conditions do: to its sheet, to its actions, and at the end of each round."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from umpire.dice.sources import RandomDice
from umpire.engine import condition_text, marks
from umpire.engine.condition_state import Condition
from umpire.engine.game import Game
from umpire.engine.play import Play
from umpire.engine.report import Fact
from umpire.engine.state import Battle, Model, Sheet
from umpire.errors import Refusal
from umpire.limits import CONDITIONS
from umpire.text.words import count, fold, listing

_TEMPLATES = {
    "actions lost": "Losing actions: {models}",
    "round counted": "A {round_word} has passed for every condition",
    "condition": "{target} has a condition: {what}",
    "condition ends": "{target}: {what} has ended",
    "condition harms": "{target} suffers from {what}",
    "condition fells": "{target} loses {what}, and has too many wounds to go on: {condition}",
}


def own_sheet(model: Model) -> Sheet:
    """Return the model's sheet without its conditions. Only this may leave the battle."""
    return model.own_sheet or model.sheet


def set_own_sheet(play: Play, model: Model, sheet: Sheet) -> None:
    """Give a model a new profile of its own. It keeps its conditions and its wounds, and falls if it must."""
    _refit(play, model, sheet, model.conditions)
    _fall_if_spent(play, model)


def add(play: Play, model: Model, condition: Condition) -> None:
    """Put a condition on a model, in place of any with the same name."""
    name, game = fold(condition.name), play.game
    others = [it for it in model.conditions if fold(it.name) != name]
    if len(others) >= CONDITIONS:
        raise Refusal(f"{model.name} has {CONDITIONS} conditions, which is the limit. Remove one first.")
    if any(fold(mark).startswith(f"{name} (") for mark in _lasting_marks(model)):
        raise Refusal(f"{model.name} has an injury or advance called {condition.name}. Use another name.")
    earlier = next((it for it in model.conditions if fold(it.name) == name), None)
    if earlier:
        condition = replace(condition, paid=earlier.paid[: condition.actions])
        _give_back(play, model, earlier.paid[condition.actions :])
    before, had = model.sheet, model.actions
    stuck = _refit(play, model, own_sheet(model), [*others, condition])
    # What other conditions add is left out, so that they can end in any order.
    losses = sorted(change for it in model.conditions for change in it.changes.items() if change[1] < 0)
    weakest = game.sheet(marks.applied(game, own_sheet(model).text, losses)[0])
    now, unaided = (game.strength(it.profile, model.state) for it in (weakest, own_sheet(model)))
    if _is_spent(game, model) or now <= 0 < unaided:
        raise Refusal(
            f"With the wounds that {model.name} has, that change would put it out. "
            "Give a smaller change, or use /wound."
        )
    _take_actions(play, model)
    if not model.secret:
        if model.sheet.text != before.text:
            play.show(f"Now: {model.sheet.text}")
        for statistic in condition.changes.keys() & stuck:
            play.show(f"Its {statistic} can move no further that way, so it stays as it is")
        if model.actions < had:
            play.show(f"It loses {count(had - model.actions, 'action')} at once")
    _record(play, "condition", model, what=condition_text.in_full(condition, game.round_word))


def remove(play: Play, model: Model, condition: Condition) -> None:
    """Take a condition off a model, and give back what it has cost in this phase."""
    _give_back(play, model, condition.paid)
    _refit(play, model, own_sheet(model), [it for it in model.conditions if it.name != condition.name])
    _take_actions(play, model)
    _fall_if_spent(play, model, condition.name)


def take_actions(play: Play) -> None:
    """Take what conditions cost from the actions that a new phase has just dealt."""
    affected = (model for model in play.battle.models if model.conditions and model.fights)
    if slowed := [f"{model.name} ({why})" for model in affected if (why := _take_actions(play, model))]:
        play.record_fact(
            Fact("actions lost"), _TEMPLATES["actions lost"], None, None, {"models": listing(slowed, most=6)}
        )


def end_round(play: Play) -> bool:
    """Do each condition's harm, and count off a round. Return whether any model has a condition."""
    affected = [model for model in play.battle.models if model.conditions and model.present]
    for model in affected:
        for condition in model.conditions:
            if condition.harm and model.present:
                _record(play, "condition harms", model, what=condition.name)
                play.game.wound(play, model, condition.harm, {})
        model.conditions = tuple(
            replace(it, paid=(), rounds=it.rounds and it.rounds - 1) for it in model.conditions
        )
        _end_those_run_out(play, model)
    return bool(affected)


def any_to_count(battle: Battle) -> bool:
    """Say whether the end of a round would change anything for a condition."""
    return any(it.rounds or it.harm for model in battle.models if model.present for it in model.conditions)


def count_round(play: Play) -> None:
    """End a round for conditions alone, and say how long each has left."""
    words = _TEMPLATES["round counted"].format(round_word=play.game.round_word.lower())
    play.record_fact(Fact("round counted"), words, None, None, {})
    end_round(play)
    left = (
        f"{model.name}: {condition_text.in_full(it, play.game.round_word)}"
        for model in play.battle.models
        for it in model.conditions
        if it.rounds and model.present
    )
    play.show(listing(left, most=6) or "Nothing is left to count down")


def _end_those_run_out(play: Play, model: Model) -> None:
    # They go together, since one may lower the maximum that another raises.
    if ended := [it.name for it in model.conditions if it.rounds == 0]:
        _refit(play, model, own_sheet(model), [it for it in model.conditions if it.rounds != 0])
        if model.present:
            _fall_if_spent(play, model, listing(ended))


def _record(play: Play, kind: str, model: Model, **values: object) -> None:
    play.record_fact(Fact(kind), _TEMPLATES[kind], None, model, values)


def _marks_of(conditions: Sequence[Condition], but: frozenset[str] = frozenset()) -> list[str]:
    changes = ((it.name, *change) for it in conditions for change in it.changes.items())
    return [marks.written(name, statistic, by) for name, statistic, by in changes if statistic not in but]


def _lasting_marks(model: Model) -> list[str]:
    passing = _marks_of(model.conditions)
    return [mark for mark in model.marks if mark not in passing]


def _refit(play: Play, model: Model, own: Sheet, conditions: Sequence[Condition]) -> frozenset[str]:
    """Work out a model's sheet afresh from its own. Return the statistics that would not move."""
    game, sheet, stuck = play.game, own, frozenset[str]()
    # Sorted, so that the order in which conditions came makes no difference.
    if changes := sorted(change for it in conditions for change in it.changes.items()):
        details, stuck = marks.applied(game, own.text, changes)
        sheet = game.sheet(details)
    # A game may start a model with something for a trait, such as dice. It comes and goes with the trait.
    own_before, own_now, before, now = (
        asdict(game.fresh(it.profile, play.battle.settings))
        for it in (own_sheet(model), own, model.sheet, sheet)
    )
    for field, value in now.items():
        if bool(value) != bool(before[field]) and not (own_before[field] and own_now[field]):
            model.change_state(**{field: value})
    # Leaving a mark out would tell that a secret statistic is at its limit.
    model.marks = (*_lasting_marks(model), *_marks_of(conditions, frozenset() if model.secret else stuck))
    model.sheet, model.own_sheet, model.conditions = sheet, own if changes else None, tuple(conditions)
    return stuck


def _is_spent(game: Game, model: Model) -> bool:
    """Say whether a model that is still in the fight has as many wounds as its sheet allows."""
    return model.present and game.strength(model.profile, model.state) <= 0


def _fall_if_spent(play: Play, model: Model, ended: str = "") -> None:
    """Put out a model whose wounds have reached its maximum. `ended` names what has just left it."""
    game = play.game
    falls = _is_spent(game, model)
    if falls:
        # Only the game knows what being out looks like, so it is given the last wound again, off the record.
        unrecorded = Play(game, play.battle, RandomDice())
        while _is_spent(game, model):
            game.restore(unrecorded, model, 1)
        game.wound(unrecorded, model, 1, {})
    if ended:
        kind = "condition fells" if falls else "condition ends"
        _record(play, kind, model, what=ended, condition=game.describe(model.profile, model.state))


def _take_actions(play: Play, model: Model) -> str:
    """Take the actions that are still owed in this round. Return the conditions that took any."""
    if play.battle.deploying:
        return ""
    now, took = [], []
    for condition in model.conditions:
        lost = min(model.actions, condition.actions - len(condition.paid))
        model.actions -= lost
        now.append(replace(condition, paid=condition.paid + (play.battle.phase,) * lost))
        took += [condition.name] * bool(lost)
    model.conditions = tuple(now)
    return listing(took)


def _give_back(play: Play, model: Model, paid: Sequence[str]) -> None:
    if play.battle.order and model.fights:
        model.actions += paid.count(play.battle.phase)
