"""The private panel that lists a model's conditions, and adds and removes them."""

from cogs.ui import controls, ids, text
from cogs.ui.cards import condition_ids
from cogs.ui.reply import Reply
from umpire.engine import condition_text, conditions, parse_condition
from umpire.engine.game import Game
from umpire.engine.state import Model
from umpire.limits import NAME_LENGTH
from umpire.store.battles import StoredBattle
from umpire.text.words import listing

_MOST_IN_A_ROW = 5
MODELS_A_PAGE = controls.PAGE - 1
"""The page size that leaves room for Conditions in a card's model menu."""


def with_way_in(rows: list[controls.Row], stamp: tuple[int, str], model: Model) -> list[controls.Row]:
    """Add Conditions to a card's rows: as a button if there is room, and otherwise to its model menu."""
    rows, show = list(filter(None, rows)), condition_ids.ShowConditions(*stamp, model.id)
    button = controls.button("Conditions", show)
    if len(rows[-1]) < _MOST_IN_A_ROW:
        return [*rows[:-1], [*rows[-1], button]]
    if len(rows) < _MOST_IN_A_ROW:
        return [*rows, [button]]
    rows[0][0]["options"].append(controls.option(f"Conditions of {model.name}…", show))
    return rows


def draw(stored: StoredBattle, control: condition_ids.ShowConditions) -> Reply:
    battle, word, stamp = stored.battle, stored.game.round_word, (stored.id, stored.version)
    fighting = sorted((it for it in battle.models if it.fights), key=lambda it: (not it.conditions, it.side))
    model = next((it for it in fighting if it.id == control.model), None)
    shown, then = controls.paged(fighting, control.page)
    entries = [
        controls.option(
            it.name,
            condition_ids.ShowConditions(*stamp, it.id, control.page),
            listing(condition.name for condition in it.conditions),
            it is model,
        )
        for it in shown
    ]
    if then is not None:
        entries.append(controls.next_page_option(then, condition_ids.ShowConditions(*stamp, None, then)))
    rows, buttons = [controls.menu("Choose a model…", ids.Menu("models"), entries)], []
    lines = [text.bold("Conditions"), "Choose a model."]
    if model:
        listed = [text.escape(condition_text.in_full(it, word)) for it in model.conditions]
        lines = [text.bold(f"Conditions of {model.name}"), *(listed or ["It has none."])]
        removals = [
            controls.option(it.name, condition_ids.RemoveCondition(*stamp, model.id, ids.name_id(it.name)))
            for it in model.conditions
        ]
        rows.append(controls.menu("Remove a condition…", ids.Menu("remove"), removals))
        add = condition_ids.AddCondition(*stamp, model.id)
        buttons.append(controls.button("Add a condition…", add, controls.PRIMARY))
    if battle.at_table and not battle.order and conditions.any_to_count(battle):
        buttons.append(controls.button(f"Count a {word.lower()}", condition_ids.CountRound(*stamp)))
    return Reply(text.fit(lines, text.MESSAGE), [*rows, buttons], private=True)


def modal(game: Game, model: Model, control: condition_ids.AddCondition) -> controls.Modal:
    examples, word = ", ".join(parse_condition.examples(game)[:3]), game.round_word
    return (
        controls.Modal(f"A condition for {model.name}", control)
        .ask("Name", NAME_LENGTH, "Poisoned")
        .ask("What it does", 200, examples, about="Leave it empty for only a label", required=False)
        .ask(f"{word}s", 10, "3", about="Counting this one. Leave it empty for no end", required=False)
    )
