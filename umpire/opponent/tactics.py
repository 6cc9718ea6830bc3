"""Which order to give next."""

from umpire import forecast
from umpire.battle import orders
from umpire.battle.ground import Ground
from umpire.battle.state import Model, Order
from umpire.games.actions import Action, Move, Strike, Timing
from umpire.games.game import Game


def choose(game: Game, ground: Ground, models: list[Model]) -> Order | Model:
    """The next order for one of these models, which can all act; or the model whose activation is over."""
    model = next((model for model in models if model.id in ground.battle.activated), models[0])
    legal = [
        offer for offer in orders.legal(game, ground, model, enforced=True) if offer[0].timing is Timing.TURN
    ]
    scored = [(_worth(game, ground, model, action, order), order) for action, order in legal]
    worth, order = max(scored, key=lambda pair: pair[0], default=(0.0, None))
    return order if order and worth > 0 else model


def _worth(game: Game, ground: Ground, model: Model, action: Action, order: Order) -> float:
    if isinstance(action, Strike):
        prospect = forecast.prospect(
            game, action.matchup(ground, model, ground.target_of(order), order, named=False)
        )
        return 0.02 * bool(prospect.hurts) + prospect.deals + prospect.fells
    if isinstance(action, Move) and order.target is not None and not ground.foes_touching(model):
        return 0.01
    return action.worth(ground, model, order)
