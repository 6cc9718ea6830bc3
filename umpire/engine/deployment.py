"""Deployment. Models are placed automatically as they join; each side in turn may then rearrange its own."""

from umpire.board import grid
from umpire.board.grid import Square
from umpire.engine.actions import Move
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.play import Play
from umpire.engine.state import Model, Order
from umpire.errors import Refusal


class Deploy(Move):
    cost = 0
    label = "Place"

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        return "During deployment, name a square in your zone."

    def too_far(self, ground: Map, model: Model, square: Square) -> str | None:
        if (there := ground.occupants.get(square)) and there.player != model.player:
            return f"{there.name} is on {grid.name(square)}. Choose another square."
        if square not in ground.scenario.sides[model.side].zone:
            return f"{grid.name(square)} is outside your deployment zone. Choose a shaded square."
        return None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        if order.square is None:
            raise Refusal("During deployment, name a square in your zone.")
        for other in play.battle.models:
            if other.square == order.square:
                other.square = model.square
                play.show(f"It changes places with {other.name}")
        model.square = order.square
        play.record("deploy", model, square=grid.name(order.square))


DEPLOY = Deploy()
