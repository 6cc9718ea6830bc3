"""Picking any square with the map in view: its column, and then its row."""

from collections import Counter

from cogs.ui import controls, ids
from cogs.ui.cards.card_menus import CardMenus
from cogs.ui.controls import Component, Row
from umpire.board import grid
from umpire.board.grid import Square, Terrain
from umpire.engine import orders, places
from umpire.engine.actions import Move
from umpire.engine.map import Map
from umpire.engine.state import Model, Plan
from umpire.text.words import count

MENUS = ("columns", "squares")
"""The menus of a view in which a square is being picked."""


class SquareMenus:
    def __init__(self, menus: CardMenus, ground: Map, model: Model) -> None:
        self.menus, self.view, self.ground, self.model = menus, menus.view, ground, model
        actions, battle = orders.actions_of(menus.game, ground.battle), ground.battle
        self.move = None if self.view.move is None else actions[self.view.move]
        self.in_reach = set(places.legal_squares(menus.game, ground, model))
        if isinstance(self.move, Move):
            self.in_reach = {it for it in self.in_reach if not self.move.too_far(ground, model, it)}
        if battle.deploying or (self.move and not battle.at_table):
            self.squares = sorted(self.in_reach)
        else:
            # A plan may take turns to get there, and a table does its own measuring.
            standable = ground.board.unpack(ground.board.standable)
            self.squares = sorted(square for square in standable if square not in ground.occupants)
        self.near = Counter(column for column, _ in self.in_reach)

    def rows(self) -> list[Row]:
        columns = dict.fromkeys(column for column, _ in self.squares)
        squares = [square for square in self.squares if square[0] == self.view.column]
        back = self.menus.show(self.view.turned_to("")._replace(move=None, column=None))
        return [
            self.menus.paged("Which column?", "columns", columns, self._column_entry),
            self.menus.paged("Which square?", "squares", squares, self._square_entry),
            [controls.button("Back", back)],
        ]

    def _column_entry(self, column: int) -> Component:
        chosen = self.view.turned_to("columns", self.view.page_of("columns"))._replace(column=column)
        about = f"{count(self.near[column], 'square')} in reach" if self.near[column] else ""
        label = f"Column {grid.column_name(column)}"
        return controls.option(label, self.menus.show(chosen), about, chosen=column == self.view.column)

    def _square_entry(self, square: Square) -> Component:
        stamp, terrain = self.menus.stamp, self.ground.board.terrain(square)
        control: ids.Control = ids.GivePlan(*stamp, self.model.id, self.view.group, Plan("go", square=square))
        if self.move:
            control = ids.Move(*stamp, self.move.key, self.model.id, square, towards=False)
        about = "In reach" if square in self.in_reach else "More than one move away"
        if terrain is not Terrain.OPEN:
            about += f" · {terrain}"
        return controls.option(grid.name(square), control, about)
