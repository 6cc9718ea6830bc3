"""The menus that start and change a figure, for the builder and for the ruling panel."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from cogs.ui import controls, ids
from cogs.ui.builder.ids import MenuName
from cogs.ui.controls import Component, Row
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.roster.forces import Character
from umpire.roster.made_up import Change


class Pages(NamedTuple):
    """The page that each menu is on, and how to make the control that turns one."""

    shown: Mapping[str, int]
    turn: Callable[[MenuName, int], ids.Control]

    def menu(self, prompt: str, name: MenuName, options: list[Component]) -> Row:
        """Return one page of a menu. If that page has gone, return the first."""
        page = controls.page_or_first(self.shown.get(name, 0), len(options))
        entries = controls.paged_options(options, page, lambda it: it, lambda to: self.turn(name, to))
        return controls.menu(prompt, ids.Menu(name), entries)


def start_option(game: Game, figure: Character, control: ids.Control, cost: str = "") -> Component:
    """Return the entry for a figure. An archetype is explained, and any other shows its profile."""
    archetype = game.figures.archetypes.get(figure.name)
    explained = archetype and game.sheet(archetype.details).profile == game.sheet(figure.details).profile
    about = archetype.about if archetype and explained else figure.details
    return controls.option(figure.name + cost, control, about)


def change_menus(
    changes: Iterable[Change],
    pages: Pages,
    control: Callable[[str, int], ids.Control],
    cost: Callable[[Change], str] = lambda change: "",
) -> list[Row]:
    """Return the menu of kit and the menu of statistics. `control` is given a change's name id and step."""
    options: dict[bool, list[Component]] = {True: [], False: []}
    for it in changes:
        option = controls.option(it.label + cost(it), control(ids.name_id(it.name), it.by), it.about)
        options[it.is_kit].append(option)
    return [pages.menu("Kit…", "kit", options[True]), pages.menu("Adjust…", "adjust", options[False])]


def chosen(changes: Iterable[Change], name_id: str, by: int) -> Change:
    for change in changes:
        if change.by == by and ids.name_id(change.name) == name_id:
            return change
    raise Refusal("That is no longer one of the choices. Choose another.")
