"""The battering ram. A side has one, and it is carried by four or more, or by nobody."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.board import grid
from umpire.board.grid import Square
from umpire.engine.actions import Action, Timing
from umpire.engine.state import Order, Where, square_of
from umpire.games.samurai.fighting import BaseStrike
from umpire.games.samurai.profile import WOUNDS, Profile
from umpire.games.samurai.state import Battle, Ground, Model, Play, State, actions_taken, as_map
from umpire.text.words import listing

TO_CARRY, TO_RUN = 4, 12
LENGTH = 3
"""On a map, how near a figure must be to take it up, or to help swing it at a door."""
_HOUSE = "taking up and dropping the ram"


def carriers(battle: Battle, side: int) -> list[Model]:
    return [model for model in battle.fighting_models(side) if model.state.carrying]


def fellow_carriers(battle: Battle, model: Model) -> list[Model]:
    """List those who move when this figure does."""
    return [it for it in battle.friends(model) if it.state.carrying] if model.state.carrying else []


def cannot_keep_up(battle: Battle, model: Model, follows: str = "") -> str | None:
    """Say why the other carriers cannot move with this one, in a move that `follows` another kind."""
    for other in fellow_carriers(battle, model):
        under_way = other.state.carried and model.state.carried
        # One carrier gives a card's orders, so that the ram does not move once for each.
        if under_way and other.actions and other.id in battle.activated and model.id not in battle.activated:
            return (
                f"{model.name} moves with the ram, which {other.name} leads on this card. Move {other.name}."
            )
        if not (other.actions or under_way):
            return (
                f"The carriers move together, and {other.name} has no action left. "
                f"Wait for the next card, or have {other.name} let go."
            )
        if follows and actions_taken(other)[-1:] != [follows]:
            return f"The carriers move together, and {other.name} has not just moved. Move again first."
    return None


def bring_along(play: Play, leader: Model, order: Order, inches: int) -> list[Model]:
    """Move the other carriers by the leader's order, for an action each, and return them."""
    if not (others := fellow_carriers(play.battle, leader)):
        return []
    # The ram has only as many actions as the carrier who has fewest.
    leader.actions = min([leader.actions, *(carrier.actions for carrier in others if carrier.actions)])
    leader.change_state(carried=True)
    for carrier in play.ground.nearest_first(leader, others):
        if not _has_arrived(play.ground, carrier, order):
            play.ground.move(carrier, replace(order, towards=True), inches)
        carrier.actions = max(0, min(carrier.actions, leader.actions) - 1)
        carrier.did = (*carrier.did[-11:], order.action)
        carrier.change_state(carried=True, docked=(0, 0))
    return others


def _has_arrived(ground: Ground, carrier: Model, order: Order) -> bool:
    """Tell whether the carrier is already next to a model that stands where the order leads."""
    there = (it for it in ground.battle.models if it.id == order.target or it.square == order.square)
    return any(it.present and ground.inches(carrier, it) in (0, 1) for it in there)


def enemy_doors(battle: Battle, side: int) -> list[Model]:
    return [model for model in battle.models if model.sheet.fixture and model.present and model.side != side]


def _value_elsewhere(model: Model) -> tuple[bool, int]:
    """Rank a figure by its use away from the ram, so that the plainest are called on first."""
    profile = model.profile
    return bool(profile.missiles) or "axe" in profile.kit, list(WOUNDS).index(profile.kind)


class Carry(Action[Profile, State]):
    key = "carry"
    label = "Carry the ram"
    where = Where.NO_MAP
    timing = Timing.ANY
    house = _HOUSE
    planned = True
    readies = ("ram",)

    def cannot_lift(self, ground: Ground, model: Model, player: int) -> str | None:
        """Say why the figure cannot take up the ram on this player's order."""
        if model.profile.mounted or ground.foes_touching(model):
            return f"{model.name} must be on foot and out of melee to carry the ram (house rule)."
        if ground.battle.at_table:
            return None
        if any(action != "move" for action in model.did):
            return f"Carriers may only Move, and {model.name} has done more on this card. Wait for the next."
        return None if model.player == player else f"{model.name} is another player’s."

    def new_carriers(self, ground: Ground, model: Model) -> list[Model]:
        """Return the figure, and as many friends as it needs to make up four."""
        if carriers(ground.battle, model.side):
            return [model]
        free = [it for it in ground.battle.friends(model) if not self.cannot_lift(ground, it, model.player)]
        free.sort(key=lambda friend: (friend.player != model.player, _value_elsewhere(friend)))
        return [model, *free[: TO_CARRY - 1]]

    def unable(self, ground: Ground, model: Model) -> str | None:
        if model.state.carrying:
            return f"{model.name} is already carrying the ram."
        if not enemy_doors(ground.battle, model.side):
            return "The enemy has no door standing, so there is no use for a ram."
        if why := self.cannot_lift(ground, model, model.player):
            return why
        if (crew := len(carriers(ground.battle, model.side) + self.new_carriers(ground, model))) < TO_CARRY:
            return f"A ram takes {TO_CARRY} carriers, and only {crew} of yours can lift it. Bring more up."
        return None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        crew = self.new_carriers(play.ground, model)
        for carrier in crew:
            carrier.change_state(carrying=True, climbed=0)
        others = listing(carrier.name for carrier in crew[1:])
        play.record("carry" if others else "join carriers", model, others=others)


class CarryOnMap(Carry):
    where = Where.MAP

    def cannot_lift(self, ground: Ground, model: Model, player: int) -> str | None:
        if why := super().cannot_lift(ground, model, player):
            return why
        here = square_of(model)
        nearest = min(_ram_squares(ground, model.side), key=lambda square: grid.distance(square, here))
        if grid.distance(nearest, here) <= LENGTH:
            return None
        return f"The ram is at {grid.name(nearest)}. Move {model.name} within {LENGTH}″ of it (house rule)."

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        """Favour taking up the ram only if peasants and ashigaru with no bow, musket or axe can carry it."""
        spare = (_value_elsewhere(it) <= (False, 1) for it in self.new_carriers(ground, model))
        return 0.3 if not carriers(ground.battle, model.side) and all(spare) else 0.0


def _ram_squares(ground: Ground, side: int) -> Sequence[Square]:
    """Find the ram: with its carriers, or where it was dropped, or else in the deployment zone."""
    if crew := carriers(ground.battle, side):
        return [square_of(model) for model in crew]
    dropped = ground.battle.game_state.dropped_rams.get(side)
    return [dropped] if dropped else as_map(ground).scenario.sides[side].zone


def _let_go(battle: Battle, carrier: Model) -> None:
    """Release the carrier. In a chat game, one who has worked on this card may still only Move."""
    worked = bool(battle.game_state.rammed_on == battle.round or carrier.did) and not battle.at_table
    carrier.change_state(carrying=False, carried=worked)
    if carrier.square:
        battle.game_state.dropped_rams[carrier.side] = carrier.square


class Drop(Action[Profile, State]):
    key = "drop"
    label = "Let go of the ram"
    timing = Timing.ANY
    house = _HOUSE
    planned = True

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.state.carrying else f"{model.name} is not carrying a ram."

    def perform(self, play: Play, model: Model, order: Order) -> None:
        _let_go(play.battle, model)
        play.record("drop", model)


class Ram(BaseStrike):
    key = "ram"
    borrowed = True
    options = ("ram",)
    crew_name = "The ram’s crew"

    def crew(self, ground: Ground, model: Model) -> Sequence[Model]:
        return carriers(ground.battle, model.side) if model.state.carrying else ()

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.state.carrying else f"{model.name} is not carrying a ram. Use /act with carry."

    def unsuitable(self, ground: Ground, model: Model, target: Model) -> str | None:
        if target.profile.door:
            return None
        return f"A ram is for doors. To fight, {model.name} must let go of it."

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if ground.battle.game_state.rammed_on == ground.battle.round:
            return "The ram strikes once a card, and it has struck. Wait for the next."
        return None

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if why := ground.cannot_reach(model, target):
            return why
        crew = carriers(ground.battle, model.side)
        if (near := sum((ground.inches(carrier, target) or 0) <= LENGTH for carrier in crew)) < TO_CARRY:
            return (
                f"The ram needs {TO_CARRY} carriers within {LENGTH}″ of {target.name} (house rule), "
                f"and has {near}. Move the rest up."
            )
        return None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        play.battle.game_state.rammed_on = play.battle.round
        super().perform(play, model, order)


def check_carriers(play: Play) -> None:
    """Make a carrier in melee let go, and all of them once they are too few or the last door is down."""
    battle = play.battle
    for side in {model.side for model in battle.models if model.state.carrying and model.fights}:
        for carrier in filter(play.ground.foes_touching, carriers(battle, side)):
            _let_go(battle, carrier)
            play.cite_house_rule(_HOUSE)
            play.record("drop to fight", carrier)
        crew = carriers(battle, side)
        if crew and (len(crew) < TO_CARRY or not enemy_doors(battle, side)):
            for carrier in crew:
                _let_go(battle, carrier)
            play.record("too few carriers" if len(crew) < TO_CARRY else "ram not needed", needed=TO_CARRY)
