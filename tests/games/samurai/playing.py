"""Short ways to set up a Samurai battle and play its cards."""

from tests.support.maps import scenario_file
from tests.support.skirmish import Skirmish
from umpire.board import grid
from umpire.engine import turns

RED, BLACK = (1,), (11,)
"""The faces that draw each colour from a full deck."""
MISS = (1, 6, 1, 6)
"""A melee in which neither figure is hit."""


class Fight(Skirmish):
    def __init__(self, red, blue, mode="table", **options):
        super().__init__("samurai", red, blue, mode, **options)

    def order(self, name, action, *dice, target=None, choice=None):
        return self.act(name, action, target, choice, dice)

    def next_card(self, colour):
        """End the turn in a chat game, and any stop for standing orders, and draw this colour."""
        if turns.unasked(self.battle):
            self.done()
        return self.done(dice=[1 if colour == "red" else self.battle.game_state.cards_left["red"] + 1])

    def square(self, name):
        return grid.name(self.model(name).square)

    def situation(self, attacker, target):
        """Return the modifiers that the battle works out for a melee."""
        strike = self.game.action("attack", self.battle)
        return strike.situation(self.ground, self.model(attacker), self.model(target))


def chat(red, blue, card=RED, **house_rules):
    return Fight(red, blue, "chat", dice=card, **house_rules)


def in_scenario(text, red, blue, card=RED, spots=(), **house_rules):
    """Begin a mapped chat game, with each side's figures on its list of `spots`."""
    fight = Fight(red, blue, "chat", scenario=text, dice=(6, 1), **house_rules)
    for side, squares in enumerate(spots):
        for model, square in zip(fight.battle.fighting_models(side), squares, strict=False):
            model.square = square
    fight.done()
    fight.done(dice=card)
    return fight


def on_map(rows, red, blue, card=RED, under=None, **house_rules):
    """Begin a chat game with figures on the `r` and `b` squares, in reading order. `under` adds terrain."""
    cells = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    spots = [[square for square, cell in cells.items() if cell == mark] for mark in "rb"]
    under = under or {}
    terrain = [
        "".join(under.get(grid.name((x, y)), cell.strip("rb") or ".") for x, cell in enumerate(row))
        for y, row in enumerate(rows)
    ]
    _, text = scenario_file(terrain, *(", ".join(map(grid.name, side)) for side in spots), game="samurai")
    return in_scenario(text.decode(), red, blue, card, spots, **house_rules)
