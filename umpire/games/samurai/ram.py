"""The battering ram. A side has one, and it is carried by four or more, or by nobody."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.board import grid
from umpire.board.grid import Square
from umpire.engine.actions import Action, Timing
from umpire.engine.map import Map
from umpire.engine.state import Order, square_of
from umpire.games.samurai.fighting import Onset
from umpire.games.samurai.profile import WOUNDS, Profile
from umpire.games.samurai.state import Battle, Ground, Model, Play, State, actions_taken
from umpire.text.words import listing

TO_CARRY, TO_RUN = 4, 12
LENGTH = 3
"""On a map, how near a figure must be to take it up, or to help swing it at a door."""
_HOUSE = "taking up and dropping the ram"


def carriers(battle: Battle, side: int) -> list[Model]:
    return [model for model in battle.fighting_models(side) if model.state.carrying]


def fellow_carriers(battle: Battle, model: Model) -> list[Model]:
    """List those who move when this figure does."""
    return (
        [hand for hand in carriers(battle, model.side) if hand is not model] if model.state.carrying else []
    )


def cannot_keep_up(battle: Battle, model: Model, follows: str = "") -> str | None:
    """Say why the other carriers cannot move with this one, in a move that `follows` another kind."""
    for hand in fellow_carriers(battle, model):
        under_way = hand.state.carried and model.state.carried
        # One carrier gives a card's orders, or “Same for the rest” would move the ram once for each.
        if under_way and hand.actions and hand.id in battle.activated and model.id not in battle.activated:
            return f"{model.name} moves with the ram, which {hand.name} leads on this card. Move {hand.name}."
        if not (hand.actions or under_way):
            return (
                f"The carriers move together, and {hand.name} has no action left. "
                f"Wait for the next card, or have {hand.name} let go."
            )
        if follows and actions_taken(hand)[-1:] != [follows]:
            return f"The carriers move together, and {hand.name} has not just moved. Move again first."
    return None


def bring_along(play: Play, leader: Model, order: Order, inches: int) -> list[Model]:
    """Move the other carriers by the leader's order, for an action each, and return them."""
    if not (others := fellow_carriers(play.battle, leader)):
        return []
    # The ram has only as many actions as the carrier who has fewest.
    leader.actions = min([leader.actions, *(hand.actions for hand in others if hand.actions)])
    leader.state = replace(leader.state, carried=True)
    for hand in play.ground.nearest_first(leader, others):
        if not _has_arrived(play.ground, hand, order):
            play.ground.move(hand, replace(order, towards=True), inches)
        hand.actions = max(0, min(hand.actions, leader.actions) - 1)
        hand.did = (*hand.did[-11:], order.action)
        hand.state = replace(hand.state, carried=True, docked=(0, 0))
    return others


def _has_arrived(ground: Ground, hand: Model, order: Order) -> bool:
    """Tell whether it is as near as it can get to where the order leads."""
    if not isinstance(ground, Map):
        return False
    aim = square_of(ground.target_of(order)) if order.target is not None else order.square
    return aim in ground.occupants and grid.distance(square_of(hand), aim) <= 1


def doors_against(battle: Battle, side: int) -> list[Model]:
    return [model for model in battle.models if model.sheet.fixture and model.present and model.side != side]


def _lies(ground: Map[Profile, State], side: int) -> Sequence[Square]:
    """With its carriers, or where it was dropped, or else in the deployment zone."""
    if crew := carriers(ground.battle, side):
        return [square_of(model) for model in crew]
    if dropped := ground.battle.game_state.dropped_rams.get(side):
        return [dropped]
    return ground.scenario.sides[side].zone


def _cannot_lift(ground: Ground, model: Model) -> str | None:
    if model.profile.mounted or ground.foes_touching(model):
        return f"{model.name} must be on foot and out of melee to carry the ram (house rule)."
    if not ground.battle.at_table and any(deed != "move" for deed in model.did):
        return f"Carriers may only Move, and {model.name} has done more on this card. Wait for the next."
    if isinstance(ground, Map):
        here = square_of(model)
        nearest = min(_lies(ground, model.side), key=lambda square: grid.distance(square, here))
        if grid.distance(nearest, here) > LENGTH:
            return (
                f"The ram is at {grid.name(nearest)}. Move {model.name} within {LENGTH}″ of it (house rule)."
            )
    return None


def _use_elsewhere(model: Model) -> tuple[bool, int]:
    """The plainest figures are the first to be called on."""
    profile = model.profile
    return bool(profile.missiles) or "axe" in profile.kit, list(WOUNDS).index(profile.kind)


def _new_hands(ground: Ground, model: Model) -> list[Model]:
    """The model, and as many friends as it needs to make up four. In a chat game, only its own player's."""
    if carriers(ground.battle, model.side):
        return [model]
    battle = ground.battle
    own = (friend for friend in battle.friends(model) if battle.at_table or friend.player == model.player)
    free = [friend for friend in own if not _cannot_lift(ground, friend)]
    free.sort(key=lambda friend: (friend.player != model.player, _use_elsewhere(friend)))
    return [model, *free[: TO_CARRY - 1]]


class Carry(Action[Profile, State]):
    key = "carry"
    label = "Carry the ram"
    timing = Timing.ANY
    cost = 0
    house = _HOUSE

    def unable(self, ground: Ground, model: Model) -> str | None:
        battle = ground.battle
        if model.state.carrying:
            return f"{model.name} is already carrying the ram."
        if not doors_against(battle, model.side):
            return "The enemy has no door standing, so there is no use for a ram."
        if why := _cannot_lift(ground, model):
            return why
        if (hands := len(carriers(battle, model.side) + _new_hands(ground, model))) < TO_CARRY:
            return f"A ram takes {TO_CARRY} carriers, and only {hands} of yours can lift it. Bring more up."
        return None

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        if not isinstance(ground, Map) or carriers(ground.battle, model.side):
            return 0.0
        spare = all(_use_elsewhere(hand) <= (False, 1) for hand in _new_hands(ground, model))
        return 0.3 if spare else 0.0

    def perform(self, play: Play, model: Model, order: Order) -> None:
        hands = _new_hands(play.ground, model)
        for hand in hands:
            hand.state = replace(hand.state, carrying=True, climbed=0)
        others = listing(hand.name for hand in hands[1:])
        play.record("carry" if others else "join carriers", model, others=others)


class Drop(Action[Profile, State]):
    key = "drop"
    label = "Let go of the ram"
    timing = Timing.ANY
    cost = 0
    house = _HOUSE

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.state.carrying else f"{model.name} is not carrying a ram."

    def perform(self, play: Play, model: Model, order: Order) -> None:
        _let_go(play.battle, [model])
        play.record("drop", model)


class Ram(Onset):
    key = "ram"
    borrowed = True

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return ("ram",)

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        return f"Ram {ground.target_of(order).name}"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.state.carrying else f"{model.name} is not carrying a ram. Use /act with carry."

    def unsuitable(self, ground: Ground, model: Model, target: Model) -> str | None:
        return (
            None if target.profile.door else f"A ram is for doors. To fight, {model.name} must let go of it."
        )

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if ground.battle.game_state.rammed_on == ground.battle.round:
            return "The ram strikes once a card, and it has struck. Wait for the next."
        return None

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if why := ground.cannot_reach(model, target):
            return why
        near = sum(
            (ground.inches(hand, target) or 0) <= LENGTH for hand in carriers(ground.battle, model.side)
        )
        if near < TO_CARRY:
            return (
                f"The ram needs {TO_CARRY} carriers within {LENGTH}″ of {target.name} (house rule), "
                f"and has {near}. Move the rest up."
            )
        return None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        play.battle.game_state.rammed_on = play.battle.round
        super().perform(play, model, order)


def _let_go(battle: Battle, hands: list[Model]) -> None:
    struck = battle.game_state.rammed_on == battle.round
    for hand in hands:
        worked = bool(struck or hand.did) and not battle.at_table
        hand.state = replace(hand.state, carrying=False, carried=worked)
        if hand.square:
            battle.game_state.dropped_rams[hand.side] = hand.square


def check_carriers(play: Play) -> None:
    """A carrier who is set upon lets go. So do all, when they are too few or the last door is down."""
    battle = play.battle
    for side in {model.side for model in battle.models if model.state.carrying and model.fights}:
        for hand in filter(play.ground.foes_touching, carriers(battle, side)):
            _let_go(battle, [hand])
            play.cite_house_rule(_HOUSE)
            play.record("drop to fight", hand)
        crew = carriers(battle, side)
        if crew and (len(crew) < TO_CARRY or not doors_against(battle, side)):
            _let_go(battle, crew)
            play.record("too few carriers" if len(crew) < TO_CARRY else "ram not needed", needed=TO_CARRY)
