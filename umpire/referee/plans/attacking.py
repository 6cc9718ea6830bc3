"""Which order comes next for a model that is to attack a target."""

from collections.abc import Iterator, Sequence
from math import ceil

from msgspec.structs import replace

from umpire.board.grid import Square
from umpire.engine import orders
from umpire.engine.actions import Strike, Timing
from umpire.engine.chances import attack_chances
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.state import Model, Order
from umpire.referee.plans import moving
from umpire.referee.plans.usable import usable

MELEE, SHOOT = "melee", "shoot"
_SIDESTEP = 3
"""How many squares off its way a shooter looks for a shot."""


def crew_of(game: Game, ground: Ground, model: Model) -> tuple[str, Sequence[Model]]:
    """Return the name of the model's crew, and its own player's part of it. With none, it is alone."""
    for action in usable(game, ground).crewed:
        if crew := action.crew(ground, model):
            return action.crew_name, [member for member in crew if member.player == model.player]
    return "", (model,)


def has_an_attack(game: Game, ground: Ground, model: Model) -> bool:
    """Say whether the model could strike anyone from where it stands, readying its weapon if it must."""
    for strike in usable(game, ground).strikes:
        if orders.why_not(ground, model, strike, enforced=True):
            continue
        for choice in strike.choices(ground, model):
            if model.actions <= strike.cost and any(moving.readying(game, ground, model, choice)):
                continue
            for foe in ground.battle.models:
                suits = foe.side != model.side and foe.present and not strike.unsuitable(ground, model, foe)
                if suits and not strike.out_of_range(ground, model, foe, choice):
                    return True
    return False


class Attacker:
    """A model, with any crew that it belongs to, set on one target in one way."""

    def __init__(
        self, game: Game, ground: Ground, model: Model, target: Model, way: str, alone: bool
    ) -> None:
        """With no `way` the model takes its usual one. Unless `alone`, it takes up gear only if worth it."""
        self.game, self.ground, self.model, self.target, self.alone = game, ground, model, target, alone
        self.usable = usable(game, ground)
        self.way, self.strikes = (way, self._strikes(way)) if way else self._usual_way()

    def _usual_way(self) -> tuple[str, list[Strike]]:
        """Return a way and its strikes: a shot if the model has one, or else melee, or else a borrowed."""
        ways = (MELEE,) if self.ground.in_contact(self.model, self.target) else ()
        for way in (*ways, SHOOT, MELEE, *self.usable.borrowed):
            if strikes := self._strikes(way):
                return way, strikes
        return MELEE, []

    def _strikes(self, way: str) -> list[Strike]:
        """List the strikes of this way that the model could use on the target, once ready and in range."""
        ground, model, target = self.ground, self.model, self.target
        found = [
            strike
            for strike in self.usable.by_way.get(way, ())
            if not strike.unsuitable(ground, model, target)
            and (not strike.unable(ground, model) or self._readying(strike.key))
        ]
        if found and way == SHOOT and any(it.fights and ground.foes_touching(it) for it in (model, target)):
            # No move ends a melee, so only a shot that the game allows from here will do.
            return [strike for strike in found if self._in_range(strike, model)]
        return found

    def _readying(self, *needed: str) -> Order | None:
        for action, order in moving.readying(self.game, self.ground, self.model, *needed):
            if self.alone or action.timing is Timing.TURN or action.worth(self.ground, self.model, order):
                return order
        return None

    def _in_range(self, strike: Strike, model: Model) -> list[str]:
        """List the strike's weapons that would reach the target from where this model stands."""
        choices = strike.choices(self.ground, model)
        return [it for it in choices if not strike.out_of_range(self.ground, model, self.target, it)]

    def _blows(self, crew: Sequence[Model]) -> Iterator[tuple[Strike, Order]]:
        """Yield each strike that is legal now, with its first weapon that is."""
        for strike in self.strikes:
            for member in crew:
                choices = strike.choices(self.ground, member)
                aimed = (Order(strike.key, member.id, self.target.id, choice) for choice in choices)
                if order := next((it for it in aimed if moving.is_legal(self.ground, strike, it)), None):
                    yield strike, order
                    break

    def next_order(self, any_order: bool = False) -> Order | None:
        """Return the best next order, if there is one. With `any_order`, one that is quick to find."""
        game, ground, model, target = self.game, self.ground, self.model, self.target
        if not (self.strikes and target.present):
            return None
        if order := self._readying(*(strike.key for strike in self.strikes)):
            return order
        crew = crew_of(game, ground, model)[1]
        if blows := list(self._blows(crew)):
            return blows[0][1] if any_order else self._best(blows)
        able = [strike for strike in self.strikes if not strike.unable(ground, model)]
        if weapons := [it for strike in able for member in crew for it in self._in_range(strike, member)]:
            return self._readying(*weapons)
        aim = None if any_order or self.way != SHOOT else self._firing_square()
        # The others go as far as the one who leads, so the hindmost does, and nobody is left behind.
        for member in reversed(ground.nearest_first(target, list(crew))):
            order = moving.move_towards(game, ground, member, aim, any_order) if aim else None
            if order := order or moving.move_towards(game, ground, member, target, any_order):
                return order
        return None

    def _best(self, blows: list[tuple[Strike, Order]]) -> Order:
        """Choose what does most harm over the activation: one of these, or walking up for plainer blows."""
        ground, model, target = self.ground, self.model, self.target
        options = [(strike, order, order, model.actions) for strike, order in blows]
        legal = [strike for strike, _ in blows]
        for strike in self.strikes:
            if strike.melee and strike not in legal and not orders.why_not(ground, model, strike, True):
                left = model.actions - self._moves_to_contact()
                if left >= strike.cost and (move := moving.move_towards(self.game, ground, model, target)):
                    order = Order(strike.key, model.id, target.id, strike.choices(ground, model)[0])
                    options.append((strike, order, move, left))

        def harm(option: tuple[Strike, Order, Order, int]) -> float:
            strike, order, _, actions = option
            chances = attack_chances(self.game, strike.matchup(ground, model, target, order, named=False))
            return chances.deals * max(1, actions // max(1, strike.cost))

        return (max(options, key=harm) if len(options) > 1 else options[0])[2]

    def _moves_to_contact(self) -> int:
        """Return the actions that it takes to walk up to the target, or all of them if it cannot."""
        ground, model = self.ground, self.model
        pace, square = moving.stride(self.game, ground, model, 1), ground.approach(model, self.target)
        if not (pace and square and isinstance(ground, Map)):
            return model.actions
        return ceil(ground.cost(model, square) / pace)

    def _firing_square(self) -> Square | None:
        """Return the nearest square with a shot: on the way to the target, or a few steps off it."""
        ground, model = self.ground, self.model
        if not isinstance(ground, Map):
            return None
        reach, beside = ground.reach(model), ground.beside(model, self.target)
        inches = moving.stride(self.game, ground, model, model.actions)
        near = ground.free_within(model, _SIDESTEP * ground.square_inches if beside else inches)
        on_the_way = [it for it in reach.path(beside) if it not in ground.occupants] if beside else []

        def has_a_shot(square: Square) -> bool:
            there = replace(model, square=square)
            return any(self._in_range(strike, there) for strike in self.strikes)

        found = (next(filter(has_a_shot, squares), None) for squares in (on_the_way, near))
        return min(filter(None, found), key=lambda square: reach.cost(square) or 0, default=None)

    def is_within_reach(self) -> bool:
        """Say whether a shot needs no move, or a blow could land in this activation with the best throws."""
        game, ground, target = self.game, self.ground, self.target
        for member in crew_of(game, ground, self.model)[1]:
            for strike in self.strikes:
                if strike.untimely(ground, member) and not ground.in_contact(member, target):
                    continue
                if self._in_range(strike, member):
                    return True
                inches = moving.stride(game, ground, member, member.actions - strike.cost) * strike.melee
                if inches and not ground.cannot_reach(member, target, inches):
                    return True
        return False

    def obstacle(self) -> str:
        """Say why the model cannot strike the target as it stands."""
        ground, target = self.ground, self.target
        model = ground.nearest_first(target, list(crew_of(self.game, ground, self.model)[1]))[0]
        strikes = self.strikes or self.usable.by_way.get(self.way, ())
        if not self.strikes and (crewed := [it for it in self.usable.strikes if it.crew(ground, model)]):
            strikes = crewed
        for strike in sorted(strikes, key=lambda strike: bool(strike.unable(ground, model))):
            order = Order(strike.key, model.id, target.id, next(iter(strike.choices(ground, model)), ""))
            if why := orders.objection(ground, strike, order, enforced=True):
                return why
        return f"{model.name} has no such way to attack {target.name}."
