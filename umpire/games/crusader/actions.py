"""Fighting, charging and shooting, and the list of all that a unit can do."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from umpire.board import grid
from umpire.engine.actions import Action, Declare, Strike
from umpire.engine.attacks import Outcome
from umpire.engine.state import Modifiers, Order, Where, square_of
from umpire.engine.wording import Movement
from umpire.games.crusader import drill, moves
from umpire.games.crusader.moves import IF_CHARGED, MAP_WALK, NotInMelee
from umpire.games.crusader.profile import RANGES, Profile
from umpire.games.crusader.state import Ground, Map, Model, Play, State, shake, unit_of


def _pair(one: Model, other: Model) -> tuple[int, int]:
    return min(one.id, other.id), max(one.id, other.id)


def foes_to_fight(ground: Ground, model: Model) -> list[Model]:
    """Return the foes in melee with the unit that it has yet to fight this turn."""
    fought = ground.battle.game_state.fought
    return [foe for foe in ground.foes_touching(model) if _pair(model, foe) not in fought]


class _Attack(Strike[Profile, State]):
    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        return {"target cover": 1} if ground.in_cover(target) else {}

    def stated_condition(self, model: Model, stated: Modifiers, prefix: str) -> State:
        """Start a unit shaken if a ruling says that it is, so that the odds do not count that as harm."""
        return shake(model.state) if f"{prefix}shaken" in stated else model.state

    def misstated(self, target: Model, order: Order) -> str | None:
        if "target caught" in order.modifiers and not (self.key == "charge" and unit_of(target).skirmishes):
            return "Only skirmishers that flee from a charge can be caught. Leave that out."
        if "shaken" in order.modifiers and self.key == "charge":
            return "A shaken unit cannot charge (house rule). Leave out shaken, or charge."
        return None

    def strike(self, play: Play, model: Model, target: Model, order: Order) -> Outcome[State]:
        play.battle.game_state.house_combat = True
        if self.melee and _pair(model, target) not in play.battle.game_state.fought:
            play.battle.game_state.fought.append(_pair(model, target))
        return super().strike(play, model, target, order)


class _Melee(_Attack):
    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        found = super().situation(ground, model, target)
        # At a table with no map, the players can see the flanks, and state them.
        flanks_known = ground.battle.kind != Where.TABLE_NO_MAP
        if flanks_known and any(foe is not model for foe in ground.foes_touching(target)):
            found["flank"] = 1
        return found


class Fight(_Melee):
    key = "fight"
    where = Where.TABLE

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if not ground.in_contact(model, target):
            return f"{model.name}: not in melee with {target.name}. Fight a unit that it touches."
        if _pair(model, target) in ground.battle.game_state.fought:
            both = f"{model.name} and {target.name}"
            return f"{both} have fought this turn (house rule). They fight on in the next."
        return None

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        return super().situation(ground, model, target) | ({"cover": 1} if ground.in_cover(model) else {})


class ChatFight(Fight):
    """A fight by chat, where only a charge can begin a melee."""

    where = Where.CHAT

    def unable(self, ground: Ground, model: Model) -> str | None:
        cure = "Rally it, and then charge." if model.state.shaken else "Charge to begin one."
        return None if ground.foes_touching(model) else f"{model.name}: in no melee. {cure}"


class Charge(NotInMelee, _Melee):
    key = "charge"
    where = Where.NO_MAP

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        flees = IF_CHARGED.flees(ground, ground.target_of(order))
        return super().offer(ground, model, order) + (" (will flee; odds if caught)" if flees else "")

    def unable(self, ground: Ground, model: Model) -> str | None:
        if model.state.shaken:
            return f"{model.name}: shaken, and cannot charge (house rule). Rally it first."
        return None

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        return ground.cannot_reach(model, target, model.profile.double_move)

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        found = super().situation(ground, model, target) | {"charge": 1}
        return found | {"target caught": 1} if IF_CHARGED.flees(ground, target) else found

    def perform(self, play: Play, model: Model, order: Order) -> None:
        ground, target = play.ground, play.ground.target_of(order)
        play.name_marks(model, lambda it: it.profile.move)
        if "target caught" not in order.modifiers and IF_CHARGED.flees(ground, target):
            if chase := self.chase(play, model, order, moves.start_fleeing(play, target)):
                play.show(f"{model.name}: charged {chase}")
                play.record("failed charge", model, target)
                return
            order = replace(order, modifiers=order.modifiers | {"target caught": 1})
        self.make_contact(play, model, order)
        self.strike(play, model, target, order)

    def chase(self, play: Play, model: Model, order: Order, fled: int) -> Movement | None:
        """Have the target flee `fled` inches. If it gets away, move the charger and return that move."""
        inches = model.profile.double_move
        play.show(f"{play.ground.target_of(order).name}: fled {fled}″ from a charge of {inches}″")
        return play.ground.move(model, Order(self.key, model.id), inches) if fled > inches else None

    def make_contact(self, play: Play, model: Model, order: Order) -> None:
        play.ground.charge(model, order, model.profile.double_move)


class MapCharge(Charge):
    where = Where.MAP

    def chase(self, play: Play, model: Model, order: Order, fled: int) -> Movement | None:
        ground, inches = cast(Map, play.ground), model.profile.double_move
        target, threat = ground.target_of(order), square_of(model)

        def safety(square: grid.Square) -> tuple[int, int]:
            return grid.distance(square, threat), (square[0] - threat[0]) ** 2 + (square[1] - threat[1]) ** 2

        clear = (at for at in ground.free_within(target, fled) if not ground.foes_around(target, at))
        flight = Order("move", target.id, square=max([square_of(target), *clear], key=safety))
        play.show(f"{target.name}: fled {ground.move(target, flight, fled)}")
        escaped = ground.cannot_reach(model, target, inches)
        return MAP_WALK.advance(play, model, order, inches) if escaped else None

    def make_contact(self, play: Play, model: Model, order: Order) -> None:
        super().make_contact(play, model, order)
        play.show(f"{model.name}: charged to {grid.name(square_of(model))}")


class Shoot(NotInMelee, _Attack):
    key = "shoot"
    melee = False

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return model.profile.missiles

    def unable(self, ground: Ground, model: Model) -> str | None:
        if not model.profile.missiles:
            return f"{model.name}: no missile weapon."
        return None if model.profile.matk else f"{model.name}: Matk 0, and so cannot shoot."

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        return ground.cannot_shoot(model, target, RANGES[choice])


CHAT_FIGHT = ChatFight()
ACTIONS: tuple[Action[Profile, State], ...] = (
    *(Fight(), CHAT_FIGHT),
    *(Charge(), MapCharge()),
    Shoot(),
    *(moves.Walk(), MAP_WALK),
    *(moves.March(), moves.MapMarch()),
    drill.Rally(),
    IF_CHARGED,
    moves.Flee(),
    Declare("cover", "in cover"),
    drill.Steady(),
    drill.Reform(),
    drill.SetFormation(),
)
