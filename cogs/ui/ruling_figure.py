"""The panel's menus for making up a figure: what to start from, its kit, and its statistics."""

from cogs.ui import controls, ids, text
from cogs.ui.controls import Row
from cogs.ui.ruling_draft import RulingDraft
from umpire.roster import made_up

_MOST_ENTRIES = 25


def lines(panel: RulingDraft, role: ids.Role) -> list[str]:
    heading = text.bold(f"Another figure, as the {role}")
    if figure := panel.character(role):
        return [heading, text.escape(panel.game.line(figure.name, figure.details))]
    return [heading, "Choose what to start from."]


def menus(panel: RulingDraft, ref: ids.PanelRef, role: ids.Role) -> list[Row]:
    game, figure = panel.game, panel.character(role)
    starts = [
        controls.option(it.name, ids.StartFigure(ref, role, ids.name_id(it.name)), it.details)
        for it in made_up.starts(game)[:_MOST_ENTRIES]
    ]
    prompt = "Class, or a profile to start from…" if game.figures.classes else "A profile to start from…"
    rows = [controls.menu(prompt, ids.Menu("start"), starts)]
    if figure:
        held = made_up.kit_of(game, figure)
        kit = [
            controls.option(it, ids.TickKit(ids.name_id(it)), chosen=it in held) for it in game.figures.kit
        ]
        steps = [
            controls.option(
                f"{name} {'up' if by > 0 else 'down'}", ids.StepFigure(ref, role, ids.name_id(name), by)
            )
            for name, by in made_up.open_steps(game, figure)
        ]
        rows.append(controls.menu("Kit…", ids.PickKit(ref, role), kit[:_MOST_ENTRIES], several=True))
        rows.append(controls.menu("Adjust…", ids.Menu("adjust"), steps[:_MOST_ENTRIES]))
    return rows
