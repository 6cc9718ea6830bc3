"""The handlers of the panel's menus for making up a figure."""

from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import ids
from cogs.ui.builder import figure_menus
from cogs.ui.builder.ids import PageFigureMenu
from cogs.ui.rulings import ruling_panel, ruling_use
from cogs.ui.rulings.ruling_use import named
from umpire.engine.parse_order import MELEE
from umpire.errors import Refusal
from umpire.roster import made_up

_Change = ids.BuildFigure | ids.StartFigure | ids.StepFigure | PageFigureMenu


class Figure(BaseCog):
    @handles_control
    async def change(self, interaction: Interaction, control: _Change) -> None:
        """Change the figure. It has its role at once, so there is nothing to confirm."""
        used = ruling_use.load(interaction, control.draft)
        panel, game = used.panel, used.panel.game
        figure = before = panel.character(control.role)
        if isinstance(control, ids.StartFigure):
            figure = named(control.name_id, made_up.starts(game, ruling=True), lambda it: it.name)
        elif isinstance(control, ids.StepFigure) and figure:
            changes = made_up.changes(game, figure.details, ruling=True)
            figure = made_up.adjusted(game, figure, figure_menus.chosen(changes, control.name_id, control.by))
        elif isinstance(control, PageFigureMenu):
            panel.pages[control.menu] = control.page
        elif not isinstance(control, ids.BuildFigure):
            raise Refusal("Choose what to start from first.")
        if figure and (figure != before or isinstance(control, ids.StartFigure)):
            weapon = panel.weapon
            panel.choose(control.role, figure, is_profile=True)
            if weapon in [name or MELEE for name in ruling_panel.weapons(panel, used.offers().battle)]:
                panel.weapon = weapon
        panel.clear_shown()
        panel.building = control.role
        await used.show()
