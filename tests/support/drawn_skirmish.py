"""A `Skirmish` on a small map that is drawn in the test."""

from tests.support.maps import scenario_file
from tests.support.skirmish import Skirmish
from umpire.board import grid


class DrawnSkirmish(Skirmish):
    """A chat game in round one, begun on `dice`. Models stand on the `r` and `b` squares, in reading order.

    `under` gives the terrain that a model stands on, as in `{"F1": "%"}`.
    """

    def __init__(self, game, rows, red, blue, dice, under=None, **house_rules):
        terrain = [list(row.replace("r", ".").replace("b", ".")) for row in rows]
        cells = {grid.name((x, y)): (x, y) for y, row in enumerate(rows) for x in range(len(row))}
        for name, symbol in (under or {}).items():
            x, y = cells[name]
            terrain[y][x] = symbol
        zones = [[name for name, (x, y) in cells.items() if rows[y][x] == mark] for mark in "rb"]
        _, text = scenario_file(map("".join, terrain), *map(", ".join, zones), game=game)
        super().__init__(game, red, blue, "chat", text.decode(), (6, 1), **house_rules)
        for side, zone in enumerate(zones):
            for model, name in zip(self.battle.fighting_models(side), zone, strict=False):
                model.square = cells[name]
        self.done()
        self.done(dice=dice)

    def square(self, name):
        return grid.name(self.model(name).square)
