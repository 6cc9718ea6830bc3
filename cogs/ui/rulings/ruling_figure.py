"""The panel's menus for making up a figure: what to start from, its kit, and its statistics."""

from functools import partial

from cogs.ui import ids, text
from cogs.ui.builder import figure_menus
from cogs.ui.builder.ids import PageFigureMenu
from cogs.ui.controls import Row
from cogs.ui.rulings.ruling_draft import RulingDraft
from umpire.roster import made_up


def lines(panel: RulingDraft, role: ids.Role) -> list[str]:
    heading = text.bold(f"Another figure, as the {role}")
    if figure := panel.character(role):
        return [heading, text.escape(panel.game.line(figure.name, figure.details))]
    return [heading, "Choose what to start from."]


def menus(panel: RulingDraft, ref: ids.PanelRef, role: ids.Role) -> list[Row]:
    game, pages = panel.game, figure_menus.Pages(panel.pages, partial(PageFigureMenu, ref, role))
    starts = [
        figure_menus.start_option(game, it, ids.StartFigure(ref, role, ids.name_id(it.name)))
        for it in made_up.starts(game, ruling=True)
    ]
    prompt = "Class, or a profile to start from…" if game.figures.archetypes else "A profile to start from…"
    rows = [pages.menu(prompt, "start", starts)]
    if figure := panel.character(role):
        changes = made_up.changes(game, figure.details, ruling=True)
        rows += figure_menus.change_menus(changes, pages, partial(ids.StepFigure, ref, role))
    return rows
