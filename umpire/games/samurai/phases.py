"""The turn: the deck, and the actions that a card gives."""

from collections.abc import Iterable

from umpire.dice.requests import Card
from umpire.games.samurai import burning
from umpire.games.samurai.state import Battle, Model, Play, actions_taken
from umpire.text.words import count, listing

COLOURS = ("red", "black")
"""The Attacker's and the Defender's, which are sides 0 and 1."""
DECK = {"red": 7, "black": 4}
"""The author's deck."""


def deck(battle: Battle) -> dict[str, int]:
    """Count the cards still to come, by colour. An empty deck is refilled at once."""
    left = battle.game_state.cards_left
    return dict(left) if any(left.values()) else {c: int(battle.settings[f"{c}_cards"]) for c in COLOURS}


def on_enemy_card(battle: Battle, model: Model) -> bool:
    return battle.game_state.card_side not in (None, model.side)


def draw(play: Play) -> None:
    """Draw the next card, and give its side their actions."""
    battle, left = play.battle, deck(play.battle)
    colour = play.dice.roll(Card(tuple(left.items())), "the next card")
    side = COLOURS.index(colour)
    left[colour] -= 1
    battle.game_state.cards_left, battle.game_state.card_side = left, side
    to_come = listing(f"{cards} {colour}" for colour, cards in deck(battle).items())
    play.show(f"Left: {to_come}" if any(left.values()) else f"The deck is refilled: {to_come}")
    if battle.round == 1 and not battle.field:
        play.cite_house_rule("the first side to join is the Attacker")
    one_figure = battle.settings["card_activates"] == "figure"
    foe_on_foot = any(not foe.profile.mounted for foe in battle.fighting_models(1 - side))
    battle.open_phase([side], int(one_figure), actions=lambda it: _deal(play, it, foe_on_foot, one_figure))
    play.record("round", round=battle.round, colour=colour, side=battle.sides[side])
    burning.evacuate(play, side)


def _deal(play: Play, model: Model, foe_on_foot: bool, one_figure: bool) -> int:
    """Return a figure's actions on this card, and clear the stuns and shots that it has paid for."""
    if not model.fights or on_enemy_card(play.battle, model):
        return 0
    profile, stuns, owed = model.profile, model.state.stuns, model.state.owed
    full = 4 if profile.kind == "ninja" or (profile.mounted and foe_on_foot) else 3
    actions = max(0, full - stuns - owed)
    model.change_state(stuns=0, owed=0, docked=(stuns, owed) if one_figure else (0, 0))
    if costs := [count(n, cause) for n, cause in ((stuns, "stun"), (owed, "shot")) if n]:
        play.show(f"{model.name} has {count(actions, 'action')}, after {listing(costs)}")
    return actions


def end_card(play: Play) -> None:
    models = play.battle.models
    _withdraw_actions(model for model in models if not actions_taken(model))
    for model in models:
        if model.state.carried or model.state.fell_short:
            model.change_state(carried=False, fell_short=False)


def leave_to_one_figure(battle: Battle) -> None:
    """Where a card activates one figure, withdraw the others' actions once the first has acted."""
    if battle.quota and battle.activated:
        _withdraw_actions(model for model in battle.models if model.id not in battle.activated)


def _withdraw_actions(models: Iterable[Model]) -> None:
    """Take back actions that were dealt and not begun, and restore the stuns and shots charged to them."""
    for model in models:
        if model.actions:
            state, (stuns, owed) = model.state, model.state.docked
            model.actions = 0
            model.change_state(stuns=state.stuns + stuns, owed=state.owed + owed, docked=(0, 0))
