"""The turn: the deck, and the actions that a card gives."""

from collections.abc import Iterable

from msgspec.structs import replace

from umpire.dice.requests import Card
from umpire.games.samurai import burning
from umpire.games.samurai.state import Battle, Model, Play, actions_taken
from umpire.text.words import count, listing

COLOURS = ("red", "black")
"""The Attacker's and the Defender's, which are sides 0 and 1."""


def deck(battle: Battle) -> dict[str, int]:
    """The cards still to come. An empty deck is refilled at once."""
    left = battle.game_state.cards_left
    return dict(left) if any(left.values()) else {c: int(battle.settings[f"{c}_cards"]) for c in COLOURS}


def on_enemy_card(battle: Battle, model: Model) -> bool:
    return battle.game_state.card_side not in (None, model.side)


def draw(play: Play) -> None:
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
    for model in battle.fighting_models(side):
        _deal(play, model, foe_on_foot, one_figure)
    play.record("card", number=battle.round, colour=colour, side=battle.sides[side])
    burning.evacuate(play, side)
    battle.open_phase([side], quota=int(one_figure))


def _deal(play: Play, model: Model, foe_on_foot: bool, one_figure: bool) -> None:
    profile, stuns, owed = model.profile, model.state.stuns, model.state.owed
    full = 4 if profile.kind == "ninja" or (profile.mounted and foe_on_foot) else 3
    model.actions = max(0, full - stuns - owed)
    model.state = replace(model.state, stuns=0, owed=0, docked=(stuns, owed) if one_figure else (0, 0))
    if costs := [count(n, cause) for n, cause in ((stuns, "stun"), (owed, "shot")) if n]:
        play.show(f"{model.name} has {count(model.actions, 'action')}, after {listing(costs)}")


def discard(play: Play) -> None:
    models = play.battle.models
    pass_over(model for model in models if not actions_taken(model))
    for model in models:
        if model.state.carried or model.state.fell_short:
            model.state = replace(model.state, carried=False, fell_short=False)


def leave_to_one_figure(battle: Battle) -> None:
    """Where a card activates one figure, the first to act takes it from the rest."""
    if battle.quota and battle.activated:
        pass_over(model for model in battle.models if model.id not in battle.activated)


def pass_over(models: Iterable[Model]) -> None:
    """These did not have the card after all, so they still owe what it would have cost them."""
    for model in models:
        if model.actions:
            state, (stuns, owed) = model.state, model.state.docked
            model.actions = 0
            model.state = replace(state, stuns=state.stuns + stuns, owed=state.owed + owed, docked=(0, 0))
