"""What a Crusader unit can do with its activation."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.board import grid
from umpire.engine.actions import Action, Declare, Strike
from umpire.engine.attacks import Matchup, Outcome
from umpire.engine.map import Map
from umpire.engine.state import Modifiers, Order
from umpire.games.crusader.drill import Form, Rally, Reform, Steady
from umpire.games.crusader.moves import IF_CHARGED, WALK, Flee, March, doubled, escapes, held, unit_of
from umpire.games.crusader.profile import RANGES, Profile
from umpire.games.crusader.state import Ground, Model, Play, State, shake


def _pair(one: Model, other: Model) -> tuple[int, int]:
    return min(one.id, other.id), max(one.id, other.id)


def _fought(ground: Ground, model: Model, target: Model) -> str | None:
    if _pair(model, target) in ground.battle.game_state.fought:
        return (
            f"{model.name} and {target.name} have fought this turn (house rule). They fight on in the next."
        )
    return None


def unfought(ground: Ground, model: Model) -> list[Model]:
    """The foes in melee with it that it has yet to fight this turn."""
    return [
        foe for foe in ground.foes_touching(model) if _pair(model, foe) not in ground.battle.game_state.fought
    ]


class _Attack(Strike[Profile, State]):
    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        return {"target cover": 1} if ground.in_cover(target) else {}

    def matchup(
        self, ground: Ground, model: Model, target: Model, order: Order, named: bool = True
    ) -> Matchup[Profile, State]:
        """A ruling may say that a unit is shaken. It then starts so, and the odds count no harm for it."""
        matchup = super().matchup(ground, model, target, order, named)
        if "shaken" in order.modifiers:
            matchup = replace(matchup, attacker=replace(matchup.attacker, state=shake(model.state)))
        if "target shaken" in order.modifiers:
            matchup = replace(matchup, target=replace(matchup.target, state=shake(target.state)))
        return matchup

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
        """At a table with no map, the players can see the flanks, and state them."""
        found = super().situation(ground, model, target)
        worked_out = isinstance(ground, Map) or not ground.battle.at_table
        if worked_out and any(foe is not model for foe in ground.foes_touching(target)):
            found["flank"] = 1
        return found


class Fight(_Melee):
    key = "fight"

    def unable(self, ground: Ground, model: Model) -> str | None:
        if ground.battle.at_table or ground.foes_touching(model):
            return None
        cure = "Rally it, and then charge." if model.state.shaken else "Charge to begin one."
        return f"{model.name}: in no melee. {cure}"

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if not ground.in_contact(model, target):
            return f"{model.name}: not in melee with {target.name}. Fight a unit that it touches."
        return _fought(ground, model, target)

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        return super().situation(ground, model, target) | ({"cover": 1} if ground.in_cover(model) else {})


class Charge(_Melee):
    key = "charge"

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        flees = IF_CHARGED.flees(ground, ground.target_of(order))
        offer = super().offer(ground, model, order)
        return f"{offer} (will flee; odds if caught)" if flees else offer

    def unable(self, ground: Ground, model: Model) -> str | None:
        if model.state.shaken:
            return f"{model.name}: shaken, and cannot charge (house rule). Rally it first."
        return None

    def untimely(self, ground: Ground, model: Model) -> str | None:
        return held(ground, model)

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        return ground.cannot_reach(model, target, doubled(model))

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        found = super().situation(ground, model, target) | {"charge": 1}
        return found | {"target caught": 1} if IF_CHARGED.flees(ground, target) else found

    def perform(self, play: Play, model: Model, order: Order) -> None:
        ground, target = play.ground, play.ground.target_of(order)
        if "target caught" not in order.modifiers and IF_CHARGED.flees(ground, target):
            if escapes(play, target, model):
                chase = order if isinstance(ground, Map) else Order(self.key, model.id)
                play.show(f"{model.name}: charged {WALK.go(play, model, chase, doubled(model))}")
                play.say(f"The charge of {model.name} falls short of {target.name}")
                return
            order = replace(order, modifiers=order.modifiers | {"target caught": 1})
        if not (isinstance(ground, Map) and ground.in_contact(model, target)):
            ground.move(model, order, doubled(model))
        if model.square:
            play.show(f"{model.name}: charged to {grid.name(model.square)}")
        self.strike(play, model, target, order)


class Shoot(_Attack):
    key = "shoot"
    melee = False

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return model.profile.missiles

    def unable(self, ground: Ground, model: Model) -> str | None:
        if not model.profile.missiles:
            return f"{model.name}: no missile weapon."
        return None if model.profile.matk else f"{model.name}: Matk 0, and so cannot shoot."

    def untimely(self, ground: Ground, model: Model) -> str | None:
        return held(ground, model)

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        return ground.cannot_shoot(model, target, RANGES[choice])


FIGHT = Fight()
ACTIONS: tuple[Action[Profile, State], ...] = (
    FIGHT,
    Charge(),
    Shoot(),
    WALK,
    March(),
    Rally(),
    IF_CHARGED,
    Flee(),
    Declare("cover", "in cover"),
    Steady(),
    Reform(),
    Form(),
)
